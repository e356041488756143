"""Windows' rules, imposed on Linux."""

import errno
import io
import ntpath
import os
import sqlite3
import ssl
import sys
import textwrap
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import certifi
import pytest
import trustme
from cli_runner import flags, run
from refusals import assert_refused
from webserver import Reply, links

import linkspider
from linkspider.cli.commands import fix
from linkspider.inputs.folders.repository import common_folder, given_root
from linkspider.inputs.starts import find_starts
from linkspider.options.options import Options
from linkspider.reports.text import terminal
from linkspider.util.authorities import ca_bundle, tls_context
from linkspider.util.paths import relative_if_possible
from linkspider.util.subprocesses import git_program


@pytest.fixture
def crawl(tmp_path):
    def start(url, **options):
        arguments = [sys.executable, "-m", "windows_rules", "crawl", url, *flags({"out": "out", **options})]
        return run(arguments, tmp_path / "out", tmp_path)

    return start


@pytest.fixture
def notebook(tmp_path):
    """Runs Python code, and returns the lines that it prints."""

    def execute(code):
        script = "import linkspider, windows_rules\nwindows_rules.impose()\n" + textwrap.dedent(code)
        return run([sys.executable, "-c", script], tmp_path / "out", tmp_path).stdout.splitlines()

    return execute


def test_a_report_that_is_open_is_named_before_any_request(serve, crawl):
    site = serve({"/": links("/gone")})
    first = crawl(site.url)
    reports = first.reports
    site.log.clear()
    with (first.out / "problems.csv").open():
        assert_refused(crawl(site.url), "problems.csv is open in another program")
    assert (site.log, first.reports, first.summary["exit_status"]) == ([], reports, 2)


@pytest.mark.parametrize("name", ["problems.csv", "junit.xml", "crawl.sqlite"], ids=["report", "stale report", "store"])
def test_a_file_that_is_opened_during_the_crawl_leaves_all_as_they_were(serve, crawl, name):
    site = serve({"/": links("/gone")})
    first = crawl(site.url, reports="csv,junit")
    reports = first.reports
    with ExitStack() as excel:
        site.routes["/"] = lambda seen: excel.enter_context((first.out / name).open()) and links("/other")
        assert_refused(crawl(site.url, reports="csv"), f"{name} is open in another program")
    assert {name: first.reports[name] for name in reports} == reports

    site.routes["/"] = links("/other")
    again = crawl(site.url, reports="csv")
    assert "Resuming" in again.stderr
    assert (again.verdicts(site.url), again.summary["run"]) == ({"/other": "broken/not_found"}, 2)


def test_results_in_a_notebook_hold_no_file(serve, notebook):
    site = serve({"/": Reply(links("/gone"), headers={"Last-Modified": "Sat, 01 Feb 2020 00:00:00 GMT"})})
    assert notebook(f"""
        first = linkspider.crawl("{site.url}", out="out")
        loaded = linkspider.load("out")
        second = linkspider.crawl("{site.url}", out="out")
        for result in first, loaded, second:
            print(result.summary["run"], "2020-02-01" in result.write("sitemap")[0].read_text())
    """) == ["1 True", "1 True", "2 True"]


def test_nor_does_an_error_that_the_notebook_keeps(serve, notebook):
    site = serve({"/": links("/gone")})
    assert notebook(f"""
        notes = linkspider.report("notes")(lambda results, folder: (folder / "notes.txt").write_text("Notes"))
        options = dict(out="out", plugins=notes, reports="notes")
        linkspider.crawl("{site.url}", **options)
        with open("out/notes.txt"):
            try:
                linkspider.crawl("{site.url}", **options)
            except linkspider.OutputError as error:
                print(kept := error)
        print(linkspider.crawl("{site.url}", **options).summary["run"])
    """) == ["out/notes.txt is open in another program, or protected: close it and run again", "2"]


def test_damaged_stores_are_closed_before_they_are_set_aside(serve, crawl):
    site = serve({"/": links("/gone")})
    out = crawl(site.url).out
    with closing(sqlite3.connect(out / "crawl.sqlite")) as database, database:
        database.execute("UPDATE meta SET value = '{' WHERE key = 'run'")
    (out / "unfinished.sqlite").write_bytes(b"text" * 99)
    outcome = crawl(site.url)
    assert outcome.status == 1
    assert "It is kept as crawl-1.sqlite" in outcome.stderr


