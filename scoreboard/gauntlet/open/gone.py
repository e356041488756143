"""The answer is 200, and a visitor still does not get what the link promised."""

from scoreboard.gauntlet.case import OK, Case, a, page, redirect
from scoreboard.gauntlet.server import Reply

ARTICLE = "<h1>Bread</h1><p>" + "Flour, water, salt and time make a loaf. " * 40 + "</p>"
MENU = '<nav><a href="/">Home</a> <a href="/guides/">Guides</a> <a href="/help/">Help</a></nav>'
DEAD_OR_IN_DOUBT = "broken|unverified"


def titled(title: str, *parts: str) -> Reply:
    return Reply("\n".join([f"<!doctype html><html><title>{title}</title>", *parts]))


def svg(inner: str, label: str = "") -> Reply:
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="180" height="20" role="img" aria-label="{label}">'
    return Reply(f"{opening}{inner}</svg>", type="image/svg+xml")


def badge(words: str) -> Reply:
    return svg(f'<title>{words}</title><text y="14">{words}</text>', words)


def pdf(*urls: str) -> Reply:
    """One page with a link to each URL. They are relative, since a placeholder would shift the offsets."""
    links = " ".join(
        f"<< /Type /Annot /Subtype /Link /Rect [10 {10 + 30 * row} 190 {30 + 30 * row}] "
        f"/A << /S /URI /URI ({url}) >> >>"
        for row, url in enumerate(urls)
    )
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 200 200] /Annots [{links}] >>",
    ]
    body, table = "%PDF-1.4\n", "xref\n0 4\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<< /Size 4 /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    return Reply((body + table + end).encode(), type="application/pdf")


NOT_HERE = titled("Page not found", MENU, "<h1>Page not found</h1><p>Try the search, or go back.</p>")

