"""Which group of robots.txt is ours, and a robots.txt that fails."""

import pytest
from refusals import assert_refused
from webserver import Reply, links, page


@pytest.mark.parametrize(
    ("line", "is_ours"),
    [
        ("User-agent: Link", False),
        ("User-agent: linkspider-pro", False),
        ("user agent : LinkSpider/1.0 # us", True),
    ],
)
def test_group_goes_by_the_whole_product_token(serve, crawl, line, is_ours):
    rules = Reply(f"{line}\rDisallow: /a\r\rUser-agent: *# all\rDisallow: /b\r", type="text/plain")
    site = serve({"/": links("/a", "/b"), "/a": "A", "/b": "B", "/robots.txt": rules})
    refused, allowed = ("/a", "/b") if is_ours else ("/b", "/a")
    assert crawl(site.url).verdicts(site.url) == {refused: "skipped/robots", allowed: "ok"}


def test_a_server_error_keeps_a_first_crawl_out(serve, crawl):
    site = serve({"/": links("/a"), "/a": "A", "/robots.txt": Reply(status=503)})
    assert_refused(crawl(site.url), "inconclusive: ", "robots.txt answers 503")
    assert set(site.paths) == {"/robots.txt"}
    assert crawl(site.url, robots=False).status == 0


def test_a_server_error_on_one_of_several_hosts_does_not_pass(serve, crawl):
    well, down = serve({"/": "Well"}), serve({"/*": Reply(status=500)})
    outcome = crawl(well.url, down.url)
    assert (outcome.status, [row["url"] for row in outcome.problems("robots")]) == (1, [f"{down.url}/robots.txt"])


def test_a_server_error_leaves_the_last_copy_in_force(serve, crawl, cli):
    rules = Reply("User-agent: *\nDisallow: /b", type="text/plain")
    site = serve({"/": links("/a", "/b"), "/a": "A", "/b": "B", "/robots.txt": rules})
    crawl(site.url)
    site.routes["/robots.txt"] = Reply(status=503)
    for _ in range(2):
        outcome = crawl(site.url)
        assert outcome.verdicts(site.url) == {"/a": "ok", "/b": "skipped/robots"}
    (row,) = outcome.problems("robots")
    assert (row["url"], row["severity"], outcome.status) == (f"{site.url}/robots.txt", "warning", 0)
    assert "503" in row["detail"]
    assert cli("report", outcome.out).problems("robots") == [row]

    site.log.clear()
    site.routes["/robots.txt"] = lambda seen: Reply(status=503 if site.paths.count(seen.path) == 1 else 404)
    assert [row["state"] for row in crawl(site.url).problems("robots")] == ["fixed"]


def test_a_robots_header_counts_only_for_search_engines(serve, crawl):
    headers = {
        "GPTBot: noindex": "true",
        "GPTBot: nofollow, noindex": "true",
        "max-image-preview: none": "true",
        "max-snippet:-1, noindex": "false",
        "unavailable_after: Friday, 25-Jun-38 15:00:00 GMT, noindex": "false",
        "googlebot: noindex": "false",
        "GPTBot: noarchive\r\nX-Robots-Tag: none": "false",
    }
    pages = {
        f"/{number}": page("Words", title=value[:20], headers={"X-Robots-Tag": value})
        for number, value in enumerate(headers)
    }
    site = serve({"/": links(*pages), **pages})
    rows = crawl(site.url).pages(site.url)
    assert [rows[path]["indexable"].lower() for path in pages] == list(headers.values())
