"""Where links are written in a site's own files."""

import linkspider
from linkspider import Finding
from linkspider.sources.locator import Locator

INDEX = """<!doctype html><title>Lines</title>
<!-- <a href="a.html">old</a>
-->
<script src=app.js>document.write('<a href="a.html">')</script>
<pre>&lt;a href="a.html"&gt;</pre> <a href="sub/a.html" title='href="a.html"' data-href="a.html">x</a>
<A title="1 > 0"
   HREF = 'a.html'>x</A>
<a href="a.html">again</a> <a href="b.html?x=1&amp;y=2&copy=3">x</a>
<img alt=x srcset="small.png 1x,
   large.png 2x">
<p style="background: url(&quot;paper.png&quot;)">
<style>/* url(ink.png) */
p { background: url( ink.png ) }</style>
<link rel=stylesheet href=/s.css><a href="café menu.html#süß">x</a>
<a href="http://">x</a><a href=based.html>x</a>
<meta name=description content="a.html"><p style="content: 'a.html'">
"""
FILES = {
    "index.html": INDEX.replace("\n", "\r\n"),
    "s.css": "/* 'more.css' */\n@import 'more.css';\np { background: url(dot.png) }",
    "based.html": '<base href="/sub/">\n<meta http-equiv=refresh content="9; url=next.html">\n<a href="/sub/">x</a>',
}


def places(site):
    """For each target, the file, line, column and href of each link to it."""
    findings = [
        Finding(site.urls[target], "", sources=[page], targets=[target])
        for page in site.sources
        for target in page.result.links.target_ids
    ]
    return {
        site.display_url(finding.url): [
            (each.file, each.line, each.column, each.href) for each in Locator(site, [finding]).every(finding)
        ]
        for finding in findings
    }


def test_each_link_is_found_at_its_place(folder, tmp_path):
    root = folder(FILES)
    index, css, based = (str(root / name) for name in FILES)
    assert places(linkspider.crawl(root, out=tmp_path / "out", reports="none").site) == {
        "/app.js": [(index, 4, 13, "app.js")],
        "/sub/a.html": [(index, 5, 45, "sub/a.html")],
        "/a.html": [(index, 7, 12, "a.html"), (index, 8, 10, "a.html")],
        "/b.html?x=1&y=2&copy=3": [(index, 8, 37, "b.html?x=1&amp;y=2&copy=3")],
        "/small.png": [(index, 9, 20, "small.png")],
        "/large.png": [(index, 10, 4, "large.png")],
        "/paper.png": [(index, 11, 33, "paper.png")],
        "/ink.png": [(index, 13, 22, "ink.png")],
        "/s.css": [(index, 14, 27, "/s.css")],
        "/caf%C3%A9%20menu.html#s%C3%BC%C3%9F": [(index, 14, 43, "café menu.html#süß")],
        "http://": [(index, 15, 10, "http://")],
        "/based.html": [(index, 15, 32, "based.html")],
        "/more.css": [(css, 2, 10, "more.css")],
        "/dot.png": [(css, 3, 21, "dot.png")],
        "/sub/next.html": [(based, 2, 42, "next.html")],
        "/sub/": [(based, 3, 10, "/sub/")],
    }


def test_a_copy_in_a_comment_does_not_stand_in_for_an_escaped_link(folder, tmp_path):
    root = folder({"index.html": '<!-- <a href="gone.html">x</a> -->\n<a href="&#103;one.html">x</a>'})
    site = linkspider.crawl(root, out=tmp_path / "out", reports="none").site
    assert places(site) == {"/gone.html": [(str(root / "index.html"), 2, 10, "&#103;one.html")]}


def test_a_file_that_has_gone_has_no_line(folder, tmp_path):
    root = folder({"index.html": '<a href="gone.html">x</a>'})
    site = linkspider.crawl(root, out=tmp_path / "out", reports="none").site
    (root / "index.html").unlink()
    assert places(site) == {"/gone.html": [(str(root / "index.html"), None, None, "")]}


def test_a_live_page_has_no_file(serve, tmp_path):
    site = linkspider.crawl(serve({"/": '<a href="/gone">x</a>'}).url, out=tmp_path / "out", reports="none").site
    assert places(site) == {"/gone": [("", None, None, "")]}