CASES = [
    Case(
        "gone-offsite-soft-404",
        "Another site says 'Page not found' with a 200. Its article about such pages is just an article.",
        seen_in="mintlify/docs",
        routes={
            "/": page(a("http://$other/guides/removed", "http://$other/blog/errors", "/gone")),
            "http://$other/blog/errors": titled("What to put on a 'Page not found' page", MENU, ARTICLE),
            "http://$other/*": NOT_HERE,
        },
        failing={"/": ["/gone"]},
        undecided=["http://$other/guides/removed"],
        verdicts={"http://$other/guides/removed": DEAD_OR_IN_DOUBT, "http://$other/blog/errors": "ok"},
    ),
    Case(
        "gone-redirect-to-error-page",
        "A redirect to another site's error page is no move, even if that page answers 200.",
        seen_in="unitedstates/inspectors-general",
        routes={
            "/": page(a("http://$other/reports/2014/rye.pdf", "http://$other/reports/old", "/gone")),
            "http://$other/reports/old": redirect(301, "/reports/new"),
            "http://$other/reports/new": page(ARTICLE),
            "http://$other/errors/404.html": NOT_HERE,
            "http://$other/*": redirect(301, "/errors/404.html"),
        },
        failing={"/": ["/gone"]},
        undecided=["http://$other/reports/2014/rye.pdf"],
        verdicts={"http://$other/reports/2014/rye.pdf": DEAD_OR_IN_DOUBT, "http://$other/reports/old": "redirect"},
    ),
    Case(
        "gone-taken-over",
        "A lapsed domain sends every URL to one betting page on another host. A site that has moved keeps its paths.",
        seen_in="robhunter/agentdeals",
        routes={
            "/": page(
                '<a href="http://$sibling/pricing">Loaf timer: prices</a>',
                '<a href="http://$other/old/guide">Bread guide</a>',
                a("/gone"),
            ),
            "http://$sibling/*": redirect(301, "http://$other/lucky/"),
            "http://$other/lucky/": titled(
                "LUCKY88 Slot Gacor | Online Casino Bonus",
                "<h1>LUCKY88 slots</h1><p>" + "Spin the slots, bet on football and claim a casino jackpot. " * 30,
            ),
            "http://$other/old/guide": redirect(301, "https://$good/guide"),
            "https://$good/guide": titled("Bread guide", ARTICLE),
        },
        failing={"/": ["/gone"]},
        undecided=["http://$sibling/pricing"],
        verdicts={"http://$sibling/pricing": DEAD_OR_IN_DOUBT, "http://$other/old/guide": "redirect"},
    ),
    Case(
        "gone-badge",
        "A badge service answers 200 with a picture that says 'not found'. A badge that says 'failing' works.",
        seen_in="badges/shields",
        routes={
            "/": page('<img src="http://$other/ci/old/build"><img src="http://$other/ci/new/build">', a("/gone")),
            "http://$other/ci/new/build": badge("build: failing"),
            "http://$other/*": badge("404: badge not found"),
        },
        failing={"/": ["/gone"]},
        undecided=["http://$other/ci/old/build"],
        flagged=["http://$other/ci/old/build"],
        unflagged=["http://$other/ci/new/build"],
    ),
    Case(
        "gone-refused-frame",
        "A frame stays empty if its page forbids framing. A link to such a page works, as does one's own frame.",
        seen_in="vamseeachanta/digitalmodel",
        routes={
            "/": page(
                '<iframe src="http://$other/report"></iframe><iframe src="http://$other/form"></iframe>',
                '<iframe src="http://$other/map"></iframe><iframe src="/own"></iframe>',
                a("http://$other/linked", "/gone"),
            ),
            "http://$other/report": page(ARTICLE, headers=["X-Frame-Options: DENY"]),
            "http://$other/form": page(ARTICLE, headers=["Content-Security-Policy: frame-ancestors 'self'"]),
            "http://$other/map": page(ARTICLE, headers=["X-Frame-Options: ALLOWALL"]),
            "http://$other/linked": page(ARTICLE, headers=["X-Frame-Options: DENY"]),
            "/own": page(ARTICLE, headers=["X-Frame-Options: SAMEORIGIN"]),
        },
        failing={"/": ["/gone"]},
        undecided=["http://$other/report", "http://$other/form"],
        flagged=["http://$other/report", "http://$other/form"],
        unflagged=["http://$other/map", "http://$other/linked", "/own"],
    ),
    Case(
        "gone-link-without-address",
        "A content system drops the address of a deleted target. An anchor, or a link that a script drives, is fine.",
        routes={
            "/": page(a("/offer", "/fine", "/gone")),
            "/offer": page(ARTICLE, "<main><p>See <a>last year's offer</a>.</p></main>"),
            "/fine": page(ARTICLE, '<main><a name="top">Top</a> <a role="button" onclick="go()">Open</a></main>'),
        },
        failing={"/": ["/gone"]},
        flagged=["/offer"],
        unflagged=["/fine"],
    ),
    Case(
        "gone-link-in-pdf",
        "A link in one of the site's PDF files can be clicked like any other.",
        seen_in="cagov/covid19",
        routes={"/": page(a("/leaflet.pdf", "/gone")), "/leaflet.pdf": pdf("/hours", "/gone-form"), "/hours": OK},
        failing={"/": ["/gone"], "/leaflet.pdf": ["/gone-form"]},
    ),
    Case(
        "gone-text-fragment",
        "A link to words that the page no longer has lands at its top.",
        seen_in="lycheeverse/lychee",
        routes={
            "/": page(a("/bread#:~:text=steam%20the,ten%20minutes", "/bread#:~:text=chocolate", "/gone")),
            "/bread": page(ARTICLE, '<p style="margin-top: 3000px">Steam <b>the</b> oven for ten minutes.</p>'),
        },
        failing={"/": ["/gone"]},
        undecided=["/bread#:~:text=chocolate"],
        flagged=["/bread#:~:text=chocolate"],
        unflagged=["/bread#:~:text=steam*"],
    ),
    Case(
        "gone-object-fallback-is-fine",
        "What stands inside an <object> that loads is never requested by a browser, so it is at most a warning.",
        seen_in="linkchecker/linkchecker",
        routes={
            "/": page(
                '<object type="image/svg+xml" data="/cdn/oven.svg">'
                '<embed type="image/svg+xml" src="images/oven.svg"></object>',
                '<embed type="image/svg+xml" src="/gone.svg">',
            ),
            "/cdn/oven.svg": svg('<rect width="9" height="9"/>'),
        },
        failing={"/": ["/gone.svg"]},
    ),
    Case(
        "gone-redirect-to-an-app-is-fine",
        "A link that redirects to an app's own scheme opens that app. It is as harmless as a direct link to it.",
        seen_in="filiph/linkcheck",
        routes={
            "/": page(a("http://$other/open", "vscode://bakery.recipes/direct", "/gone")),
            "http://$other/open": redirect(302, "vscode://bakery.recipes/rye"),
        },
        failing={"/": ["/gone"]},
        unflagged=["http://$other/open", "vscode:*"],
    ),
]
