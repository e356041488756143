"""Pages that visitors could read, and that are now locked or blank, fail the run."""

import pytest
from webserver import Reply, links, page, redirect

NAMES = [f"{first}{second}" for first in "bcdfgh" for second in ("ar", "en", "il", "ot", "um")]
LOGIN = page('<h1>Log in</h1><input type="password">', title="Log in")
CLOSINGS = {
    "401": (Reply(status=401), "needs a login"),
    "redirect": (lambda seen: redirect(f"/login?next={seen.path}", 302), "needs a login"),
    "no body": (Reply(""), "is now blank"),
    "no type": (Reply("", type=None), "is now blank"),
    "only a head": (page("<body></body>"), "is now blank"),
    "notice": (page("<h1>Members only</h1>"), "the same page as others"),
}


@pytest.fixture
def site(serve):
    pages = {
        f"/{'shop' if name.endswith('ar') else 'docs'}/{name}": page(f"About {name}", title=name) for name in NAMES
    }
    return serve({"/": links(*pages), "/login?*": LOGIN, **pages})


def close(site, folder, reply):
    paths = [path for path in site.routes if path.startswith(folder)]
    site.routes |= dict.fromkeys(paths, reply)
    return sorted(site.url + path for path in paths)


@pytest.mark.parametrize("how", CLOSINGS)
def test_a_closed_section_fails_each_run_until_it_is_open_again(site, crawl, how):
    reply, detail = CLOSINGS[how]
    assert crawl(site.url).status == 0
    routes = dict(site.routes)
    closed = close(site, "/shop/", reply)
    for state in ("new", "still"):
        outcome = crawl(site.url)
        rows = outcome.problems("closed")
        assert (outcome.status, [row["url"] for row in rows]) == (1, closed)
        assert all(detail in row["detail"] and row["state"] == state for row in rows)
        assert not outcome.problems("unverified")
    site.routes = routes
    outcome = crawl(site.url)
    assert (outcome.status, {row["state"] for row in outcome.problems("closed")}) == (0, {"fixed"})


@pytest.mark.parametrize("how", ["401", "redirect"])
def test_a_site_that_has_locked_all_but_its_home_page_is_not_green(site, crawl, cli, tmp_path, how):
    crawl(site.url)
    close(site, ("/shop/", "/docs/"), CLOSINGS[how][0])
    outcome = crawl(site.url)
    assert (outcome.status, len(outcome.problems("closed"))) == (1, 30)
    assert "failed" in cli("overview", outcome.out, "--out", tmp_path / "overview").stdout
    assert cli("report", outcome.out).status == 1


def test_to_accept_one_section_does_not_accept_the_next(site, crawl, cli):
    crawl(site.url)
    close(site, "/shop/", Reply(status=401))
    assert cli("ignore", "--from", crawl(site.url).out, "--reason", "for members now").status == 0
    assert crawl(site.url).status == 0
    close(site, "/docs/", Reply(status=401))
    assert crawl(site.url).summary["failing"] == 24


def test_what_was_never_public_or_still_shows_something_is_not_closed(serve, crawl):
    site = serve({"/": links(*"abcd"), "/a": Reply(status=401), "/b": page(), "/c": "Words", "/d": "Others"})
    crawl(site.url)
    site.routes |= {"/c": '<img src="data:,">', "/d": '<div id="app"></div><script>start()</script>'}
    outcome = crawl(site.url)
    assert (outcome.status, outcome.problems("closed")) == (0, [])
