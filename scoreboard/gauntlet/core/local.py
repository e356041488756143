"""A folder on disk, checked as a static host would serve it. Its public address is $site, which is empty."""

from functools import partial

from scoreboard.gauntlet.case import OK, Case, a, html

Local = partial(Case, start="$folder/site", options={"base_url": "http://$site/"})

CASES = [
    Local(
        "local-root-relative",
        "Root-relative links and stylesheets resolve inside the folder; off-site links are still checked.",
        seen_in="lycheeverse/lychee",
        routes={"http://$other/p": OK},
        files={
            "site/index.html": html(a("/docs/a.html")),
            "site/docs/a.html": html(
                '<link rel="stylesheet" href="/css/s.css">',
                a("http://$other/p", "http://$other/gone", "/gone.html"),
            ),
            "site/css/s.css": "a { background: url(../gone.gif) }",
        },
        failing={"/docs/a.html": ["http://$other/gone", "/gone.html"], "/css/s.css": ["/gone.gif"]},
    ),
    Local(
        "local-index-files",
        "A link to a folder, with or without its slash, means its index.html, fragments included.",
        files={
            "site/index.html": html(a("docs/api", "docs/guide/#setup", "docs/guide/#absent")),
            "site/docs/api/index.html": html(a("gone.html")),
            "site/docs/guide/index.html": html('<h2 id="setup">x</h2>'),
        },
        failing={"/": ["/docs/guide/#absent"], "/docs/api/": ["/docs/api/gone.html"]},
        verdicts={"/docs/guide/#absent": "broken/missing_fragment"},
    ),
    Local(
        "local-stays-inside",
        "No number of .. leads out of the folder.",
        seen_in="lycheeverse/lychee",
        files={
            "site/index.html": html(a("/../../x.html", "../outside.html", "/..%2Foutside.html")),
            "site/x.html": html(),
            "outside.html": html(a("http://$other/leak")),
        },
        failing={"/": ["/outside.html", "/..%2Foutside.html"]},
        unrequested=["http://$other/leak"],
        verdicts={"/x.html": "ok"},
    ),
    Local(
        "local-letter-case",
        "A file name in the wrong case is broken.",
        seen_in="rvben/rumdl",
        files={"site/index.html": html(a("guide.html", "Guide.html")), "site/guide.html": html()},
        failing={"/": ["/Guide.html"]},
        verdicts={"/guide.html": "ok", "/Guide.html": "broken/not_found"},
    ),
    Local(
        "local-escaped-names",
        "Escapes are decoded once to find the file, and the query is no part of its name.",
        files={
            "site/index.html": html(a("two%20words.html", "caf%C3%A9.html?v=2", "c%23.html", "a%20b.html")),
            **dict.fromkeys(["site/two words.html", "site/café.html", "site/c#.html"], html()),
            "site/a%20b.html": html(),
        },
        failing={"/": ["/a%20b.html"]},
    ),
    Local(
        "local-under-base-url",
        "Links under base_url are checked against the files, and links beside it over the network.",
        seen_in="lycheeverse/lychee",
        options={"base_url": "http://$site/project/"},
        routes={"/blog/": OK, "/project/deleted.html": OK},
        files={
            "site/index.html": html(a("http://$site/project/new.html", "/blog/", "/project/deleted.html")),
            "site/new.html": html(a("gone.html")),
        },
        failing={"/project/": ["/project/deleted.html"], "/project/new.html": ["/project/gone.html"]},
        unrequested=["/project/new.html", "/project/deleted.html"],
    ),
]
