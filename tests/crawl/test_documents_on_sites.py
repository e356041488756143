"""Crawls of sites and folders that hold documents."""

import sys
import zlib

import pytest
from documents import encrypted_pdf, pdf, word
from webserver import Reply, links, page, redirect

PDF = "application/pdf"


def with_etag(body, kind, **headers):
    def reply(seen):
        is_known = seen.headers.get("if-none-match") == '"1"'
        return Reply(status=304) if is_known else Reply(body, type=kind, headers={"ETag": '"1"', **headers})

    return reply


def test_a_dead_link_is_named_with_its_page_and_is_fixed_with_the_file(serve, crawl):
    other = serve({"/theirs.pdf": Reply(pdf([("/their-gone", "Theirs")]), type=PDF)})
    leaflet = pdf([("/hours", "Hours")], [("/gone", "The form")], [("/gone", "The form")])
    routes = {
        "/": links("/leaflet", "/minutes.docx", f"{other.url}/theirs.pdf")
        + '<img src="/map.svg"><link rel="manifest" href="/manifest.json">',
        "/leaflet": redirect("/leaflet.pdf", 302),
        "/leaflet.pdf": with_etag(leaflet, PDF),
        "/minutes.docx": with_etag(word("/hours#gone", "Hours"), "application/octet-stream"),
        "/map.svg": Reply('<svg><image href="gone.png"/></svg>', type="image/svg+xml"),
        "/manifest.json": Reply('{"start_url": "/?app", "icons": [{"src": "icon.png"}]}', type="application/json"),
        "/?app": page("Welcome back", title="App"),
        "/hours": page("Nine to five", title="Hours"),
    }
    site = serve(routes)
    first = crawl(site.url)
    broken = {"/gone": "/leaflet.pdf", "/hours#gone": "/minutes.docx", "/gone.png": "/map.svg"}
    broken["/icon.png"] = "/manifest.json"
    found = {row["url"]: row["first_source"] for row in first.problems("broken")}
    assert found == {site.url + url: site.url + source for url, source in broken.items()}
    assert [row["position"] for row in first.rows("links") if row["text"] == "The form"] == ["page 2", "page 3"]
    [where] = [row["where"] for row in first.problems("broken") if row["url"] == f"{site.url}/gone"]
    assert where == '"The form" in /leaflet.pdf (page 2), and 1 other link to it'
    assert {url: row["section"] for url, row in first.pages(site.url).items() if row["section"]} == {
        "/": "1",
        "/hours": "1.1",
    }
    assert first.summary["pages"] == 2 and other.paths == ["/theirs.pdf"]

    routes["/minutes.docx"] = Reply(word("#bookmark", "Hours"), type="application/octet-stream")
    second = crawl(site.url)
    assert [seen.headers.get("if-none-match") for seen in site.log if seen.path == "/leaflet.pdf"] == [None, '"1"']
    states = {row["url"].removeprefix(site.url): row["state"] for row in second.problems("broken")}
    assert states == dict.fromkeys(broken, "still") | {"/hours#gone": "fixed"}


def test_an_unreadable_file_is_named_and_fails_nothing(serve, crawl):
    head = b"HTTP/1.1 200 OK\r\nContent-Type: application/pdf\r\nETag: x\r\nContent-Length: 999\r\n\r\n%PDF-"
    files = {
        "/locked.pdf": with_etag(encrypted_pdf(), PDF),
        "/damaged.pdf": with_etag("%PDF-1.4", PDF),
        "/huge.pdf": with_etag("%PDF-1.4", PDF, **{"Content-Length": 10**9}),
        "/cut.pdf": Reply(raw=head),
    }
    site = serve({"/": links(*files, "/huge.pdf#page=2"), **files})
    for _ in range(2):
        outcome = crawl(site.url, fail_on="warning")
        assert outcome.status == 0 and set(outcome.verdicts().values()) == {"ok"}
        causes = {row["url"].removeprefix(site.url): row["detail"] for row in outcome.problems("unread")}
        assert causes.keys() == files.keys() and outcome.summary["left_out"] == {"documents": 4}
        assert causes["/huge.pdf"] == "its links were not read: it is too large (more than 64 MiB)"
    downloads = sorted(seen.path for seen in site.log if seen.path in files and "if-none-match" not in seen.headers)
    assert downloads == sorted([*files, "/cut.pdf"])


def test_a_dead_link_that_nobody_can_click_is_a_warning(folder, crawl):
    def drawing(*hrefs):
        return "<svg>" + "".join(f'<a href="{href}">A</a>' for href in hrefs) + '<image href="hole.png"/></svg>'

    home = '<img src="image.svg"><img src="both.svg"><object data="both.svg"></object>' + links("shared")
    files = {"image.svg": drawing("inert", "index.html#inert", "shared"), "both.svg": drawing("clicked")}
    outcome = crawl(folder({"index.html": home} | files))
    assert {url: verdict for url, verdict in outcome.verdicts("http://folder.invalid").items() if verdict != "ok"} == {
        "/inert": "unverified/in_image",
        "/index.html#inert": "unverified/in_image",
        "/shared": "broken/not_found",
        "/clicked": "broken/not_found",
        "/hole.png": "broken/not_found",
    }
    assert len(outcome.problems("unverified")) == 2


def test_fix_leaves_a_document_as_it_is(folder, crawl, cli):
    files = {
        "index.html": links("a.pdf", "a.svg", "a.docx", "hours.html", "Hours.html"),
        "hours.html": "<title>Hours</title>Nine to five",
        "a.pdf": pdf([], [("Hours.html", "Hours")]),
        "a.svg": b'<svg><a href="Hours.html">Hours</a></svg>',
        "a.docx": word("Hours.html", "Hours"),
    }
    site = folder(files)
    outcome = crawl(site)
    named = [row["file"].rpartition("/")[2] for row in outcome.rows("fixes") if row["check"] == "broken"]
    assert sorted(named) == ["a.docx", "a.pdf", "a.svg", "index.html"]
    cli("fix", outcome.out, "--write", "--likely")
    assert 'href="Hours.html"' not in (site / "index.html").read_text()
    assert all((site / name).read_bytes() == files[name] for name in ("a.pdf", "a.svg", "a.docx"))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_pdf_that_unpacks_without_end_costs_only_itself(folder, crawl, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import linkspider.extractors.worker as worker\nworker.FILE_MEMORY_BYTES = 100 * 2**20"
    )
    packed = zlib.compress(b" " * 120 * 2**20, 1).decode("latin-1")
    bomb = pdf(
        [("gone", "A")], content=f"<< /Filter /FlateDecode /Length {len(packed)} >>\nstream\n{packed}\nendstream"
    )
    site = folder({"index.html": links("bomb.pdf", "b.pdf"), "bomb.pdf": bomb, "b.pdf": pdf([("index.html", "B")])})
    outcome = crawl(site, env={"PYTHONPATH": str(tmp_path)})
    assert outcome.status == 0 and [row["url"] for row in outcome.problems("unread")] == [
        "http://folder.invalid/bomb.pdf"
    ]
    assert "B" in [row["text"] for row in outcome.rows("links")]
