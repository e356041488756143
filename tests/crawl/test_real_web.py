"""What content systems do to a site's own pages, and how other people's sites respond."""

import pytest
from webserver import Reply, links, page, redirect

from linkspider.site.walk.scope import twin_origins

TEXT = "<p>" + "Ferns like shade and damp soil. " * 40 + "</p>"
SCRIPT = "<script>count()</script>"


def refresh(to, delay=0):
    return page(f'<meta http-equiv="refresh" content="{delay}; url={to}">')


@pytest.fixture
def other(serve):
    """other(routes) starts another site."""
    return lambda routes: serve(routes, host="127.0.0.2")


@pytest.mark.parametrize(
    ("origin", "twins"),
    [
        ("https://www.shop.test", {"http://shop.test", "http://www.shop.test", "https://shop.test"}),
        ("http://shop.test:8080", {"http://www.shop.test:8080"}),
        ("http://127.0.0.1", {"https://127.0.0.1"}),
        ("ftp://shop.test", set()),
    ],
)
def test_twins(origin, twins):
    assert set(twin_origins(origin)) == twins


def test_a_twin_is_the_site_and_gets_no_login(serve, crawl):
    """The server is its own proxy, so it sees whole URLs."""
    proxy = serve(
        {
            "http://shop.test/": links("http://www.shop.test/b"),
            "http://www.shop.test/b": links("/gone"),
        }
    )
    outcome = crawl(
        "http://shop.test/",
        offsite="skip",
        fail_on="internal",
        headers="X-Token: secret",
        env={"http_proxy": proxy.url},
    )
    assert outcome.verdicts()["http://www.shop.test/gone"] == "broken/not_found"
    assert outcome.status == 1
    assert not any("x-token" in seen.headers for seen in proxy.log if "www." in seen.path)


def test_a_start_at_the_root_means_the_whole_origin(serve, crawl):
    site = serve({"/": redirect("/en/", 302), "/en/": links("/fr/"), "/fr/": links("/gone")})
    assert crawl(site.url).verdicts(site.url)["/gone"] == "broken/not_found"


def test_lazy_and_preview_images_are_links(serve, crawl):
    markup = """
        <img src="data:," data-src="/1.jpg"><img data-srcset="/2.jpg 2x"><p data-src="widget-4">
        <meta property="og:image" content="/3.jpg"><meta name="twitter:image" content="/4.jpg">
        <meta property="og:image:height" content="600">
        <script type="application/ld+json">{"@id": "/id", "author": {"image": {"url": "/5.jpg"}}}</script>
        <script type="application/ld+json">{"image": not JSON</script>
        <p style="behavior: url(PIE.htc)">"""
    site = serve({"/": markup})
    broken = {row["url"].removeprefix(site.url) for row in crawl(site.url).problems("broken")}
    assert broken == {f"/{number}.jpg" for number in range(1, 6)}


@pytest.mark.parametrize(
    ("content_type", "template"),
    [
        ("text/plain", "{}\r\n"),
        ("application/rss+xml", "<rss><channel><item><link>{}</link></item></channel></rss>"),
        ("application/atom+xml", '<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="{}"/></entry></feed>'),
    ],
)
def test_text_and_feed_sitemaps(serve, crawl, content_type, template):
    site = serve({"/": "Home", "/alone": links("/gone")})
    site.routes["/robots.txt"] = Reply(f"Sitemap: {site.url}/list", type="text/plain")
    site.routes["/list"] = Reply(template.format(site.url + "/alone"), type=content_type)
    assert crawl(site.url).verdicts(site.url)["/gone"] == "broken/not_found"


def test_an_asset_that_gives_a_page_is_broken(serve, crawl):
    markup = '<img src="/a.png"><script src="/a.js"></script><img src="/b.gif"><img src="/about">' + links("/about")
    mislabelled = Reply(b"GIF89a", type="text/html")
    site = serve({"/": markup + TEXT, "/a.png": "Oops", "/a.js": "Oops", "/b.gif": mislabelled, "/about": "Us"})
    assert crawl(site.url).verdicts(site.url) == {
        "/a.png": "broken/wrong_type",
        "/a.js": "broken/wrong_type",
        "/b.gif": "ok",
        "/about": "ok",
    }


def test_a_page_that_only_refreshes_is_a_redirect(serve, crawl):
    site = serve(
        {
            "/": links("/old", "/slow", "/dead", "/live"),
            "/old": refresh("/new"),
            "/slow": refresh("/new", 5),
            "/dead": refresh("/gone"),
            "/new": "New",
            "/live": refresh("/new", 300),
        }
    )
    for _ in range(2):
        outcome = crawl(site.url)
        verdicts = outcome.verdicts(site.url)
        assert [verdicts[path] for path in ("/old", "/slow", "/dead", "/live")] == [
            "redirect/permanent",
            "redirect/temporary",
            "broken/not_found",
            "ok",
        ]
        assert outcome.pages(site.url)["/new"]["depth"] == "1"


