"""Servers that are odd, busy, unfriendly or absent."""

import gzip
import time
from collections.abc import Callable
from email.utils import formatdate

from scoreboard.gauntlet.case import CUT, IMAGE, OK, SILENCE, Case, a, html, page, status
from scoreboard.gauntlet.server import NOT_FOUND, Reply, Request, Route

STATUSES = {
    "/s/404": "broken/not_found",
    "/s/410": "broken/not_found",
    "/s/403": "broken/forbidden",
    "/s/400": "broken/client_error",
    "/s/500": "broken/server_error",
}
UNREACHABLE = {
    "http://nowhere.invalid/": "unreachable/dns",
    "http://$closed/": "unreachable/refused",
    "http://$other/mute": "unreachable/timeout",
    "http://$sibling/cut": "unreachable/connection",
}
BAD_TLS = ["https://$expired/", "https://$wrong_host/", "https://$self_signed/"]
LIARS = [f"http://$other/{name}" for name in ("403", "404", "405", "500", "mute")]
SHORT_PAGE = html(a("/gone"))


def on_head(head: Reply, get: Reply = OK) -> Route:
    return lambda request: head if request.method == "HEAD" else get


def busy(code: int, retry_after: Callable[[], str]) -> Route:
    """Turns every request away until about two seconds after the first."""
    return lambda request: status(code, f"Retry-After: {retry_after()}") if request.age < 1.9 else OK


def fails_once(failure: Reply, then: Reply = OK) -> Route:
    return lambda request: then if request.earlier else failure


def html_only(request: Request) -> Reply:
    return OK if "text/html" in request.headers.get("accept", "") else status(406)


def in_chunks(body: bytes) -> bytes:
    chunks = [body[start : start + 7] for start in range(0, len(body), 7)]
    return b"".join(b"%x\r\n%b\r\n" % (len(chunk), chunk) for chunk in [*chunks, b""])


