"""Other people's sites, as they really answer."""

from scoreboard.gauntlet.case import IMAGE, OK, Case, a, page, redirect, status
from scoreboard.gauntlet.server import Reply, Request

ARTICLE = "<h1>Bread</h1><p>" + "Flour, water, salt and time make a loaf. " * 40 + "</p>"


def not_for_other_sites(request: Request) -> Reply:
    return status(403) if "127.0.0.1" in request.headers.get("referer", "") else IMAGE


CASES = [
    Case(
        "elsewhere-scripted-anchors",
        "Another site's scripts may act on any fragment, so one that its HTML lacks is in doubt. "
        "Without scripts it is broken.",
        seen_in="gjtorikian/html-proofer",
        routes={
            "/": page(a("http://$other/file.py#L10-L20", "http://$other/sheet#gid=0", "http://$other/plain#nope")),
            "http://$other/file.py": page(ARTICLE, '<script src="/viewer.js"></script>'),
            "http://$other/sheet": page(ARTICLE, "<script>show(location.hash)</script>"),
            "http://$other/plain": page(ARTICLE),
        },
        failing={"/": ["http://$other/plain#nope"]},
        verdicts={"http://$other/file.py#L10-L20": "unverified", "http://$other/sheet#gid=0": "unverified"},
    ),
    Case(
        "elsewhere-refusals",
        "Large sites turn robots away with 400, 406, 418 and 503. Only 404 and 410 say that a page is gone.",
        seen_in="linkchecker/linkchecker",
        routes={
            "/": page(a(*(f"http://$other/{code}" for code in (400, 406, 418, 410)), "http://$sibling/503", "/400")),
            **{f"http://$other/{code}": status(code) for code in (400, 406, 418, 410)},
            "http://$sibling/503": status(503),
            "/400": status(400),
        },
        failing={"/": ["http://$other/410", "/400"]},
        verdicts={f"http://$other/{code}": "unverified" for code in (400, 406, 418)}
        | {"http://$sibling/503": "unverified"},
    ),
    Case(
        "elsewhere-sent-home",
        "A deep link that now lands on a home page has lost its content. A short link to a home page has not.",
        seen_in="JustinBeckwith/linkinator",
        routes={
            "/": page(a("http://$other/papers/2019/rye.pdf", "http://$other/index.html", "/gone")),
            "http://$other/": page(ARTICLE),
            "http://$other/*": redirect(301, "/"),
        },
        failing={"/": ["/gone"]},
        verdicts={"http://$other/papers/2019/rye.pdf": "unverified", "http://$other/index.html": "redirect"},
    ),
    Case(
        "elsewhere-parked",
        "A domain that is up for sale answers 200 to everything. An article about selling domains is just an article.",
        seen_in="jivoi/awesome-osint",
        routes={
            "/": page(a("http://$other/tools/lookup", "http://$sibling/blog/selling", "/gone")),
            "http://$other/*": Reply(
                "<!doctype html><title>This domain is for sale</title><h1>This domain may be for sale</h1>"
                '<p>Make an offer today.</p><a href="/offer">Buy this domain</a>'
            ),
            "http://$sibling/blog/selling": page("<h1>How to say that your domain is for sale</h1>", ARTICLE),
        },
        failing={"/": ["/gone"]},
        verdicts={"http://$other/tools/lookup": "unverified", "http://$sibling/blog/selling": "ok"},
    ),
    Case(
        "elsewhere-refresh-stub",
        "A page that only refreshes to another is a redirect, and a link to it takes the verdict of the end.",
        seen_in="JustinBeckwith/linkinator",
        routes={
            "/": page(a("http://$other/old", "http://$other/older")),
            "http://$other/old": page('<meta http-equiv="refresh" content="0; url=/new">'),
            "http://$other/new": OK,
            "http://$other/older": page('<meta http-equiv="refresh" content="0; url=/gone">'),
        },
        failing={"/": ["http://$other/older"]},
        verdicts={"http://$other/old": "redirect"},
    ),
    Case(
        "elsewhere-no-hotlinking",
        "A browser names the page's origin when it loads an image, and this host then refuses it: "
        "visitors see no picture.",
        seen_in="mysociety/popit",
        routes={
            "/": page('<img src="http://$other/photo.gif">', a("/gone")),
            "http://$other/photo.gif": not_for_other_sites,
        },
        failing={"/": ["/gone"]},
        undecided=["http://$other/photo.gif"],
        verdicts={"http://$other/photo.gif": "unverified|broken"},
    ),
]
