"""Which pages are read: scope, options, robots.txt, sitemaps and traps."""

import gzip
import re

from scoreboard.gauntlet.case import OK, SILENCE, Case, a, css, page, redirect, sitemap, text
from scoreboard.gauntlet.server import NOT_FOUND, Reply, Request


def ever_deeper(request: Request) -> Reply:
    return page(a("more/")) if re.fullmatch(r"/e/(more/)*", request.target) else NOT_FOUND


def calendar(request: Request) -> Reply:
    if not (asked := re.fullmatch(r"/calendar\?year=(-?\d+)&month=(\d+)", request.target)):
        return NOT_FOUND
    now = int(asked[1]) * 12 + int(asked[2]) - 1
    neighbours = [f"?year={month // 12}&amp;month={month % 12 + 1}" for month in (now - 1, now + 1)]
    return page(f"<h1>{asked[2]}/{asked[1]}</h1><p>No events this month.</p>", a(*neighbours))


def archive(number: int, onward: str) -> Reply:
    story = " ".join(f"word{number * 50 + n}" for n in range(50))
    return page(f"<h1>Story {number}</h1><p>{story}</p>", a(onward))


CASES = [
    Case(
        "crawl-every-source",
        "A dead target is reported for every page and stylesheet that uses it.",
        routes={
            "/": page('<link rel="stylesheet" href="/s.css"><img src="/gone.gif">', a("/slow")),
            "/s.css": css("body { background: url(gone.gif) }"),
            "/slow": page(a("gone.gif", "/last"), delay=0.5),
            "/last": page('<img src="http://$site/gone.gif">'),
        },
        failing={source: ["/gone.gif"] for source in ("/", "/s.css", "/slow", "/last")},
    ),
    Case(
        "scope-folder-and-origin",
        "Pages outside the start's folder, or on another port, are checked but not read.",
        start="/docs/intro.html",
        routes={
            "/docs/intro.html": page(a("/blog/", "/docs-old/", "http://$sibling/docs/", "/gone", "deep/p")),
            **dict.fromkeys(["/blog/", "/docs-old/", "http://$sibling/docs/"], page(a("http://$site/no/x"))),
            "/docs/deep/p": page(a("gone")),
        },
        failing={"/docs/intro.html": ["/gone"], "/docs/deep/p": ["/docs/deep/gone"]},
        requested=["/blog/", "/docs-old/", "http://$sibling/docs/"],
        unrequested=["/no/*"],
    ),
    Case(
        "option-depth",
        "Depth is the fewest clicks, even when the short way is slow; a redirect is not a click.",
        options={"depth": "2"},
        routes={
            "/": page(a("/slow", "/a")),
            "/a": page(a("/b")),
            "/b": page(a("/c")),
            "/slow": page(a("/c", "/moved"), delay=1.5),
            "/moved": redirect(301, "/e"),
            "/c": page(a("/d", "/gone-c")),
            "/d": page(a("/no/deeper")),
            "/e": page(a("/gone-e")),
        },
        failing={"/c": ["/gone-c"], "/e": ["/gone-e"]},
        unrequested=["/no/*"],
        verdicts={"/d": "ok"},
        depths={"/": 0, "/slow": 1, "/b": 2, "/c": 2, "/d": 3},
    ),
    Case(
        "option-max-children",
        "The first N new pages of a page are read, and all its links are checked.",
        options={"max_children": "2"},
        routes={
            "/": page(a("/", "/z", "/z", "/y", "/x", "/gone")),
            "/z": page(a("/gone-z"), delay=0.5),
            "/y": page(a("/gone-y")),
            "/x": page(a("/no/third")),
        },
        failing={"/": ["/gone"], "/z": ["/gone-z"], "/y": ["/gone-y"]},
        unrequested=["/no/*"],
        verdicts={"/x": "ok"},
    ),
    Case(
        "option-offsite-skip",
        "With offsite=skip, other origins get no request at all.",
        options={"offsite": "skip"},
        routes={"/": page('<img src="http://$other/a.gif">', a("http://$other/p", "/gone"))},
        failing={"/": ["/gone"]},
        unrequested=["http://$other/*"],
        verdicts=dict.fromkeys(["http://$other/a.gif", "http://$other/p"], "skipped/offsite"),
    ),
    Case(
        "option-offsite-follow",
        "With offsite=follow, off-site pages are read as far as the depth allows.",
        options={"offsite": "follow", "depth": "1"},
        routes={
            "/": page(a("http://$other/one")),
            "http://$other/one": page(a("/two", "/gone")),
            "http://$other/two": page(a("/no/deeper")),
        },
        failing={"http://$other/one": ["http://$other/gone"]},
        requested=["http://$other/two"],
        unrequested=["http://$other/no/*"],
    ),
    Case(
        "sitemap-as-start",
        "The pages that a sitemap lists are read, by way of an index and gzip of either kind.",
        start="/sitemap.xml",
        routes={
            "/sitemap.xml": Reply(sitemap("/a.xml.gz", "/b.xml", index=True), type="application/xml"),
            "/a.xml.gz": Reply(sitemap("/a"), type="application/gzip", pack=gzip.compress),
            "/b.xml": Reply(sitemap("/b"), type="text/xml", headers=["Content-Encoding: gzip"], pack=gzip.compress),
            "/a": page(a("/gone-a")),
            "/b": page(a("/gone-b")),
        },
        failing={"/a": ["/gone-a"], "/b": ["/gone-b"]},
    ),
    Case(
        "robots-obeyed",
        "What the site's robots.txt disallows is skipped; the longest rule wins, and other bots' rules do not.",
        routes={
            "/robots.txt": text(
                "User-agent: otherbot\nDisallow: /\n\n"
                "User-agent: *\nDisallow: /private/\nDisallow: /*?print\nAllow: /private/open\n"
            ),
            "/": page(a("/private/a", "/p?print=1", "/private/open")),
            "/private/open": page(a("/gone")),
            **dict.fromkeys(["/private/a", "/p?print=1"], OK),
        },
        failing={"/private/open": ["/gone"]},
        unrequested=["/private/a", "/p?print=1"],
        verdicts=dict.fromkeys(["/private/a", "/p?print=1"], "skipped/robots"),
    ),
    Case(
        "robots-bom",
        "A byte order mark or a Latin-1 comment hides no rule.",
        seen_in="scrapy/scrapy",
        routes={
            "/robots.txt": Reply(b"\xef\xbb\xbfUser-agent: *\n# caf\xe9\nDisallow: /p\n", type="text/plain"),
            "/": page(a("/p", "/gone")),
            "/p": OK,
        },
        failing={"/": ["/gone"]},
        unrequested=["/p"],
        verdicts={"/p": "skipped/robots"},
    ),
    Case(
        "robots-hangs",
        "A linked host whose robots.txt never answers neither stalls the run nor fails its working link.",
        seen_in="linkchecker/linkchecker",
        routes={"/": page(a("http://$other/p", "/gone")), "http://$other/robots.txt": SILENCE, "http://$other/p": OK},
        failing={"/": ["/gone"]},
        verdicts={"http://$other/p": "ok|skipped/robots"},
    ),
    Case(
        "trap-growing-path",
        "A relative link that makes the path grow for ever is cut off as a trap.",
        seen_in="autogram-is/spidergram",
        routes={"/": page(a("/e/", "/p")), "/e/*": ever_deeper, "/p": page(a("/gone"))},
        failing={"/p": ["/gone"]},
        verdicts={"/e/more/*": "skipped/trap"},
    ),
    Case(
        "trap-calendar",
        "An endless calendar is cut off, and an archive of 30 real pages beside it is not.",
        routes={
            "/": page(a("/calendar?year=2025&amp;month=1", "/archive?page=1")),
            "/calendar?*": calendar,
            **{f"/archive?page={n}": archive(n, f"?page={n + 1}") for n in range(1, 30)},
            "/archive?page=30": archive(30, "/gone"),
        },
        failing={"/archive?page=30": ["/gone"]},
        verdicts={"/calendar?*": "skipped/trap|skipped/variant|skipped/limit"},
    ),
]
