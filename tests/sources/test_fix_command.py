"""`linkspider fix`."""

import json
import os
import re
import signal
import subprocess
import sys
from codecs import BOM_UTF8, BOM_UTF16_LE
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from cli_runner import command, environment
from webserver import links, redirect

from linkspider.checks.suggestions.moves import why_no_move

BASE = "https://docs.test/"


def test_links_keep_their_style_and_files_every_other_byte(folder, crawl, cli, tmp_path):
    def files(guide, cafe, anchor, dot, moved):
        page = (
            f'<a href="./{guide}.html#usage">é</a>\r\n<!-- <a href="Guide.html"> -->\r\n<a href=/{guide}.html>x</a>'
            f"<a href=\"{BASE}{guide}.html?a=1&amp;b=2\">x</a><a href='{cafe}.html'>x</a>\n"
            f'<a href="//docs.test/{guide}.html">x</a><a href="guide.html#{anchor}">x</a><a href="{moved}#usage">x</a>'
            f'<p style="background: url(&quot;{dot}.png&quot;)">Guide.html'
        )
        others = links("latin.html", "wide.html", "my%20dir/", "s.css", "guide.html", "café.html", "dot.png")
        return {
            "index.html": BOM_UTF8 + (others + page).encode(),
            "latin.html": b"<meta charset=iso-8859-1>\x81" + page.encode("latin-1"),
            "wide.html": BOM_UTF16_LE + page.encode("utf-16-le"),
            "my dir/index.html": f'\xff\xe2\x82<a href="../{guide}.html">x</a>'.encode("latin-1"),
            "s.css": f"p {{ background: url({dot}.png); content: 'Dot.png' }}".encode(),
            "guide.html": b"<p id=usage>",
            "café.html": b"",
            "dot.png": b"",
            "old/page.html": b'<meta http-equiv=refresh content="0; url=../guide.html"><script></script>',
        }

    before = files("Guide", "Café", "Usage", "Dot", "old/page.html")
    root, copy = folder(before), folder(before, "copy/site")
    (root / "index.html").chmod(0o750)
    crawl("site", base_url=BASE, reports="none")
    patch = subprocess.run(command("fix", "out"), cwd=tmp_path, env=environment(), capture_output=True, check=True)
    assert {name: (root / name).read_bytes() for name in before} == before

    done = cli("fix", "out", "--write")
    assert (done.status, done.stdout, done.stderr) == (0, "", "Changed 26 links in 5 files.\n")
    after = files("guide", "café", "usage", "dot", "guide.html")
    assert {name: (root / name).read_bytes() for name in after} == after
    assert os.name == "nt" or (root / "index.html").stat().st_mode & 0o777 == 0o750

    subprocess.run(["git", "apply", "--exclude=*wide*"], input=patch.stdout, cwd=copy.parent, check=True)
    assert [name for name in after if (copy / name).read_bytes() != after[name]] == ["wide.html"]