def test_one_script_does_not_hide_soft_404s(serve, crawl):
    site = serve({"/*": page("<h1>Nursery</h1>", TEXT, links("/gone/"), SCRIPT)})
    assert crawl(site.url).verdicts(site.url)["/gone/"] == "broken/soft_404"


def test_a_short_page_and_an_empty_list_are_sound(serve, crawl):
    site = serve(
        {
            "/": TEXT + links("/short", "/tag/moss", "/tag/fern"),
            "/short": '<h1>Closed on Mondays</h1><script src="/a.js"></script>',
            "/a.js": Reply("", type="text/javascript"),
            "/tag/*": "<h1>Plants</h1><p>No matching items",
        }
    )
    assert {row["check"] for row in crawl(site.url).rows("problems")} <= {"duplicate_title", "duplicate_page"}


def test_redirects_that_lead_nowhere_home_or_to_a_login(serve, crawl):
    site = serve(
        {
            "/": links("/lost", "/pots/blue", "/home", "/orders", "/login"),
            "/lost": Reply(status=302),
            "/pots/blue": redirect("/"),
            "/home": redirect("/"),
            "/orders": redirect("/login?next=/orders", 302),
            "/login*": '<input type="password">',
        }
    )
    assert crawl(site.url).verdicts(site.url) == {
        "/lost": "broken/bad_redirect",
        "/pots/blue": "unverified/home_page",
        "/home": "redirect/permanent",
        "/orders": "unverified/login",
        "/login": "ok",
    }


def test_other_sites_fail_a_run_only_if_a_visitor_would_meet_the_error(serve, other, crawl):
    expected = {
        "/400": "unverified/blocked",
        "/418": "unverified/blocked",
        "/410": "broken/not_found",
        "/code#L10": "unverified/scripted",
        "/plain#nope": "broken/missing_fragment",
        "/2019/paper.pdf": "unverified/home_page",
        "/tools/lookup": "unverified/parked",
        "/essay": "ok",
    }
    elsewhere = other(
        {
            "/": TEXT,
            **{f"/{status}": Reply(status=status) for status in (400, 418, 410)},
            "/code": TEXT + SCRIPT,
            "/plain": TEXT,
            "/2019/paper.pdf": redirect("/"),
            "/tools/lookup": page("<h1>This domain is for sale</h1>"),
            "/essay": page("<h1>Why this domain is for sale</h1>", TEXT),
        }
    )
    site = serve({"/": links(*(elsewhere.url + path for path in expected))})
    assert crawl(site.url).verdicts(elsewhere.url) == expected


def test_an_anchor_that_an_earlier_run_saw_is_certain(serve, other, crawl):
    elsewhere = other({"/guide": '<h2 id="soil">Soil</h2>' + TEXT + SCRIPT})
    site = serve({"/": links(elsewhere.url + "/guide#soil")})
    assert crawl(site.url).verdicts(elsewhere.url) == {"/guide#soil": "ok"}
    elsewhere.routes["/guide"] = TEXT + SCRIPT
    for _ in range(2):
        assert crawl(site.url).verdicts(elsewhere.url) == {"/guide#soil": "broken/missing_fragment"}


def test_share_buttons_and_example_addresses_get_no_request(serve, other, crawl, folder):
    elsewhere = other({})
    share = f"{elsewhere.url}/intent/tweet?url=https://nursery.test/"
    tutorial = f"http://localhost:{elsewhere.port}/"
    built = folder({"index.html": links(share, "https://api.example.com/v1", tutorial)})
    (built / "404.html").write_text('<link rel="canonical" href="https://nursery.test/404/">')
    outcome = crawl(built, base_url="https://nursery.test/")
    assert outcome.verdicts() == {
        share: "skipped/action",
        "https://api.example.com/v1": "skipped/example",
        tutorial: "skipped/example",
    }
    assert (outcome.status, elsewhere.paths) == (0, [])


def test_a_wiki_whose_home_page_names_the_root_and_that_has_a_random_page(serve, crawl):
    red_link = '<a class="wikilink2" rel="nofollow" href="/wiki?id=fair">Fair</a>'
    site = serve(
        {
            "/": redirect("/wiki?id=start", 302),
            "/wiki?id=start": '<link rel="canonical" href="/">' + red_link + links("/random", "/all"),
            "/wiki?id=fair": page("This page does not exist yet", title="Fair"),
            "/random": redirect("/lonely", 302),
            "/all": page('<meta name="robots" content="noindex,nofollow">', links("/lonely"), title="All"),
            "/lonely": page(TEXT, title="Lonely"),
        }
    )
    found = {(row["check"], row["url"].removeprefix(site.url)) for row in crawl(site.url).rows("problems")}
    assert found == {("red_link", "/wiki?id=fair"), ("orphan", "/lonely")}


def test_the_pages_of_one_list_may_share_a_title(serve, crawl):
    lists = {f"/shop?page={number}": page(f"Pots {'x' * number}", title="Shop") for number in (1, 2, 3)}
    assert crawl(serve({"/": links(*lists), **lists}).url).problems("duplicate_title") == []
