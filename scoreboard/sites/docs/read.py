"""Prints the folder of a documentation package, or the truth about it. It shares no code with linkspider."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from lxml import html

from benchmarks.sites import SITES, download

ORIGIN = "http://docs.invalid"
ADDRESSES = "//a/@href | //area/@href | //link/@href | //*/@src | //object/@data"
STYLE_ADDRESS = re.compile(r"""url\(\s*(["']?)(.+?)\1\s*\)""")


@dataclass
class File:
    links: set[str] = field(default_factory=set)  # as written
    anchors: set[str] | None = None  # None if it is no page
    up: str = ""


def read(path: Path) -> File:
    if path.suffix == ".css":
        rules = re.sub(r"(?s)/\*.*?\*/", "", path.read_text(errors="replace"))
        return File({address for _, address in STYLE_ADDRESS.findall(rules)})
    if path.suffix != ".html":
        return File()
    tree = html.fromstring(path.read_bytes())
    up = tree.xpath("string(//a[@accesskey='U' or @accesskey='u']/@href)")  # Sphinx and DocBook
    if path.name[0].isupper() and path.with_name("package-summary.html").exists():  # a class in Javadoc
        up = "package-summary.html"
    anchors = tree.xpath("//@id | //a/@name", smart_strings=False)
    return File(set(tree.xpath(ADDRESSES, smart_strings=False)), {"", "top", *anchors}, str(up))


def file_of(url: str) -> str:
    path = unquote(urlsplit(url).path)
    return path + "index.html" if path.endswith("/") else path


def truth(folder: Path) -> Iterator[str]:
    files: dict[str, File] = {}
    links = {"/"}
    waiting = ["/"]
    while waiting:
        name = file_of(waiting.pop())
        if name not in files and (path := folder / name.lstrip("/")).is_file():
            files[name] = read(path)
            urls = {urljoin(ORIGIN + name, link.strip().replace("\\", "/")) for link in files[name].links}
            new = {url.removeprefix(ORIGIN) for url in urls if url.startswith(f"{ORIGIN}/")} - links
            links |= new
            waiting += new

    dead = set()
    for url in links:
        address, _, anchor = url.partition("#")
        if (file := files.get(file_of(url))) is None:
            dead.add(address)
        elif file.anchors is not None and not file.anchors & {anchor, unquote(anchor)}:
            dead.add(url)
    for url in sorted(quote(url, safe="%/?#&=:;,+@!$'()*[]|") for url in dead):
        yield f"fault {url} broken {url}"
    for name, file in sorted(files.items()):
        if file.anchors is not None:
            parent = file_of(urljoin(name, file.up)) if file.up else name
            yield f"page {name} {parent if parent != name else ''}"


if __name__ == "__main__":
    wanted, site = sys.argv[1], SITES[sys.argv[2]]
    download(site)
    print(site.folder if wanted == "folder" else "\n".join(truth(site.folder)))
