import os
import re
import sqlite3
import sys
import threading
from contextlib import closing

import pytest
from cli_runner import ROOT
from refusals import assert_refused
from webserver import Reply, links

import linkspider
from linkspider import Finding, PluginError

MODULE = """
import linkspider

def link(href):
    return href, "", "a"

@linkspider.extractor("lines", types="text/plain")
def lines(document):
    return [link(line) for line in document.text.split()]

@linkspider.check("Mine")
def mine(site):
    yield linkspider.Finding(site.starts[0].url, "noted", "note")

@linkspider.report("count")
def count(results, folder):
    (folder / "count.txt").write_text(str(len(results.findings)))
"""


@pytest.fixture
def site(serve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return serve({"/": links("/list.txt"), "/list.txt": Reply("/gone", type="text/plain")})


def assert_all_three_ran(done, site):
    assert done.verdicts(site.url) == {"/list.txt": "ok", "/gone": "broken/not_found"}
    assert [row["detail"] for row in done.problems("mine")] == ["noted"]
    assert (done.out / "count.txt").read_text() == str(len(done.rows("problems")))


@pytest.mark.parametrize("name", ["own", "own.py"])
def test_as_a_module_or_a_file(site, crawl, tmp_path, name):
    (tmp_path / "own.py").write_text(MODULE)
    assert_all_three_ran(crawl(site.url, plugins=name), site)


def test_by_entry_point(site, crawl, folder):
    installed = {"own.py": MODULE, "own-1.dist-info/METADATA": "Name: own\nVersion: 1\n"}
    installed["own-1.dist-info/entry_points.txt"] = "[linkspider.plugins]\nown = own\n"
    path = os.pathsep.join([str(ROOT), str(folder(installed, name="packages"))])
    assert_all_three_ran(crawl(site.url, env={"PYTHONPATH": path}), site)
    folder({"own.py": "import absent"}, name="packages")
    done = crawl(site.url, env={"PYTHONPATH": path})
    assert (done.status, done.verdicts(site.url)) == (2, {"/list.txt": "ok"})
    assert "cannot load own: ModuleNotFoundError" in done.stderr


@pytest.mark.parametrize("name", ["near", "near.py", "near.py:lines", "kit/near.py"])
def test_named_in_the_library(site, folder, monkeypatch, name):
    uses_a_neighbour = "import helper\n" + MODULE.replace("document.text.split()", "helper.split(document.text)")
    folder({"near.py": uses_a_neighbour, "helper.py": "split = str.split"}, name=os.path.dirname(name))
    monkeypatch.setattr(sys, "path", list(sys.path))
    for module in ("near", "helper"):
        monkeypatch.delitem(sys.modules, module, raising=False)
    result = linkspider.crawl(site.url, plugins=name)
    assert (list(result.links["status"]), result.errors) == ([200, 404], [])


def test_as_objects(site):
    href, seen = "/extra", []

    @linkspider.extractor("extra")
    def extra(document):
        print("what it prints does no harm")
        yield href, "", "a"

    @linkspider.check("rare", default=False)
    def rare(site):
        yield Finding("x", "rare")

    own = [extra, rare, linkspider.report("seen")(lambda results, folder: seen.extend(results.checks))]
    assert f"{site.url}/extra" in set(linkspider.crawl(site.url, plugins=own).links["target"])
    assert "broken" in seen and "rare" not in seen
    assert list(linkspider.crawl(site.url, plugins=own, checks="rare", fresh=True, out="b").problems["check"]) == [
        "rare"
    ]


def test_one_that_fails_is_named_and_the_rest_survives(site):
    def half_written(results, folder):
        (folder / "half.txt").write_text("half")
        raise KeyError("x")

    own = [
        linkspider.extractor("bad_links")(lambda document: ["no tuple"]),
        linkspider.check("bad_check")(lambda site: 1 / 0),
        linkspider.report("bad_report")(half_written),
    ]
    result = linkspider.crawl(site.url, plugins=own)
    told = " ".join([*result.errors, *result.problems["detail"]])
    assert all(f"{name} failed" in told for name in ("bad_links", "bad_check", "bad_report"))
    assert not result.ok
    assert list(result.links["verdict"]) == ["ok"]
    assert (result.out / "links.csv").exists() and not (result.out / "half.txt").exists()


def test_one_that_cannot_be_loaded_is_refused_before_any_request(site, folder):
    folder({"typo.py": "def (", "empty.py": "", "quits.py": "raise SystemExit(3)"}, name="")
    folder({"bare.py": "import linkspider\n@linkspider.check\ndef mine(site): ..."}, name="")
    lock = threading.Lock()
    for source, message in [
        ("typo.py", "typo.py: SyntaxError"),
        ("empty.py", "holds none"),
        ("quits.py", "quits.py: SystemExit"),
        ("bare.py", "needs a name"),
        ("absent", "No module named"),
        (print, "no extractor, check or report"),
        (linkspider.extractor("locked")(lambda document: [lock]), "cannot be sent"),
    ]:
        with pytest.raises(PluginError, match=message):
            linkspider.crawl(site.url, plugins=source)
    assert site.paths == []


def test_the_order_of_reports_means_nothing(site, crawl, tmp_path):
    (tmp_path / "own.py").write_text(MODULE)
    assert_all_three_ran(crawl(site.url, plugins="own.py", reports="json,csv,html"), site)


@pytest.mark.parametrize("media_type", ["application/xml", "application/octet-stream"])
def test_an_extractor_for_a_type_that_sitemaps_have_too(site, media_type):
    site.routes["/"] = links("/feed")
    site.routes["/feed"] = Reply("<rss><link>/gone</link></rss>", type=media_type)
    site.routes["/sitemap.xml"] = Reply(f"<urlset><url><loc>{site.url}/lone</loc></url></urlset>", type=media_type)
    site.routes["/lone"] = "Nothing links here"

    @linkspider.extractor("feed", types=media_type)
    def feed(document):
        return [(href, "", "a") for href in re.findall("<link>(.*?)</link>", document.text)]

    result = linkspider.crawl(site.url, plugins=feed)
    found = {(finding.check, finding.url.removeprefix(site.url)) for finding in result.findings}
    assert found >= {("broken", "/gone"), ("sitemap", "/lone")}


def test_a_stored_crawl_gets_the_plugins_of_the_configuration_file(site, crawl, cli, tmp_path):
    (tmp_path / "own.py").write_text(MODULE)
    (tmp_path / "linkspider.toml").write_text('plugins = ["own.py"]\n[headers]\nX-Key = "env:ONLY_FOR_THE_CRAWL"')
    crawled = crawl(site.url, env={"ONLY_FOR_THE_CRAWL": "key"})
    problems = crawled.rows("problems")
    (crawled.out / "problems.csv").unlink()
    reported = cli("report", "out")
    assert_all_three_ran(reported, site)
    assert (reported.status, reported.rows("problems")) == (1, problems)
    assert list(linkspider.load("out").problems["check"]) == [row["check"] for row in problems]
    assert cli("diff", "out", "out").status == 0
    (tmp_path / "linkspider.toml").rename("other.toml")
    assert cli("report", "out", "--config", "other.toml").rows("problems") == problems


@pytest.mark.parametrize("lists_its_checks", [True, False])
def test_a_check_that_a_stored_crawl_ran_is_never_dropped_in_silence(site, crawl, cli, tmp_path, lists_its_checks):
    # A crawl of release 0.1.0 has no list, and tells only of checks that found something.
    module = MODULE.replace("    yield", "    return\n    yield") if lists_its_checks else MODULE
    (tmp_path / "own.py").write_text(module)
    crawled = crawl(site.url, plugins="own.py")
    problems = crawled.rows("problems")
    if not lists_its_checks:
        with closing(sqlite3.connect(crawled.out / "crawl.sqlite")) as database, database:
            database.execute("DELETE FROM meta WHERE key = 'checks'")

    assert_refused(cli("report", "out"), "check mine")
    assert crawled.rows("problems") == problems
    compared = cli("diff", "out", "out")
    assert (compared.status, "check mine" in compared.stderr) == (2, True)
    loaded = linkspider.load("out", fail_on="never")
    assert (loaded.ok, "check mine" in loaded.errors[0]) == (False, True)
    assert cli("report", "out", "--checks", "default").status == 1


def test_code_that_only_a_stored_crawl_names_is_not_run(site, crawl, cli, tmp_path):
    (tmp_path / "own.py").write_text(MODULE)
    with closing(sqlite3.connect(crawl(site.url).out / "crawl.sqlite")) as database, database:
        named = "json_set(value, '$.options.plugins', json_array('own.py'))"
        database.execute(f"UPDATE meta SET value = {named} WHERE key = 'run'")
    reported = cli("report", "out")
    assert (reported.status, reported.problems("mine")) == (0, [])


def test_a_need_that_is_given_as_text_is_refused():
    with pytest.raises(PluginError, match="needs_text=True"):
        linkspider.check("mine", needs=["text"])
