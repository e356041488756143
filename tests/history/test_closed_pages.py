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
    "redirect to a notice": (lambda seen: redirect(f"/members?from={seen.path}", 302), "the same page as others"),
}


@pytest.fixture
def site(serve):
    pages = {
        f"/{'shop' if name.endswith('ar') else 'docs'}/{name}": page(f"About {name}", title=name) for name in NAMES
    }
    return serve({"/": links(*pages), "/login?*": LOGIN, "/members?*": "Members only", **pages})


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
        assert not outcome.problems("unverified") and not outcome.summary["left_out"]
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


def test_a_new_theme_with_one_heading_for_all_pages_closes_none(serve, crawl):
    texts = {f"/{name}": " ".join(name + word for word in NAMES) for name in NAMES[:4]}
    site = serve({"/": links(*texts), **{path: page(text, title=path[1:]) for path, text in texts.items()}})
    crawl(site.url)
    site.routes |= {path: page("<h1>My garden</h1>", text, title="My garden") for path, text in texts.items()}
    assert crawl(site.url).status == 0


def test_a_notice_with_an_id_for_each_request_closes_its_pages(site, crawl):
    crawl(site.url)
    closed = close(site, "/shop/", lambda seen: page(f"<h1>Members only</h1> Request {seen.path[::-1]}"))
    assert [row["url"] for row in crawl(site.url).problems("closed")] == closed


def test_a_night_with_errors_does_not_make_locked_pages_pass(serve, crawl):
    site = serve({"/": links("/a", "/b"), "/a": "Roses", "/b": "Ferns"})
    crawl(site.url)
    site.routes |= {"/a": Reply(status=401), "/b": Reply(status=404)}
    crawl(site.url)
    site.routes["/a"] = Reply(status=404)
    crawl(site.url)
    site.routes |= dict.fromkeys(["/a", "/b"], Reply(status=401))
    assert [row["url"] for row in crawl(site.url).problems("closed")] == [f"{site.url}/a", f"{site.url}/b"]


def test_pages_that_were_moved_merged_or_sold_out_are_not_closed(site, crawl):
    crawl(site.url)
    site.routes |= {"/all": "All in one", "/new/*": lambda seen: page(f"Now at {seen.path}")}
    close(site, ("/docs/b",), redirect("/all"))
    close(site, ("/docs/c",), redirect("/docs/hen", 302))
    close(site, ("/docs/d",), lambda seen: redirect(f"/new{seen.path}", 302))
    assert crawl(site.url).problems("closed") == []
