"""A repeat run is cheap, and says what a fresh one would."""

from zlib import crc32

import pytest
from webserver import Reply, links, page


def validating(pages, header="ETag", condition="if-none-match"):
    """Routes that answer 304 for what has not changed."""

    def reply(seen):
        if seen.path not in pages:
            return Reply(status=404)
        whole = pages[seen.path] if isinstance(pages[seen.path], Reply) else page(pages[seen.path])
        mark = crc32(whole.body.encode())
        version = f'"{mark}"' if header == "ETag" else f"Mon, 01 Jan 2024 00:{mark % 60:02}:{mark // 60 % 60:02} GMT"
        if seen.headers.get(condition) == version:
            return Reply(status=304, type=None, headers={"Content-Length": None})
        pages.setdefault("sent", []).append(seen.path)
        return Reply(whole.body, type=whole.type, headers={header: version})

    return {"/*": reply}


def tables(outcome):
    problems = [row for row in outcome.rows("problems") if row["state"] != "fixed" and row["check"] != "vanished"]
    return outcome.rows("pages"), outcome.rows("links"), [(row["check"], row["url"], row["detail"]) for row in problems]


@pytest.mark.parametrize("validator", [("ETag", "if-none-match"), ("Last-Modified", "if-modified-since")])
def test_only_changed_pages_are_sent_again(serve, crawl, tmp_path, validator):
    pages = {
        "/": links("/a#one", "/a#two", "/b") + '<link rel="stylesheet" href="/s.css">',
        "/a": '<p id="one">',
        "/b": links("/a#one", "/c", "/dead"),
        "/c": "leaves",
        "/s.css": Reply("p { background: url(/lost.png) }", type="text/css"),
    }
    site = serve(validating(pages, *validator))
    crawl(site.url)
    pages |= {"/a": '<p id="two">' + links("/new"), "/new": "arrives", "sent": []}
    del pages["/c"]
    repeat = crawl(site.url)
    assert sorted(pages["sent"]) == ["/a", "/new"]
    assert repeat.verdicts(site.url)["/a#one"] == "broken/missing_fragment"
    assert [row["url"].removeprefix(site.url) for row in repeat.problems("vanished")] == ["/a#one", "/c"]
    pages["sent"] = []
    assert tables(repeat) == tables(crawl(site.url, fresh=True))
    assert len(pages["sent"]) == 5


def test_apaches_etag_of_a_compressed_page(serve, crawl):
    statuses = []

    def apache(seen):
        statuses.append(304 if '"abc"' in seen.headers.get("if-none-match", "").split(", ") else 200)
        if statuses[-1] == 304:
            return Reply(status=304, type=None, headers={"ETag": '"abc"', "Content-Length": None})
        return page(links("/gone"), headers={"ETag": '"abc-gzip"'})

    site = serve({"/": apache})
    for _ in range(3):
        assert crawl(site.url).verdicts(site.url) == {"/gone": "broken/not_found"}
    assert statuses == [200, 304, 304]


@pytest.mark.parametrize(
    ("before", "after"),
    [({"depth": 0}, {}), ({}, {"scope": "origin"}), ({"scope": "origin"}, {}), ({}, {"checks": "all"})],
)
def test_other_options_give_what_a_fresh_run_does(serve, crawl, tmp_path, before, after):
    pages = {"/in/": links("a", "/out#x"), "/in/a": links("dead") + "link to a", "/out": links("/lost")}
    start = serve(validating(pages)).url + "/in/"
    crawl(start, **before)
    assert tables(crawl(start, **after)) == tables(crawl(start, out=tmp_path / "fresh", **after))


def test_urls_that_are_out_of_use_do_not_pile_up(serve, crawl):
    pages = {"/": links("/changing", "/same"), "/same": links("/same#lost")}
    site, sizes = serve(validating(pages)), []
    for night in range(5):
        pages["/changing"] = links(*(f"mailto:{night}-{number}-{'x' * 200}@example.test" for number in range(500)))
        outcome = crawl(site.url)
        sizes.append((outcome.out / "crawl.sqlite").stat().st_size)
        assert outcome.verdicts(site.url)["/same#lost"] == "broken/missing_fragment"
    assert max(sizes) < 2 * sizes[0]


def test_offsite_successes_are_trusted_for_a_time_but_not_for_a_new_anchor(serve, crawl):
    other = serve({"/ok": "fine", "/doc": "no anchor yet"}, host="127.0.0.2")
    targets = [other.url + path for path in ("/ok", "/doc", "/dead")]
    site = serve({"/": links(*targets)})
    crawl(site.url)
    other.log.clear()
    other.routes["/doc"] = '<p id="new">'
    site.routes["/"] = links(*targets, other.url + "/doc#new")
    trusting = crawl(site.url, trust_offsite="1d")
    assert sorted(other.paths) == ["/dead", "/doc"]
    assert trusting.verdicts(other.url) == {"/ok": "ok", "/doc": "ok", "/doc#new": "ok", "/dead": "broken/not_found"}
    del other.routes["/ok"]
    assert crawl(site.url, trust_offsite=0.01).verdicts(other.url)["/ok"] == "broken/not_found"
