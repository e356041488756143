"""The output folder: others' files stay as they are, and linkspider's own stale ones go."""

import json
import os
import shutil

import pytest
from refusals import assert_refused
from webserver import links, redirect

import linkspider
from linkspider import OutputError
from linkspider.job.manifest import MANIFEST

CSV = {"pages.csv", "links.csv", "problems.csv", "fixes.csv"}
ALWAYS = {"summary.json", "crawl.sqlite"}
SITEMAP = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
    "<url><loc>https://example.com/</loc></url>\n</urlset>\n"
)


@linkspider.report("notes")
def notes(results, folder):
    (folder / "notes.txt").write_text(f"Run {results.history.runs}")


@pytest.fixture
def site(serve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return serve({"/": links("/gone")})


def names(out):
    return {path.name for path in out.iterdir() if not path.name.startswith(".")}


@pytest.mark.parametrize(
    ("name", "content"),
    [("report.html", "<!doctype html>\n<title>Mine</title>"), ("summary.json", "{}"), ("sitemap.xml", SITEMAP)],
)
def test_a_crawl_refuses_to_replace_a_users_file_before_any_request(site, crawl, folder, name, content):
    out = folder({name: content}, name="out")
    assert_refused(crawl(site.url, reports="html,sitemap"), name)
    assert (site.log, names(out), (out / name).read_text()) == ([], {name}, content)


def test_later_writes_and_plugin_reports_replace_no_file_of_the_users(site, cli, folder):
    out = folder({"report.html": "Mine", "notes.txt": "Mine", ".staging/a": "Mine"}, name="out")
    result = linkspider.crawl(site.url, out=out, reports="csv")
    assert_refused(cli("report", out, "--reports", "junit,html"), "report.html")
    with pytest.raises(OutputError, match=r"notes\.txt"):
        result.write(notes)
    assert names(out) == CSV | ALWAYS | {"report.html", "notes.txt"}
    assert {(out / name).read_text() for name in ("report.html", "notes.txt", ".staging/a")} == {"Mine"}


@pytest.mark.parametrize("name", ["fixes.csv", "report.html", "sitemap.xml", "notes.txt", "summary.json"])
def test_an_edited_report_is_kept_under_another_name(site, name):
    options = {"reports": "csv,html,sitemap,notes", "plugins": notes}
    path = linkspider.crawl(site.url, **options).out / name
    edits = [path.read_bytes() + b"My notes", b"Saved in another format"]
    for number, edit in enumerate(edits, 1):
        path.write_bytes(edit)
        result = linkspider.crawl(site.url, **options)
        notice = f"{name} seems to have been edited, and is kept as {path.stem}.edited-{number}{path.suffix}."
        assert result.notices == json.loads((result.out / "summary.json").read_text())["notices"] == [notice]
    assert linkspider.crawl(site.url, **options).notices == []
    assert [kept.read_bytes() for kept in sorted(path.parent.glob("*.edited-*"))] == edits


def test_an_edited_report_outlasts_runs_that_do_not_write_it(site):
    fixes = linkspider.crawl(site.url).out / "fixes.csv"
    fixes.write_text("file;notes")
    linkspider.crawl(site.url, reports="none")
    assert fixes.read_text() == "file;notes"
    linkspider.crawl(site.url)
    assert fixes.with_name("fixes.edited-1.csv").read_text() == "file;notes"


@pytest.mark.parametrize("is_older_manifest", [False, True])
def test_an_edit_far_into_a_large_report_is_seen(site, is_older_manifest):
    large = linkspider.report("large")(lambda _, folder: (folder / "large.txt").write_text("a" * 3_000_000))
    result = linkspider.crawl(site.url)
    (path,) = result.write(large)
    os.utime(path, (0, 0))  # as a copy of the folder may have it
    result.write(large)
    assert result.notices == []

    manifest = result.out / MANIFEST
    if is_older_manifest:
        entries = json.loads(manifest.read_text())
        manifest.write_text(json.dumps([{key: entry[key] for key in ("name", "fingerprint")} for entry in entries]))
    path.write_text("a" * 2_999_999 + "b")
    os.utime(path, (manifest.stat().st_mtime + 60,) * 2)
    result.write(large)
    assert path.with_name("large.edited-1.txt").read_text().endswith("b")


def test_a_sitemap_is_not_removed(site):
    sitemap = linkspider.crawl(site.url, reports="sitemap").out / "sitemap.xml"
    written = sitemap.read_text()
    linkspider.crawl(site.url)
    assert sitemap.read_text() == written


def test_rules_that_a_server_may_use_stay_as_they_are(site, cli, crawl, tmp_path):
    (tmp_path / "old.csv").write_text("/a,/\n")
    out = crawl(site.url, old="old.csv").out
    cli("report", out, "--reports", "redirects")
    files = ["_redirects", "redirects.nginx.conf", "redirects.apache.conf", "redirects.csv"]
    deployed = {name: (out / name).read_text() for name in files}
    site.routes["/a"] = redirect("/")
    for reports in ("csv", "redirects"):
        crawl(site.url, old="old.csv", reports=reports)
        assert {path.name: path.read_text() for path in out.glob("*redirects*")} == deployed

    (tmp_path / "old.csv").write_text("/a,/\n/b,/\n")
    assert "The new rules are in redirects.nginx.new.conf" in crawl(site.url, old="old.csv", reports="redirects").stderr
    assert {name: (out / name).read_text() for name in files} == deployed
    assert (out / "_redirects.new").read_text().splitlines()[1:] == ["/b / 301"]


def test_a_file_without_rules_gets_the_first_ones(site, tmp_path):
    for listed in ("/\n", "/a,/\n"):
        (tmp_path / "old.csv").write_text(listed)
        out = linkspider.crawl(site.url, old="old.csv", reports="redirects").out
    assert list(out.glob("*.new*")) == []
    assert (out / "_redirects").read_text().splitlines()[1:] == ["/a / 301"]


def test_reports_add_to_a_crawls_files_and_the_next_crawl_removes_them(site, cli, folder):
    out = folder({"mine.txt": "Mine"}, name="out")
    linkspider.crawl(site.url, out=out, reports="csv,junit").write(notes)
    cli("report", out, "--reports", "xlsx")
    assert names(out) == CSV | ALWAYS | {"mine.txt", "junit.xml", "notes.txt", "crawl.xlsx"}

    linkspider.crawl(site.url, out=out, reports="csv")
    assert names(out) == CSV | ALWAYS | {"mine.txt"}


def test_a_folder_without_a_manifest_goes_on_working(site, tmp_path):
    """A copy can lose it, since it is hidden."""
    first = linkspider.crawl(site.url, plugins=notes, reports="notes", out="first")
    first.write("all")
    site.routes["/"] = links("/other", "/gone")
    site.routes["/other"] = "Another page"
    for copy in ("again", "fewer"):
        shutil.copytree("first", copy, ignore=shutil.ignore_patterns(MANIFEST), copy_function=shutil.copyfile)

    again = linkspider.crawl(site.url, plugins=notes, reports="all", out="again")
    assert (again.errors, (again.out / "notes.txt").read_text()) == ([], "Run 2")
    assert "/other" in (again.out / "sitemap.xml").read_text()

    fewer = linkspider.crawl(site.url, reports="csv", out="fewer")
    assert names(first.out) - names(fewer.out) == {"notes.txt"}  # nothing shows that the others are unedited


def test_an_edit_is_kept_without_a_manifest_too(site):
    out = linkspider.crawl(site.url).out
    (out / MANIFEST).unlink()
    with (out / "fixes.csv").open("a") as fixes:
        fixes.write("My notes")
    linkspider.crawl(site.url)
    assert [path.read_text()[-8:] for path in out.glob("*.edited-*")] == ["My notes"]


def test_a_cached_store_vouches_for_no_file_of_the_users(site, folder):
    first = linkspider.crawl(site.url, reports="all")
    out = folder({"junit.xml": "<testsuites/>", "sitemap.xml": SITEMAP}, name="cached")
    shutil.copy(first.out / "crawl.sqlite", out)
    with pytest.raises(OutputError, match=r"sitemap\.xml"):
        linkspider.crawl(site.url, out=out, reports="sitemap")
    assert linkspider.crawl(site.url, out=out).summary["run"] == 2
    assert [(out / name).read_text() for name in ("junit.xml", "sitemap.xml")] == ["<testsuites/>", SITEMAP]


def test_so_does_a_folder_of_reports_with_neither_manifest_nor_store(site, tmp_path):
    linkspider.crawl(site.url).write("sitemap", out="public")
    (tmp_path / "public" / MANIFEST).unlink()
    site.routes |= {"/": links("/other"), "/other": "Another page"}
    (sitemap,) = linkspider.crawl(site.url).write("sitemap", out="public")
    assert "/other" in sitemap.read_text()


def test_a_report_that_a_power_cut_left_empty_is_written_again(site):
    report = linkspider.crawl(site.url).out / "report.html"
    report.write_text("")
    linkspider.crawl(site.url)
    assert report.stat().st_size