def test_a_file_that_has_changed_since_the_crawl_is_refused(folder, crawl, cli):
    root = folder({"index.html": links("A.html", "a.html"), "a.html": links("Index.html")})
    stamp = (root / "index.html").stat()
    crawl("site", reports="none")
    (root / "index.html").write_text(edited := links("A.html", "b.html"))
    os.utime(root / "index.html", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    (root / "a.html").touch()
    done = cli("fix", "out", "--write")
    assert (done.status, (root / "index.html").read_text()) == (1, edited)
    assert "index.html has changed since the crawl" in done.stderr
    assert 'href="Index.html"' not in (root / "a.html").read_text()


def test_the_sources_are_changed_and_never_the_build(folder, serve, crawl, cli):
    moves = {"/old": "/new_(1)", "/latest/a": "/2.1/a", "/table": "/longer-table"}
    other = serve({old: redirect(new, 301) for old, new in moves.items()} | dict.fromkeys(moves.values(), "x")).url

    def sources(install, anchor, logo, moved):
        return {
            "index.md": f"# Home\r\n[a](guide/{install}.md#a\\_b) [b](./guide/install.md#{anchor})\r\n"
            f"![c](img/{logo}.png) [d]({other}/latest/a) [e][] [f](guide/install.md)\r\n\r\n"
            f"[e]: {other}{moved} 'Title'",
            "guide/more.rst": f"More\n====\n\n`x <{other}{moved}#top>`_\n\n.. image:: ../img/{logo}.png\n\n"
            f"| {other}/table |\n",
            "guide/install.md": "# Install\n",
            "img/logo.png": "",
        }

    docs = folder(sources("Install", "A_B", "Logo", "/old"), "docs")
    build = {
        "index.html": '<title>Home</title><a href="guide/Install.md#a_b">a</a><a href="guide/install/#A_B">b</a>'
        f'<img alt=c src="img/Logo.png"><a href="{other}/latest/a">d</a><a href="{other}/old">e</a>'
        '<a href="guide/install/">f</a><nav><a href="guide/More/">More</a><a href="guide/more/">More</a></nav>',
        "guide/install/index.html": "<title>Install</title><p id=a_b>",
        "guide/more/index.html": f'<title>More</title><a href="{other}/old#top">x</a><img src="../../img/Logo.png">'
        f'<a href="{other}/table">{other}/table</a>',
        "img/logo.png": "",
    }
    site = folder(build)
    crawl("site", sources="docs", reports="none")
    done = cli("fix", "out", "--write")

    after = sources("install", "a_b", "logo", "/new_(1)")
    assert {name: (docs / name).read_bytes().decode() for name in after} == after
    assert {name: (site / name).read_text() for name in build} == build
    reasons = sorted(line.rpartition(": ")[2] for line in done.stderr.splitlines() if line.startswith("Left"))
    assert reasons == [
        "a table or a title would have to be redrawn",
        "from the theme or the configuration",
        "it follows the latest version",
    ]


@pytest.mark.skipif(os.name == "nt", reason="symbolic links need a privilege")
def test_a_file_with_two_urls_is_changed_only_where_that_harms_neither(folder, crawl, cli):
    page = '<a href="terms.html#merging">a</a><a href="Terms.html">b</a>'
    root = folder({
        "index.html": links("en/page.html", "da/page.html"),
        "en/page.html": page,
        "en/terms.html": "<p id=merging>en",
        "da/terms.html": "<p id=mergin>da",
    })  # fmt: skip
    (root / "da/page.html").symlink_to("../en/page.html")
    crawl("site", reports="none")
    assert "another page" in cli("fix", "out", "--write", "--likely").stderr
    assert (root / "da/page.html").is_symlink()
    assert (root / "en/page.html").read_text() == page.replace("Terms", "terms")


def test_a_links_password_is_neither_shown_nor_lost(folder, serve, crawl, cli):
    other = serve({"/old": redirect("/new"), "/new": "x"}).url.replace("//", "//ann:s3cret@")
    root = folder({"index.html": f'<a href="{other}/old">a</a><a href="http://ann:s3/cret@b.test/">b</a>'})
    outcome = crawl("site", reports="csv,junit,sarif,markdown,github")
    done = cli("fix", "out", "--write")
    written = [body for name, body in outcome.reports.items() if name != "crawl.sqlite"]
    assert "cret" not in str([outcome.stdout, done.stderr, written])
    assert f"{other}/old" in (root / "index.html").read_text()


def test_a_repositorys_markdown_is_fixed_in_place(folder, crawl, cli):
    root = folder({"README.md": "[a](docs/Guide.md#usage) `docs/Guide.md`\n", "docs/guide.md": "# Usage\n"})
    crawl("site", reports="none")
    cli("fix", "out", "--write")
    assert (root / "README.md").read_text() == "[a](docs/guide.md#usage) `docs/Guide.md`\n"


@pytest.mark.skipif(os.name == "nt", reason="no file has | in its name")
def test_a_notebook_keeps_its_escapes_and_a_table_its_cells(folder, crawl, cli):
    def files(cafe, one, bar):
        cell = {"cell_type": "markdown", "source": [f"[a]({cafe}.md) [b]({one}\\(1\\).md)"]}
        cell["source"] += ['\n\n<p><a href="Ca\n', 'fé.md">c</a>']  # in two strings, so it is left
        return {"n.ipynb": json.dumps({"cells": [cell]}), "README.md": f"| a |\n|---|\n| [c]({bar}%7Cb.md) |\n"}

    root = folder(files("Café", "One", "A") | {"café.md": "", "one(1).md": "", "a|b.md": ""})
    crawl("site", reports="none")
    assert "no sure way" in cli("fix", "out", "--write").stderr
    assert {name: (root / name).read_text() for name in ("n.ipynb", "README.md")} == files("café", "one", "a")


def test_a_redirects_target_never_becomes_markup(folder, serve, crawl, cli):
    other = serve({"/old": redirect("/new?a={{b}}`c`\\d|e"), "/new?a={{b}}`c`\\d|e": "x", "/new": "x"}).url
    page = '<a href=" URL\t">a</a><a href=URL>b</a><p style="background: url(URL)">'
    root = folder({"index.html": page.replace("URL", f"{other}/old")})
    crawl("site", reports="none")
    cli("fix", "out", "--write")
    assert (root / "index.html").read_text() == page.replace("URL", f"{other}/new?a=%7B%7Bb%7D%7D%60c%60%5Cd%7Ce")


def test_a_preview_servers_address_is_never_written(folder, serve, crawl, cli):
    other = serve({"/old": redirect(f"{BASE}guide/")}, host="127.0.0.2").url
    hrefs = {"a": f"{other}/old", "b": f"{BASE}moved/", "c": f"{BASE}Guide/", "d": "/moved/"}
    home = "<title>Home</title>" + "".join(f'<a href="{href}">{text}</a>' for text, href in hrefs.items())
    preview = serve({"/": home, "/moved/": redirect("/guide/"), "/guide/": "<title>Guide</title>"}).url
    docs = folder({"index.md": "# Home\n" + " ".join(f"[{text}]({href})" for text, href in hrefs.items())}, "docs")
    crawl(preview, base_url=BASE, sources="docs", reports="none")
    cli("fix", "out", "--write")
    guide = f"{BASE}guide/"
    assert (docs / "index.md").read_text() == f"# Home\n[a]({guide}) [b]({guide}) [c]({guide}) [d](/guide/)"


def test_a_read_only_file_is_refused_and_the_others_are_changed(folder, crawl, cli):
    root = folder({"index.html": links("A.html", "a.html"), "a.html": links("Index.html", "index.html")})
    (root / "a.html").chmod(0o444)
    crawl("site", reports="none")
    done = cli("fix", "out", "--write")
    assert (done.status, done.stderr.partition("a.html: ")[2]) == (1, "it is read-only\nChanged 1 link in 1 file.\n")
    assert (root / "a.html").read_text() == links("Index.html", "index.html")


@pytest.mark.skipif(sys.platform != "linux", reason="Python has extended attributes only on Linux")
@pytest.mark.parametrize("place", [None, "/dev/shm"], ids=["beside the output", "on another file system"])
def test_a_file_keeps_its_extended_attributes_and_gets_a_new_time(crawl, cli, tmp_path, place):
    with TemporaryDirectory(dir=place or tmp_path) as root:
        page = Path(root, "index.html")
        page.write_text('<a href="#Up" id="up">a</a>')
        os.utime(page, (1, 1))
        try:
            os.setxattr(page, "user.reviewed", b"yes")
        except OSError:
            pytest.skip("the file system has no extended attributes")
        crawl(root, reports="none")
        cli("fix", "out", "--write")
        assert (os.listdir(root), '"#up"' in page.read_text()) == (["index.html"], True)
        assert (os.getxattr(page, "user.reviewed"), page.stat().st_mtime > 1) == (b"yes", True)


@pytest.mark.skipif(os.name == "nt", reason="it needs SIGKILL")
def test_a_kill_leaves_nothing_among_the_sources(folder, crawl, tmp_path):
    root = folder({"index.html": links("Index.html")})
    crawl("site", reports="none")
    dies_at_rename = (
        "import os, runpy, sys;"
        "sys.addaudithook(lambda event, given: event == 'os.rename' and 'index.html' in str(given[1])"
        " and os.kill(os.getpid(), 9));"
        "runpy.run_module('linkspider', run_name='__main__')"
    )
    arguments = [sys.executable, "-c", dies_at_rename, "fix", "out", "--write"]
    assert subprocess.run(arguments, cwd=tmp_path, env=environment()).returncode == -signal.SIGKILL
    assert {path.name: path.is_file() and path.read_text() for path in root.iterdir()} == {
        "index.html": links("Index.html")
    }


@pytest.mark.skipif(os.name == "nt", reason="symbolic links need a privilege")
def test_a_patch_names_no_file_beyond_a_symbolic_link(folder, crawl, cli, tmp_path):
    root = folder({"index.html": links("A.html"), "a.html": ""})
    (tmp_path / "current").symlink_to(root)
    crawl("current", reports="none")
    subprocess.run(["git", "apply"], input=cli("fix", "out").stdout, text=True, cwd=tmp_path, check=True)
    assert 'href="a.html"' in (root / "index.html").read_text()


def test_a_live_site_needs_its_sources(serve, crawl, cli):
    crawl(serve({"/": "Home"}).url, reports="none")
    done = cli("fix", "out")
    assert (done.status, "--sources" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("http://a.test/docs/old", "https://www.a.test/docs/new", ""),
        ("https://old.test/", "https://new.test/", ""),
        ("https://a.test/index.html", "https://a.test/", ""),
        ("https://a.test/en/latest/old", "https://a.test/en/latest/new", ""),
        ("https://a.test/en/latest/a", "https://b.test/en/stable/a", ""),
        ("https://a.test/1.0/a", "https://a.test/2.0/a", ""),
        ("https://a.test/docs/a", "https://a.test/js/a", ""),
        ("https://git.test/old/badges", "https://git.test/new/badges/", ""),
        ("http://doi.org/10.1/a", "https://doi.org/10.1/a", ""),
        ("https://a.test/docs", "http://a.test/docs/", "https to http"),
        ("http://a.test/docs", "http://localhost:8080/docs/", "localhost"),
        ("http://a.test/docs", "http://10.0.0.5/docs/", "IP address"),
        ("https://a.test/a", "https://a.test/a?page=2&id=7", ""),
        ("https://a.test/a?token=abcd", "https://a.test/b?token=abcd", ""),
        ("https://a.test/consent/a", "https://a.test/consent/b", ""),
        ("https://a.test/a", "https://consent.a.test/m", "consent"),
        ("https://a.test/a", "https://a.test/a?error=cookies_not_supported", "consent"),
        ("https://a.test/a", "https://a.test/check?next=https%3A%2F%2Fa.test%2Fa", "sends the visitor on"),
        ("https://a.test/a", "https://a.test/a;jsessionid=A1", "session"),
        ("https://a.test/a.aspx", "https://a.test/(S(lit3py55t21z5v55vlm25s55))/a.aspx", "session"),
        ("https://a.test/a", "https://a.test/a?PHPSESSID=a1", "session"),
        ("https://a.test/a", "https://a.test/a?s=0123456789abcdef0123456789abcdef", "session"),
        ("https://a.test/a.pdf", "https://cdn.test/a.pdf?X-Amz-Expires=300", "expires"),
        ("https://a.test/a.pdf", "https://cdn.test/a.pdf?se=2030-01-01&sig=aBcD", "expires"),
        ("https://a.test/issues/new", "https://a.test/login?return_to=x", "login"),
        ("https://a.test/docs/a", "https://a.test/en-US/docs/a", "language"),
        ("https://a.test/docs/a", "https://de.a.test/docs/a", "language"),
        ("https://a.test/docs/a", "https://a.test/docs/a?hl=de", "language"),
        ("https://a.test/releases/latest", "https://a.test/releases/tag/v1.2", "latest"),
        ("https://a.test/docs/a", "https://a.test/docs/v2/a", "latest"),
        ("https://bit.ly/widget", "https://a.test/docs/widget", "short link"),
        ("https://sho.test/x7Yq2", "https://a.test/docs/a", "short link"),
        ("https://dx.doi.org/10.1/a", "https://journal.test/a", "DOI"),
        ("https://ci.test/a/badge.svg", "https://static.test/passing.svg", "badge"),
    ],
)
def test_which_redirects_are_moves(old, new, reason):
    assert reason in why_no_move(old, new)
    assert bool(reason) == bool(why_no_move(old, new))


def test_a_name_in_a_program_is_not_proved_by_its_letters(folder, crawl, cli):
    meant = {"v:Iso": "v:iso", "os.Path": "os.path", "size_": "size", "_len": "len"}
    proved = {"Set_Up": "set-up", "1-intro": "_1-intro"}
    ids = "".join(f'<p id="{name}">' for name in (meant | proved).values())
    site = folder({"index.html": ids + "".join(f'<a href="#{name}">x</a>' for name in meant | proved)})
    outcome = crawl(site)
    assert all(row["suggestion"] for row in outcome.problems("broken"))
    cli("fix", outcome.out, "--write")
    assert re.findall('href="#(.*?)"', (site / "index.html").read_text()) == [*meant, *proved.values()]