CASES = [
    Case(
        "http-statuses",
        "Each error status has its reason, and a 404 stays one though it offers to refresh to the home page.",
        routes={
            "/": page(a("/s/204", *STATUSES)),
            "/s/404": page('<meta http-equiv="refresh" content="30;url=/">', status=404),
            **{f"/s/{code}": status(code) for code in (410, 403, 400, 500)},
            "/s/204": Reply(status=204),
        },
        failing={"/": list(STATUSES)},
        verdicts={"/s/204": "ok", **STATUSES},
    ),
    Case(
        "http-head-says-no",
        "A link that GET reaches is fine, whether HEAD is refused or never answered.",
        seen_in="stevenvachon/broken-link-checker",
        routes={
            "/": page(a(*LIARS, "http://$other/gone")),
            **{f"http://$other/{code}": on_head(status(code)) for code in (403, 404, 405, 500)},
            "http://$other/mute": on_head(SILENCE),
        },
        failing={"/": ["http://$other/gone"]},
        verdicts=dict.fromkeys(LIARS, "ok"),
    ),
    Case(
        "http-head-says-yes",
        "A link that GET does not reach is broken, whatever HEAD says.",
        routes={
            "/": page('<img src="http://$other/a.gif">', a("/gone")),
            "http://$other/a.gif": on_head(IMAGE, get=NOT_FOUND),
        },
        failing={"/": ["http://$other/a.gif", "/gone"]},
    ),
    Case(
        "http-negotiation",
        "A page is asked for as a browser asks for it.",
        routes={"/": page(a("http://$other/picky", "/gone")), "http://$other/picky": html_only},
        failing={"/": ["/gone"]},
        verdicts={"http://$other/picky": "ok"},
    ),
    Case(
        "http-large-headers",
        "A 20 kB header is no failure, nor are 150 headers.",
        seen_in="raviqqe/muffet",
        routes={
            "/": page(a("/long", "/many", "/gone")),
            "/long": page(headers=["Content-Security-Policy: img-src" + " cdn.invalid" * 1700]),
            "/many": page(headers=[f"X-Note-{n}: {n}" for n in range(150)]),
        },
        failing={"/": ["/gone"]},
        verdicts={"/long": "ok", "/many": "ok"},
    ),
    Case(
        "http-untidy-headers",
        "A byte that is not UTF-8, or the same length said three times, does not spoil a response.",
        seen_in="scrapy/scrapy",
        routes={
            "/": page(a("/download", "/p")),
            "/download": Reply(b"\0\1", type="application/octet-stream; name=\xe9"),
            "/p": Reply(SHORT_PAGE, headers=[f"content-length: {len(SHORT_PAGE)}"] * 3),
        },
        failing={"/p": ["/gone"]},
        verdicts={"/download": "ok", "/p": "ok"},
    ),
    Case(
        "http-codings",
        "Gzipped and chunked pages are read.",
        routes={
            "/": page(a("/chunked"), headers=["Content-Encoding: gzip"], pack=gzip.compress),
            "/chunked": page(a("/gone"), headers=["Transfer-Encoding: chunked"], pack=in_chunks),
        },
        failing={"/chunked": ["/gone"]},
    ),
    Case(
        "http-endless-download",
        "A download without end is fine by its headers.",
        seen_in="magda-io/magda",
        routes={
            "/": page(a("/feed.csv", "/gone")),
            "/feed.csv": on_head(status(405), get=Reply(b"1,2\n" * 8000, type="text/csv", fault="endless")),
        },
        failing={"/": ["/gone"]},
        verdicts={"/feed.csv": "ok"},
    ),
    Case(
        "http-large-page",
        "A 6 MB page is read to its end.",
        seen_in="wummel/linkchecker",
        routes={"/": page(a("/big")), "/big": page(f"<p>{'word ' * 200}</p>\n" * 6000, a("/gone"))},
        failing={"/big": ["/gone"]},
    ),
    Case(
        "network-failures",
        "An unknown name, a closed port, silence and a cut connection are told apart.",
        routes={"/": page(a(*UNREACHABLE, "/gone")), "http://$other/mute": SILENCE, "http://$sibling/cut": CUT},
        failing={"/": [*UNREACHABLE, "/gone"]},
        verdicts=UNREACHABLE,
    ),
    Case(
        "tls-certificates",
        "Expired, wrong-host and self-signed certificates fail; a good one does not.",
        seen_in="scrapy/scrapy",
        routes={
            "/": page(a("https://$good/", *BAD_TLS, "https://$good/gone")),
            **dict.fromkeys(["https://$good/", *BAD_TLS], OK),
        },
        failing={"/": [*BAD_TLS, "https://$good/gone"]},
        verdicts={"https://$good/": "ok", **dict.fromkeys(BAD_TLS, "unreachable/tls")},
    ),
    Case(
        "retry-after",
        "A 429 or 503 with a short Retry-After, in seconds or as a date, is waited out.",
        seen_in="linkchecker/linkchecker",
        routes={
            "/": page(a("/seconds", "http://$other/date", "/maintenance", "/gone")),
            "/seconds": busy(429, lambda: "2"),
            "http://$other/date": busy(429, lambda: formatdate(time.time() + 3, usegmt=True)),
            "/maintenance": busy(503, lambda: "2"),
        },
        failing={"/": ["/gone"]},
        verdicts=dict.fromkeys(["/seconds", "http://$other/date", "/maintenance"], "ok"),
    ),
    Case(
        "retry-hiccup",
        "One 500 or one cut connection does not make a link fail.",
        routes={
            "/": page(a("/flaky", "http://$other/flaky", "/gone")),
            "/flaky": fails_once(status(500)),
            "http://$other/flaky": fails_once(CUT),
        },
        failing={"/": ["/gone"]},
        verdicts={"/flaky": "ok", "http://$other/flaky": "ok"},
    ),
    Case(
        "wall-rate-limit",
        "A 429 that lasts is unverified, and nobody waits an hour for it.",
        seen_in="lycheeverse/lychee",
        routes={"/": page(a("http://$other/p", "/gone")), "http://$other/p": status(429, "Retry-After: 3600")},
        failing={"/": ["/gone"]},
        verdicts={"http://$other/p": "unverified/rate_limited"},
    ),
    Case(
        "wall-bots-and-logins",
        "An off-site 403 or 999, and a 401, need a person to look.",
        seen_in="lycheeverse/lychee",
        routes={
            "/": page(a("http://$other/403", "http://$other/999", "http://$other/401", "http://$other/gone")),
            "http://$other/403": status(403),
            "http://$other/999": status(999),
            "http://$other/401": status(401, 'WWW-Authenticate: Basic realm="staff"'),
        },
        failing={"/": ["http://$other/gone"]},
        verdicts={
            "http://$other/403": "unverified/blocked",
            "http://$other/999": "unverified/blocked",
            "http://$other/401": "unverified/login",
        },
    ),
]
