"""Orphans, and the sitemap as an inventory."""

import gzip

import pytest
from webserver import Reply, links, page, redirect

BASE = "https://site.test"


def sitemap(*urls, outer="urlset", inner="url"):
    entries = "".join(f"<{inner}><loc>{url}</loc></{inner}>" for url in urls)
    return f'<{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{outer}>'


def reasons(outcome, check, origin):
    rows = outcome.problems(check)
    found = {row["url"].removeprefix(origin): row["reason"] for row in rows}
    assert len(found) == len(rows)
    return found


def test_orphans_of_a_folder(crawl, folder):
    no_link_needed = ["robots.txt", "favicon.ico", "CNAME", "app.js.map", "app.js.gz", "_redirects", "LICENSE"]
    files = dict.fromkeys([*no_link_needed, "app.js", "sad.png", "unused.png", "old.png", "docs/index.html"], "x") | {
        "index.html": links("docs", "app.js"),
        "404.html": '<img src="sad.png">',
        "alias.html": '<meta http-equiv="refresh" content="0; url=/">',
        "lost page.html": links("deeper.html", "gone.html") + '<img src="old.png">',
        "deeper.html": "x",
        "sitemap.xml": sitemap(f"{BASE}/", f"{BASE}/docs/index.html", f"{BASE}/deeper.html"),
    }
    site = folder(files)
    outcome = crawl(site, base_url=BASE, offsite="skip")
    expected = {"/lost%20page.html": "page", "/deeper.html": "page", "/unused.png": "asset", "/old.png": "asset"}
    assert reasons(outcome, "orphan", BASE) == expected
    assert str(site / "lost page.html") in outcome.problems("orphan")[1]["detail"]
    assert reasons(outcome, "broken", BASE) == {"/gone.html": "not_found"}
    assert not outcome.problems("sitemap")
    alone = crawl(site, base_url=BASE, checks="sitemap", fresh=True)
    assert reasons(alone, "sitemap", BASE) == {"/deeper.html": "unlinked"}


@pytest.mark.parametrize(
    ("home", "options", "pages_read"),
    [
        ("x", {"depth": 3}, 1),
        ("x", {"max_children": 9}, 1),
        ("x", {"exclude": "lost"}, 1),
        ('<script src="a.js"></script>', {}, 2),  # lost.html is checked, but the script may link to it
    ],
)
def test_no_orphan_is_claimed_without_proof(crawl, folder, home, options, pages_read):
    outcome = crawl(folder({"index.html": home, "lost.html": "x", "lost.png": "x", "a.js": ""}), **options)
    assert not [row for row in outcome.problems("orphan") if "lost" in row["url"]]
    assert outcome.summary["pages"] == pages_read


@pytest.fixture
def site(serve):
    linked = ("/listed", "/unlisted", "/listed?sort=up", "/hidden", "/dead-link", "/moved-link", "/index.html")
    routes = {path: page(f"This is {path}", title=path) for path in (*linked[:3], "/beyond", "/new")}
    routes["/"] = routes["/index.html"] = page(links(*linked, "/new"))
    routes["/hidden"] = page('<meta name="robots" content="noindex">Hidden')
    routes["/alone"] = page(links("/beyond"))
    routes["/moved"] = routes["/moved-link"] = redirect("/new")
    server = serve(routes)
    paths = ("/", "/listed", "/alone", "/Listed", "/moved", "/dead-link", "/moved-link")
    server.listing = sitemap(*(server.url + path for path in paths))
    return server


def test_sitemap_against_the_site(site, crawl):
    index = sitemap(f"{site.url}/part.xml.gz", outer="sitemapindex", inner="sitemap")
    site.routes["/robots.txt"] = Reply(f"Sitemap: {site.url}/maps.xml", type="text/plain")
    site.routes["/maps.xml"] = Reply(index, type="application/xml")
    site.routes["/part.xml.gz"] = Reply(gzip.compress(site.listing.encode()), type="application/gzip")
    outcome = crawl(site.url)
    expected = {"/alone": "unlinked", "/unlisted": "unlisted", "/Listed": "dead", "/moved": "redirect"}
    assert reasons(outcome, "sitemap", site.url) == expected
    assert {row["suggestion"].removeprefix(site.url) for row in outcome.problems("sitemap")} == {"", "/listed", "/new"}
    assert reasons(outcome, "orphan", site.url) == {"/beyond": "page"}
    (broken,) = outcome.problems("broken")
    assert broken["url"].endswith("/dead-link") and "/part.xml.gz" in broken["advice"]


