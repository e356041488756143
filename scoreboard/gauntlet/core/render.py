"""Pages that only a browser can finish."""

from functools import partial

from scoreboard.gauntlet.case import OK, Case, a, page
from scoreboard.gauntlet.server import Reply

Rendered = partial(Case, options={"render": "auto"})

SHELL = page('<div id="root"></div><script src="/app.js"></script>')
LATE_ANCHOR = page('<h2>x</h2><script>document.querySelector("h2").id = "late"</script>')
ARTICLE = "<h1>A plain article</h1>" + "<p>Every word and link of it is in the HTML as served.</p>" * 40


def script(source: str) -> Reply:
    return Reply(source, type="text/javascript")


CASES = [
    Rendered(
        "render-late-anchor",
        "An id that a script sets is a target; one that nothing sets is still missing.",
        seen_in="raviqqe/muffet",
        routes={"/": page(a("/p#late", "/p#never")), "/p": LATE_ANCHOR},
        failing={"/": ["/p#never"]},
        verdicts={"/p#late": "ok", "/p#never": "broken/missing_fragment"},
    ),
    Rendered(
        "render-offsite-anchor",
        "The same holds off-site.",
        routes={"/": page(a("http://$other/p#late", "http://$other/p#never")), "http://$other/p": LATE_ANCHOR},
        failing={"/": ["http://$other/p#never"]},
        verdicts={"http://$other/p#late": "ok"},
    ),
    Rendered(
        "render-app-shell",
        "The links that a script puts into an empty shell are checked and followed.",
        seen_in="JustinBeckwith/linkinator",
        routes={"/": SHELL, "/app.js": script(f"root.innerHTML = `{a('/p', '/gone')}`"), "/p": page(a("/gone-p"))},
        failing={"/": ["/gone"], "/p": ["/gone-p"]},
    ),
    Rendered(
        "render-fetched-links",
        "Links built from data that arrives after the page has loaded are checked.",
        routes={
            "/": SHELL,
            "/app.js": script(
                "fetch('/menu.json').then(reply => reply.json()).then(menu => "
                "root.innerHTML = menu.map(href => `<a href='${href}'>link</a>`).join(''))"
            ),
            "/menu.json": Reply('["/p", "/gone"]', type="application/json", delay=0.3),
            "/p": OK,
        },
        failing={"/": ["/gone"]},
        requested=["/p"],
    ),
    Rendered(
        "render-script-redirect",
        "An empty page that a script sends elsewhere is followed there.",
        routes={
            "/": page(a("/old")),
            "/old": page("<script>location.replace(['', 'new', 'p'].join('/'))</script>"),
            "/new/p": page(a("gone")),
        },
        failing={"/new/p": ["/new/gone"]},
    ),
    Rendered(
        "render-only-in-doubt",
        "A page whose HTML leaves no doubt is not rendered.",
        routes={
            "/": page(ARTICLE, a("#end", "/gone"), "<p id='end'><script>fetch('/no/' + 'beacon')</script>"),
        },
        failing={"/": ["/gone"]},
        unrequested=["/no/*"],
    ),
]
