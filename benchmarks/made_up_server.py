"""Serves sites that are made as they are asked for. It is cheap, so that it takes little from what is measured.

    /scale/N/   N pages of 20 links    /chain/   5,000 pages in a row    /wide/     one page, 200,000 links
    /heavy/     a page of 30 MB        /broken/  100,000 broken links    /offsite/  5,000 links to 500 hosts
    /scripted/N/  N pages whose links a script makes

The 500 hosts are loopback addresses. One in twenty is slow, and one in twenty is dead: mute, or with its port closed.
"""

import asyncio

PORT = 8900
SLOW_SECONDS = 1.0
WORDS = ["amber", "brook", "cedar", "dune", "ember", "fjord", "grove", "heath", "inlet", "juniper"]


def name(number: int) -> str:
    return " ".join(WORDS[int(digit)] for digit in str(number))


def page(number: int, hrefs: list[tuple[object, object]], more: str = "") -> str:
    links = "".join(f'<li><a href="{href}">{text}</a>' for href, text in hrefs)
    return f"<!doctype html><title>{name(number)}</title><h1>{name(number)}</h1><ul>{links}</ul>{more}"


def host(number: int) -> str:
    return f"127.1.{number // 250}.{number % 250 + 1}:{PORT + (number % 40 == 21)}"


def body(path: str) -> str | None:
    *parts, last = path.split("/")[1:]
    number = int(last) if last.isdigit() else 0
    if last and not last.isdigit():
        return None
    match parts:
        case ["scale", size]:
            near = range(number * 10 + 1, number * 10 + 11)
            others = [each % int(size) for each in (*near, *(number * 7919 + step * 104_729 for step in range(10)))]
            return page(number, [(other or "./", f"Page {other}") for other in others])
        case ["scripted", size]:
            hrefs = [each for each in range(number * 5 + 1, number * 5 + 6) if each < int(size)]
            script = f"for (const to of {hrefs}) document.body.innerHTML += `<a href=${{to}}>on</a>`"
            return page(number, [], f"<script>{script}</script>")
        case ["chain"]:
            return page(number, [(number + 1, "next")] * (number < 4999))
        case ["wide"]:
            return page(number, [] if number else [(f"{each % 20_000 + 1}#top", each) for each in range(200_000)])
        case ["heavy"]:
            return page(0, [], f"<p>{'some <b>more</b> words ' * 40}</p>" * 32_500 + '<a href="gone">end</a>')
        case ["broken"] if number:
            return page(number, [(f"missing-{number}-{each}.html", "gone") for each in range(100)])
        case ["broken"]:
            return page(0, [(each, each) for each in range(1, 1001)])
        case ["offsite"]:
            return page(0, [(f"http://{host(each % 500)}/there/{each}", each) for each in range(5000)])
        case ["there"]:
            return page(number, [])
    return None


class Connection(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = transport
        _, second, third, fourth = map(int, transport.get_extra_info("sockname")[0].split("."))
        self.host = third * 250 + fourth - 1 if second else -1

    def data_received(self, request: bytes) -> None:
        found = body(request.split(b" ", 2)[1].decode())
        content = (found or "Not found").encode()
        head = b"HTTP/1.1 %d X\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n"
        reply = head % (200 if found else 404, len(content)) + content
        if self.host % 20 == 0:
            asyncio.get_running_loop().call_later(SLOW_SECONDS, self.transport.write, reply)
        elif self.host % 40 != 1:
            self.transport.write(reply)


async def main() -> None:
    for address in ["127.0.0.1", *(host(number).partition(":")[0] for number in range(500))]:
        await asyncio.get_running_loop().create_server(Connection, address, PORT, backlog=1024)
    print("ready", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
