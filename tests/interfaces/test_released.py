"""The examples and documented programs of earlier releases. Their copies in tests/released are never edited."""

import sqlite3
import sys
from contextlib import closing
from importlib import import_module

import pytest
from cli_runner import ROOT, run
from webserver import links

import linkspider

RELEASED = ROOT / "tests/released"
LAST = RELEASED / "0.2.0"

# The changelog's step for the plug-ins of 0.1.0.
NEW_IMPORTS = {
    "from linkspider.site import Site": "from linkspider import Site",
    "from linkspider.reports import Results": "from linkspider import Analysis as Results",
}

# What the docs of 0.2.0 say that each object has.
MEMBERS = {
    "package": "crawl load check extractor report Finding Result LinkspiderError OptionError StartError OutageError"
    " LoginError OutputError StoreError PluginError",
    "result": "ok pages links problems migration summary hierarchy findings site fixed trend errors notices out write",
    "site": "pages html_pages starts page links anchors file_of text",
    "page": "url verdict depth parent title internal orphan inlinks final section children",
    "link": "source target page verdict text tag position",
    "finding": "url detail severity sources suggestion advice reason cause members internal",
    "analysis": "site options findings failing fixed",
    "PageItem": "url status error location content_type title size seconds",
    "LinkItem": "source target verdict reason status text tag rel position",
}


@pytest.fixture
def site(serve):
    deep = {f"/{number}": links(f"/{min(number + 1, 4)}") for number in range(1, 5)}
    home = links("/1", "/gone", "javascript:show('x.html')", "https://staging.example.test/")
    return serve({"/": home, "/x.html": "X", **deep})


def assert_check_and_report_ran(done):
    assert [row["detail"] for row in done.problems("deep_page")] == ["4 clicks from the start"]
    assert (done.out / "hosts.txt").read_text() == "1\tstaging.example.test\n"
    assert done.summary["errors"] == []


def test_the_plugins_of_the_last_release(site, crawl):
    names = ("deep_pages", "outside_hosts", "javascript_links", "house_rules")
    done = crawl(site.url, offsite="skip", plugins=",".join(str(LAST / f"{name}.py") for name in names))
    assert_check_and_report_ran(done)
    assert done.verdicts(site.url)["/navigation/x.html"] == "broken/not_found"
    assert [(row["severity"], row["pages"]) for row in done.problems("staging_link")] == [("error", "1")]


def test_the_plugins_of_the_first_release_need_only_new_imports(site, crawl, tmp_path):
    for plugin in (RELEASED / "0.1.0").glob("*.py"):
        text = plugin.read_text()
        for old, new in NEW_IMPORTS.items():
            text = text.replace(old, new)
        (tmp_path / plugin.name).write_text(text)
    assert_check_and_report_ran(crawl(site.url, offsite="skip", plugins="deep_pages.py,outside_hosts.py"))


def test_the_librarys_first_program_and_the_query(serve, tmp_path):
    site = serve({"/": links("/gone")})
    program = (LAST / "first_crawl.py").read_text().replace("example.com", site.url)
    done = run([sys.executable, "-c", program], tmp_path / f"reports/127.0.0.1_{site.port}", tmp_path)
    assert f"{site.url}/gone    1" in done.stdout
    assert (done.out / "crawl.xlsx").exists()
    with closing(sqlite3.connect(done.out / "crawl.sqlite")) as store:
        assert store.execute((LAST / "not_found.sql").read_text()).fetchall() == [(f"{site.url}/", "link to /gone")]


def test_the_script_for_a_folder(folder, tmp_path):
    root = folder({"index.html": links("Gone.html"), "Old.html": "Old"})
    done = run([sys.executable, LAST / "check_jdk_docs.py", root], tmp_path / "reports/jdk", tmp_path)
    assert done.stdout.splitlines()[:-1] == ["broken /Gone.html (on 1 of 2 pages)", "orphan /Old.html"]


def test_the_function_that_gives_a_files_url(folder, serve, crawl, tmp_path):
    site = serve({"/": "Home", "/view?page=a": "A"})
    folder({"a.md": "", "a.txt": ""}, "content")
    (tmp_path / "mapping.py").write_text((LAST / "mapping.py").read_text().replace("https://example.com", site.url))
    done = crawl(site.url, folders="content", file_url="mapping.py:url")
    assert [row["url"] for row in done.problems("orphan")] == [f"{site.url}/view?page=a"]


def test_pipelines_are_disabled_by_their_names(site, scrapy_crawl):
    names = '{"pipelines.hierarchy.HierarchyPipeline": null, "pipelines.reports.ReportsPipeline": null}'
    done = scrapy_crawl("-s", f"ITEM_PIPELINES={names}", start=site.url, offsite="skip")
    assert list(done.reports) == ["crawl.sqlite"]


def test_objects_have_their_documented_members_and_public_types(site, tmp_path):
    given = []
    result = linkspider.crawl(site.url, offsite="skip", out=tmp_path / "out")
    result.write(linkspider.report("keep")(lambda analysis, _: given.append(analysis)))
    items = import_module("linkspider.items")
    objects = {
        "package": linkspider,
        "result": result,
        "site": result.site,
        "page": result.hierarchy[0],
        "link": next(iter(result.site.links())),
        "finding": result.findings[0],
        "analysis": given[0],
        "PageItem": items.PageItem,
        "LinkItem": items.LinkItem,
    }
    for kind, names in MEMBERS.items():
        known = {*dir(objects[kind]), *getattr(objects[kind], "__dataclass_fields__", ())}
        assert [name for name in names.split() if name not in known and not hasattr(objects[kind], name)] == [], kind
    for kind in ("result", "site", "page", "link", "finding", "analysis"):
        assert isinstance(objects[kind], getattr(linkspider, kind.capitalize()))
