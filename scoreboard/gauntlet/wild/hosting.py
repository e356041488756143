"""Build folders, served as their hosts would."""

from functools import partial

from scoreboard.gauntlet.case import Case, a, html

Local = partial(Case, start="$folder/site", options={"base_url": "http://$site/"})

CASES = [
    Local(
        "hosting-redirects-file",
        "_redirects has plain rules, splats, placeholders and rewrites. A rule can lead to nothing.",
        seen_in="harlan-zw/nuxt-link-checker",
        files={
            "site/index.html": html(a("/old", "/news/rye.html", "/2020/05/rye", "/app/settings", "/stale", "/gone")),
            "site/blog/rye.html": html("<h1>Rye</h1>"),
            "site/app.html": html("<h1>App</h1>"),
            "site/_redirects": "# moved\n/old /blog/rye.html\n/news/* /blog/:splat 301\n"
            "/2020/:month/:name /blog/:name.html 302\n/app/* /app.html 200\n/stale /removed.html 301\n",
        },
        failing={"/": ["/stale", "/gone"]},
        verdicts={"/news/rye.html": "redirect/permanent", "/2020/05/rye": "redirect/temporary", "/app/settings": "ok"},
    ),
    Local(
        "hosting-base-from-canonical",
        "The pages say where the folder will be published, so their links to that place are checked against the files.",
        options={},
        files={
            "site/index.html": html(
                '<link rel="canonical" href="http://$site/docs/">', a("/docs/guide/", "http://$site/docs/gone/")
            ),
            "site/guide/index.html": html('<link rel="canonical" href="http://$site/docs/guide/">', a("/docs/")),
        },
        failing={"/docs/": ["/docs/gone/"]},
        unrequested=["/*"],
    ),
]
