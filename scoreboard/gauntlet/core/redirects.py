"""Redirects: where they end, and what that makes of the link."""

from scoreboard.gauntlet.case import OK, Case, a, page, redirect
from scoreboard.gauntlet.server import Reply, Request

KINDS = {301: "permanent", 302: "temporary", 303: "temporary", 307: "temporary", 308: "permanent"}


def cookie_gate(request: Request) -> Reply:
    return OK if "k=1" in request.headers.get("cookie", "") else redirect(302, "/g", "Set-Cookie: k=1")


CASES = [
    Case(
        "redirect-kinds",
        "301 and 308 are permanent; 302, 303 and 307 are temporary.",
        routes={
            "/": page(a(*(f"/r{code}" for code in KINDS))),
            **{f"/r{code}": redirect(code, "/end") for code in KINDS},
            "/end": page(a("/gone")),
        },
        failing={"/end": ["/gone"]},
        verdicts={f"/r{code}": f"redirect/{kind}" for code, kind in KINDS.items()},
        final_urls={f"/r{code}": "/end" for code in KINDS},
    ),
    Case(
        "redirect-to-seen",
        "A redirect to a URL already seen still gets its verdict.",
        seen_in="scrapy/scrapy",
        routes={
            "/": page(a("/q?b=1&amp;a=1", "/home", "/gone", "/later")),
            "/q?b=1&a=1": redirect(302, "/q?a=1&b=1"),
            "/q?a=1&b=1": OK,
            "/home": redirect(301, "/"),
            "/later": page(a("/old"), delay=0.5),
            "/old": redirect(301, "/gone"),
        },
        failing={"/": ["/gone"], "/later": ["/old"]},
        verdicts={"/q?b=1&a=1": "redirect/temporary", "/home": "redirect/permanent"},
    ),
    Case(
        "redirect-loops",
        "Redirects that never end are a loop; ten that do end are not.",
        seen_in="scrapy/scrapy",
        routes={
            "/": page(a("/hop/0", "/loop", "/ping", "/more/", "/gone")),
            **{f"/hop/{n}": redirect(302, f"/hop/{n + 1}") for n in range(10)},
            "/hop/10": OK,
            "/loop": redirect(302, "/loop"),
            "/ping": redirect(301, "/pong"),
            "/pong": redirect(301, "/ping"),
            "/more/*": redirect(302, "x/"),
        },
        failing={"/": ["/loop", "/ping", "/more/", "/gone"]},
        verdicts=dict.fromkeys(["/loop", "/ping", "/more/"], "broken/redirect_loop"),
        final_urls={"/hop/0": "/hop/10"},
    ),
    Case(
        "redirect-cookie-bounce",
        "A redirect to itself that sets a cookie is not a loop, on the site or off it.",
        seen_in="wummel/linkchecker",
        routes={"/": page(a("/g", "http://$other/g", "/gone")), "/g": cookie_gate, "http://$other/g": cookie_gate},
        failing={"/": ["/gone"]},
        verdicts=dict.fromkeys(["/g", "http://$other/g"], "ok|redirect"),
    ),
    Case(
        "redirect-relative",
        "A Location is relative to its own hop, and a page's links to where the page was served from.",
        routes={
            "/": page(a("/go/latest")),
            "/go/latest": redirect(302, "../v3/start"),
            "/v3/start": redirect(302, "guide/intro.html"),
            "/v3/guide/intro.html": page(a("next.html", "gone.html")),
            "/v3/guide/next.html": OK,
        },
        failing={"/v3/guide/intro.html": ["/v3/guide/gone.html"]},
        requested=["/v3/guide/next.html"],
        final_urls={"/go/latest": "/v3/guide/intro.html"},
    ),
    Case(
        "redirect-unescaped-location",
        "Raw UTF-8 and spaces in a Location are escaped once; escapes already there are kept.",
        routes={
            "/": page(a("/jp", "/report")),
            "/jp": redirect(301, "/日本/?q=ü".encode().decode("latin-1")),
            "/%E6%97%A5%E6%9C%AC/?q=%C3%BC": page(a("/gone")),
            "/report": redirect(301, "/annual report%202.html"),
            "/annual%20report%202.html": OK,
        },
        failing={"/%E6%97%A5%E6%9C%AC/?q=%C3%BC": ["/gone"]},
        final_urls={"/report": "/annual%20report%202.html"},
    ),
    Case(
        "redirect-cross-origin",
        "A redirect off the site is followed to its end, and that page is not read.",
        routes={
            "/": page(a("/out", "/out-dead")),
            "/out": redirect(302, "//$other/landing"),
            "http://$other/landing": page(a("/no/further")),
            "/out-dead": redirect(302, "http://$other/gone"),
        },
        failing={"/": ["/out-dead"]},
        unrequested=["http://$other/no/*"],
        verdicts={"/out": "redirect/temporary"},
        final_urls={"/out": "http://$other/landing"},
    ),
    Case(
        "redirect-ends-badly",
        "A redirect that ends badly takes the verdict of its end.",
        routes={
            "/": page(a("/to-nonsense", "/to-closed", "/to-missing")),
            "/to-nonsense": redirect(302, "http://[oops/"),
            "/to-closed": redirect(307, "http://$closed/"),
            "/to-missing": redirect(301, "/gone"),
        },
        failing={"/": ["/to-nonsense", "/to-closed", "/to-missing"]},
        verdicts={"/to-closed": "unreachable/refused", "/to-missing": "broken/not_found"},
    ),
    Case(
        "scheme-after-redirect",
        "A redirect to mailto: is not a failure.",
        routes={"/": page(a("/contact", "/gone")), "/contact": redirect(302, "mailto:ann@mail.invalid")},
        failing={"/": ["/gone"]},
        verdicts={"/contact": "skipped/scheme|redirect"},
    ),
    Case(
        "redirect-of-start",
        "When the start redirects, the site is where it lands.",
        routes={
            "/": redirect(301, "http://$other/"),
            "http://$other/": page(a("/p")),
            "http://$other/p": page(a("/gone")),
        },
        failing={"http://$other/p": ["http://$other/gone"]},
        depths={"http://$other/p": 1},
    ),
]