def test_600_slow_hosts_stay_within_the_sockets_that_select_takes(serve, crawl):
    other = serve({"/*": Reply(type="text/plain", delay=0.5)})
    hosts = [f"http://host{number}.localhost:{other.port}/" for number in range(600)]
    assert crawl(serve({"/": links(*hosts)}).url).verdicts() == dict.fromkeys(hosts, "ok")


def test_out_on_a_network_drive(folder, tmp_path, monkeypatch):
    linkspider.crawl(folder({"index.html": "Home"}), out=tmp_path / "out")
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://server/share{path}")
    assert linkspider.load(tmp_path / "out").ok


def test_drive_letters(monkeypatch):
    path = SimpleNamespace(**vars(ntpath) | {"isdir": lambda path: True})
    for module in ("linkspider.util.paths", "linkspider.inputs.folders.repository"):
        monkeypatch.setattr(f"{module}.os", SimpleNamespace(path=path))
    assert relative_if_possible(r"C:\site\a.html", r"C:\work") == r"..\site\a.html"
    assert relative_if_possible(r"D:\site\a.html", r"C:\work") == r"D:\site\a.html"
    assert given_root(r"c:\site", r"C:\Site\guide") == r"c:\site"
    assert common_folder([r"C:\site\a", "C:/site/b"]) == r"C:\site"
    with pytest.raises(linkspider.OptionError, match="one drive"):
        common_folder([r"C:\site", r"D:\site"])


@pytest.mark.parametrize(("host", "name"), [("aux.example", "_aux.example"), ("console.example", "console.example")])
def test_no_output_folder_is_named_like_a_device(monkeypatch, host, name):
    monkeypatch.setattr("linkspider.util.paths.sys", SimpleNamespace(platform="win32"))
    assert find_starts(Options.from_user({"start": host})).name == name


@pytest.mark.parametrize("replaced", [False, True], ids=["usual", "SSL_CERT_FILE"])
def test_the_authorities_in_windows_store_are_trusted_too(tmp_path, monkeypatch, replaced):
    company, for_mail_only, own = (trustme.CA().cert_pem.bytes().decode() for _ in range(3))
    (tmp_path / "own.pem").write_text(own)
    company, for_mail_only, own = map(ssl.PEM_cert_to_DER_cert, [company, for_mail_only, own])
    store = [(company, "x509_asn", True), (for_mail_only, "x509_asn", {"1.3.6.1.5.5.7.3.4"})]
    for module in ("ssl", "linkspider.util.authorities"):
        monkeypatch.setattr(f"{module}.sys", SimpleNamespace(platform="win32", flags=sys.flags))
    monkeypatch.setattr(ssl, "enum_certificates", lambda name: store, raising=False)
    monkeypatch.setenv("SSL_CERT_FILE", certifi.where())
    if not replaced:
        monkeypatch.delenv("SSL_CERT_FILE")

    with ca_bundle(tmp_path / "own.pem") as bundle:
        for context in (ssl.create_default_context(cafile=bundle), tls_context(tmp_path / "own.pem")):
            trusted = context.get_ca_certs(binary_form=True)
            assert (company in trusted, for_mail_only in trusted, own in trusted) == (not replaced, False, True)
            assert len(trusted) > 50  # the public ones


def test_git_is_not_taken_from_the_folder_that_is_checked(folder, monkeypatch):
    installed = git_program()
    monkeypatch.chdir(folder({"git": "", "git.exe": ""}))
    monkeypatch.setenv("PATH", os.curdir, prepend=os.pathsep)  # as Windows searches
    assert git_program() == installed


def test_a_pipe_gets_utf_8(monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    screen = terminal.Terminal(pipe)
    monkeypatch.setattr(terminal, "sys", SimpleNamespace(platform="win32"))
    screen.show(["日本.md"])
    assert pipe.buffer.getvalue().decode() == "日本.md\n"


def test_a_patch_into_a_closed_pipe_is_no_error(monkeypatch, tmp_path):
    class ClosedPipe(io.FileIO):
        def write(self, content):
            raise OSError(errno.EINVAL, "Invalid argument")

    with ClosedPipe(tmp_path / "pipe", "w") as pipe:
        monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe))
        fix._print(b"a patch")
        assert os.path.samestat(os.fstat(pipe.fileno()), os.stat(os.devnull))  # or Python fails again as it exits


def test_a_file_on_another_drive_is_outside_the_current_folder(monkeypatch):
    monkeypatch.setattr(fix, "os", SimpleNamespace(path=ntpath, pardir="..", sep="\\"))
    assert [fix._is_outside(path) for path in (r"D:\docs\a.md", r"..\a.md", r"docs\a.md")] == [True, True, False]
