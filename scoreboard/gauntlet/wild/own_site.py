"""What content systems, CDNs and themes do to one's own pages."""

from scoreboard.gauntlet.case import IMAGE, OK, Case, a, css, page, redirect, status, text
from scoreboard.gauntlet.server import Reply, Request

HOME = page(
    '<link rel="stylesheet" href="/assets/site-1a2b.css"><link rel="stylesheet" href="/assets/print.css">',
    '<script src="/assets/app-3c4d.js"></script><img src="/assets/logo-5e6f.png">',
    "<h1>Bakery</h1><p>" + "We bake every morning. " * 30 + "</p>",
)


def only_for_own_pages(request: Request) -> Reply:
    return IMAGE if "127.0.0.1" in request.headers.get("referer", "") else status(403)


CASES = [
    Case(
        "own-lazy-images",
        "Lazy loaders keep the real address in a data attribute.",
        seen_in="linkchecker/linkchecker",
        routes={
            "/": page(
                '<img src="/dot.gif" data-src="/gone-1.jpg"><img data-srcset="/a.gif 1x, /gone-2.jpg 2x">',
                '<img data-lazy-src="/gone-3.jpg"><div data-src="chart-7"></div>',
            ),
            "/dot.gif": IMAGE,
            "/a.gif": IMAGE,
        },
        failing={"/": ["/gone-1.jpg", "/gone-2.jpg", "/gone-3.jpg"]},
        unrequested=["/chart-7"],
    ),
    Case(
        "own-preview-images",
        "The pictures that social sites and search engines show for a page are links too. Identifiers are not.",
        seen_in="JustinBeckwith/linkinator",
        routes={
            "/": page(
                '<meta property="og:image" content="http://$site/gone-card.png">'
                '<meta property="og:image:width" content="900">',
                '<script type="application/ld+json">{"@context": "http://$other/vocabulary", "@type": "Bakery",',
                '"@id": "http://$site/#bakery", "logo": "http://$site/gone-logo.png"}</script>',
            ),
        },
        failing={"/": ["/gone-card.png", "/gone-logo.png"]},
        unrequested=["http://$other/vocabulary", "/900"],
    ),
    Case(
        "own-hidden-mail-addresses",
        "Cloudflare rewrites each mailto: into a path that is a 404 until its script turns it back.",
        seen_in="crawlseo/crawlseo",
        routes={"/": page(a("/cdn-cgi/l/email-protection#5a3b34341a3f223b372a363f7435283d", "/gone"))},
        failing={"/": ["/gone"]},
        verdicts={"/cdn-cgi/l/email-protection*": "skipped"},
    ),
    Case(
        "own-images-need-referer",
        "A site that guards its images against hotlinking serves them to its own pages.",
        seen_in="redaxo/core",
        routes={"/": page('<img src="/photo.gif">', a("/gone")), "/photo.gif": only_for_own_pages},
        failing={"/": ["/gone"]},
        verdicts={"/photo.gif": "ok"},
    ),
    Case(
        "own-assets-answered-with-html",
        "A host that answers every unknown path with the home page hides lost styles, scripts and images behind a 200.",
        seen_in="DFXswiss/app",
        routes={"/assets/print.css": css("p { color: black }"), "/*": HOME},
        failing={"/": ["/assets/site-1a2b.css", "/assets/app-3c4d.js", "/assets/logo-5e6f.png"]},
    ),
    Case(
        "own-home-page-for-everything",
        "Unknown URLs get the home page. That it has a script makes it no app.",
        routes={
            "/*": page("<h1>Bakery</h1><p>", "We bake every morning. " * 60, a("/gone/"), "<script>count()</script>")
        },
        failing={"/": ["/gone/"]},
        verdicts={"/gone/": "broken/soft_404"},
    ),
    Case(
        "own-root-redirects-to-a-language",
        "Whoever starts at the root means the whole site.",
        routes={"/": redirect(302, "/en/"), "/en/": page(a("/de/")), "/de/": page("<h1>Hallo</h1>", a("/gone"))},
        failing={"/de/": ["/gone"]},
    ),
    Case(
        "own-sent-home",
        "A deleted page that redirects to the home page is gone, though unknown URLs get a 404.",
        routes={
            "/": page(a("/products/rye-loaf", "/home", "/gone")),
            "/products/rye-loaf": redirect(301, "/"),
            "/home": redirect(301, "/"),
        },
        failing={"/": ["/gone"]},
        undecided=["/products/rye-loaf"],
        verdicts={"/products/rye-loaf": "broken|unverified", "/home": "redirect"},
    ),
    Case(
        "own-short-links",
        "A shortlink is meant to redirect, and nobody can click it. "
        "The same redirect behind an anchor is worth a warning.",
        routes={
            "/": page('<link rel="shortlink" href="/?p=1">', a("/?p=2", "/gone")),
            "/?p=1": redirect(301, "/"),
            "/?p=2": redirect(301, "/about"),
            "/about": OK,
        },
        failing={"/": ["/gone"]},
        flagged=["/?p=2"],
        unflagged=["/?p=1"],
    ),
    Case(
        "own-redirects-to-nowhere",
        "Apache answers 300 for a missing file with a near namesake. "
        "Neither that nor a 302 without Location is a page.",
        routes={"/": page(a("/team.php", "/lost")), "/team.php": status(300), "/lost": status(302)},
        failing={"/": ["/team.php", "/lost"]},
    ),
    Case(
        "own-login-wall",
        "A link that ends at the login form was not checked. The link to the form itself was.",
        routes={
            "/": page(a("/account/orders", "/login", "/gone")),
            "/account/*": redirect(302, "/login?next=/account/orders"),
            "/login*": page(
                '<h1>Sign in</h1><form method="post"><input name="user"><input type="password" name="pw"></form>'
            ),
        },
        failing={"/": ["/gone"]},
        verdicts={"/account/orders": "unverified/login", "/login": "ok"},
    ),
    Case(
        "own-slips-of-the-pen",
        "These are never what the author meant. Other schemes are left alone.",
        routes={
            "/": page(a("htps://example.org/", "file:///Users/ann/menu.pdf", "tel:+4912345", "zoommtg://join", "/gone"))
        },
        failing={"/": ["/gone"]},
        undecided=["htps://example.org/", "file:///Users/ann/menu.pdf"],
        flagged=["htps://example.org/", "file:///Users/ann/menu.pdf"],
        unflagged=["tel:*", "zoommtg:*"],
    ),
    Case(
        "own-text-sitemap",
        "The sitemap protocol allows a plain list of URLs.",
        routes={
            "/": page(a("/gone")),
            "/robots.txt": text("Sitemap: http://$site/pages.txt"),
            "/pages.txt": text("http://$site/\nhttp://$site/lonely\n"),
            "/lonely": page("<h1>Lonely</h1>", a("/gone-too")),
        },
        failing={"/": ["/gone"], "/lonely": ["/gone-too"]},
    ),
    Case(
        "own-refresh-stub",
        "Static hosts cannot redirect, so generators leave a stub. A link to it is a redirect, and no click.",
        seen_in="JustinBeckwith/linkinator",
        routes={
            "/": page(a("/old/", "/live", "/gone")),
            "/old/": page('<link rel="canonical" href="/new/"><meta http-equiv="refresh" content="0; url=/new/">'),
            "/new/": OK,
            "/live": page('<meta http-equiv="refresh" content="180"><h1>Scores</h1>'),
        },
        failing={"/": ["/gone"]},
        verdicts={"/old/": "redirect", "/live": "ok"},
        depths={"/new/": 1},
    ),
]
