"""Sites that will not admit that a page is missing, and pages that only seem to be."""

from scoreboard.gauntlet.case import Case, a, page, redirect
from scoreboard.gauntlet.server import NOT_FOUND, Reply

WELCOME = "<h1>The bakery</h1><p>Bread and cakes, baked every morning.</p>"
HOURS = page("<h1>Opening hours</h1><p>Tuesday to Saturday, from seven until two.</p>")
APOLOGY = Reply("<!doctype html><title>Page not found</title><h1>Sorry</h1><p>We cannot find that page.</p>")

CASES = [
    Case(
        "soft404-same-page",
        "Where every unknown path gets the same apology with a 200, a link that gets it is broken.",
        routes={"/": page(WELCOME, a("/hours", "/gone", "/shop/gone.html")), "/hours": HOURS, "/*": APOLOGY},
        failing={"/": ["/gone", "/shop/gone.html"]},
        verdicts={"/hours": "ok", "/gone": "broken/soft_404"},
    ),
    Case(
        "soft404-redirect-home",
        "Where every unknown path redirects to the home page, a link that does so is broken.",
        routes={
            "/": page(WELCOME, a("/", "/old-hours", "/gone")),
            "/old-hours": redirect(301, "/hours"),
            "/hours": HOURS,
            "/robots.txt": NOT_FOUND,
            "/*": redirect(302, "/"),
        },
        failing={"/": ["/gone"]},
        verdicts={"/": "ok", "/old-hours": "redirect/permanent", "/gone": "broken/soft_404"},
    ),
    Case(
        "soft404-innocent",
        "On a site with real 404s, an article about 404s and a redirect to the home page are fine.",
        routes={
            "/": page(WELCOME, a("/index.html", "/blog/404-not-found")),
            "/index.html": redirect(301, "/"),
            "/blog/404-not-found": Reply(
                "<!doctype html><title>404 Not Found</title><h1>Error 404: page not found</h1>"
                "<p>Servers say this when a page does not exist. Here is how we fixed ours.</p>" + a("/gone")
            ),
        },
        failing={"/blog/404-not-found": ["/gone"]},
        verdicts={"/index.html": "redirect/permanent", "/blog/404-not-found": "ok"},
    ),
]