@pytest.mark.parametrize(("api", "is_read"), [("/index.php?rest_route=/", True), ("/wp-json/", False)])
def test_the_sitemap_of_wordpress_with_plain_permalinks(serve, crawl, api, is_read):
    routes = {"/": f'<link rel="https://api.w.org/" href="{api}">Home', api: "API", "/?p=2": page("Lost", title="B")}
    server = serve(routes)
    routes["/?sitemap=index"] = Reply(f"<urlset><url><loc>{server.url}/?p=2</loc></url></urlset>", type="text/xml")
    unlinked = [row["url"] for row in crawl(server.url).problems("sitemap") if row["reason"] == "unlinked"]
    assert unlinked == [f"{server.url}/?p=2"] * is_read
    assert ("/?sitemap=index" in server.paths) == is_read


def test_a_login_form_behind_an_orphans_link_is_no_orphan(site, crawl):
    site.routes["/sitemap.xml"] = Reply(site.listing, type="application/xml")
    site.routes["/alone"], site.routes["/admin"] = page(links("/beyond", "/admin")), redirect("/login?next=/admin", 302)
    site.routes["/login?next=/admin"] = page('<form><input type="password"></form>', title="Log in")
    assert reasons(crawl(site.url), "orphan", site.url) == {"/beyond": "page"}


def test_sitemap_as_the_start(site, crawl):
    site.routes["/sitemap.xml"] = Reply(site.listing, type="application/xml")
    outcome = crawl(f"{site.url}/sitemap.xml")
    assert reasons(outcome, "sitemap", site.url) == {"/alone": "unlinked", "/sitemap.xml": "unlisted"}
    assert outcome.problems("sitemap")[-1]["detail"].endswith("2 URLs: /unlisted, /beyond")
    assert set(reasons(outcome, "broken", site.url)) == {"/Listed", "/dead-link"}


@pytest.mark.parametrize("answer", [Reply(status=404), page("The home page, for any URL")])
def test_silent_without_a_sitemap(site, crawl, answer):
    site.routes["/sitemap.xml"] = answer
    outcome = crawl(site.url)
    assert "/sitemap.xml" in site.paths
    assert not outcome.problems("sitemap") + outcome.problems("extractor")


def test_a_sitemap_that_breaks_off(site, crawl):
    site.routes["/sitemap.xml"] = Reply(site.listing.partition("/Listed")[0], type="application/xml")
    outcome = crawl(site.url)
    assert reasons(outcome, "sitemap", site.url) == {"/alone": "unlinked"}
    assert reasons(outcome, "extractor", site.url) == {"/sitemap.xml": "sitemap"}


def test_a_missing_part_of_a_sitemap(site, crawl):
    index = sitemap(f"{site.url}/a.xml", f"{site.url}/b.xml", outer="sitemapindex", inner="sitemap")
    site.routes["/sitemap.xml"] = Reply(index, type="application/xml")
    site.routes["/a.xml"] = Reply(sitemap(f"{site.url}/"), type="application/xml")
    assert reasons(crawl(site.url), "sitemap", site.url) == {"/b.xml": "unreadable"}


def test_an_unlinked_list_is_one_orphan_however_many_pages_it_has(serve, crawl):
    routes = {"/": "Home", "/ann/": page("By Ann", links("/ann/page/2/")), "/ann/page/2/": page(links("/essay"))}
    site = serve(routes | {"/essay": "An essay"})
    site.routes["/sitemap.xml"] = Reply(sitemap(site.url + "/", site.url + "/ann/"), type="application/xml")
    outcome = crawl(site.url)
    rows = outcome.problems("orphan") + outcome.problems("sitemap")
    assert [row["url"] for row in rows if row["reason"] != "unlisted"] == [site.url + "/essay", site.url + "/ann/"]
