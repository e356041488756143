"""What is a link, and what URL it stands for."""

import gzip

import pytest
from webserver import Reply, links, page, redirect

from linkspider.extractors.document import Document
from linkspider.extractors.parser import DocumentParser

FOLDER = "http://site.test/d/"
SITEMAP = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>\n/d/a?x&amp;y </loc></url></urlset>'


def read(body, type="text/html; charset=utf-8"):
    reading = DocumentParser().parse(Document(FOLDER + "page", type, body.encode() if isinstance(body, str) else body))
    assert all(note.topic == "markup" for note in reading.notes)
    return reading


def found(body, type="text/html; charset=utf-8"):
    return [target.removeprefix(FOLDER) for target in read(body, type).targets]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<a href=a></a><a name=n></a><a href></a><map><area href=b></map>", "a page b"),
        ("<frameset><frame src=a><noframes><a href=no></noframes></frameset>", "a"),
        ("<iframe src=a><a href=no></iframe><iframe></iframe>", "a"),
        ("<iframe src=no srcdoc='<img src=a><a href=#inner></a><a href=&quot;b&quot;></a>'></iframe>", "a b"),
        ("<picture><source srcset='a 1x, b,c 2x'><img src=d srcset='e 9w,f'></picture><img src=' '>", "a b,c d e f"),
        ("<video src=a poster=b><source src=c><track src=d></video><audio src=e></audio>", "a b c d e"),
        ("<object data=a></object><embed src=b><script src=c></script>", "a b c"),
        ("<input type=IMAGE src=a><input src=no><form action=no></form><div href=no src=no data=no>", "a"),
        ("<link rel=manifest href=a><link rel=preload imagesrcset='b 1x, c 2x'>", "a b c"),
        ("<link rel='Preconnect dns-prefetch' href=no><link rel=pingback href=no><link rel=hub href=no>", ""),
        ("<link rel='preconnect stylesheet' href=a>", "a"),
        ("<body background=a><table background=b><tr background=c><td background=d>", "a b c d"),
        ("<svg><a xlink:href=a></a><image href=b /><use href=c#i /><use href=#i /><feImage href=d />", "a b c#i d"),
        ("<meta http-equiv=REFRESH content=\"5 , URL = 'a'\"><meta http-equiv=refresh content=60>", "a"),
        ("<meta name=refresh content='0;url=no'><meta http-equiv=refresh content='url=no'>", ""),
        ("<noscript><img src=a></noscript><template><img src=no></template><xmp><a href=no></xmp>", "a"),
        ("<div><template shadowrootmode=open><base href=/no/><a href=a></a></template></div>", "a"),
        ("<style>@import 'a';</style><style type=text/less>@import 'no';</style><p style='x:url(b)'>", "a b"),
        ("<a href=a></a><base href=sub/><base href=no/><a href='#x'></a><a href=?q>", "sub/a sub/#x sub/?q"),
        ("<base href='http://['><a href=a>", "a"),
        ("<base href='javascript:'><a href=a>", "a"),
    ],
)
def test_links_in_html(markup, expected):
    assert found(markup) == expected.split()


@pytest.mark.parametrize(
    ("css", "expected"),
    [
        ("@import url(a) print; @IMPORT/**/'b'; @charset 'no'; @layer x { p { b: url(c) } }", "a b c"),
        ("@media print { p { &:hover { cursor: url(a) 1 1, url( 'b' ), auto } } }", "a b"),
        ("@supports (mask: url(no)) { p { mask: url(a#m); fill: url(#no); x: url() } }", "a#m"),
        ("p { b: -webkit-image-set('a' 1x, url(b) 2x); c: cross-fade(url(c), red); content: 'no' }", "a b c"),
        (r"p { b: \75rl(a); c: url(\62 ); d: myurl(no); e: url(n o); f: url(c) }", "a b c"),
        ("@font-face { src: url(a?#iefix) format('no'), local('no') } p { b: url(b", "a?#iefix b"),
    ],
)
def test_links_in_css(css, expected):
    assert found(css, "text/css") == expected.split()


def test_xhtml_elements_may_close_themselves():
    markup = "<html><head><title/><script src='a'/></head><body><a id='x'/><textarea/><a href='b'/>c</body></html>"
    reading = read(markup, "application/xhtml+xml")
    assert (reading.targets, reading.anchors) == ([FOLDER + "a", FOLDER + "b"], '["x"]')


def test_a_link_without_text_is_named_as_a_screen_reader_would():
    markup = "<a href=a> two\n <b>words</b></a><a href=b><img alt=Logo></a><a href=c aria-label=Menu></a>"
    assert read(markup).labels == [f"a @content\t{text}" for text in ("two words", "Logo", "Menu")]


@pytest.mark.parametrize(
    ("body", "type", "expected"),
    [
        ("<a href=я?я#я>".encode("koi8-r"), "text/html; charset=KOI8-R", "%D1%8F?%D1#%D1%8F"),
        ("<meta charset=gb2312><a href=中?中>".encode("gbk"), "text/html", "%E4%B8%AD?%D6%D0"),
        (b"<a href=?&#1103;>", "text/html; charset=latin1", "page?%26%231103%3B"),
        ("<a href=é?é>".encode("utf-16"), "text/html", "%C3%A9?%C3%A9"),
        ("<a href=é>".encode(), "text/html; charset=nonsense", "%C3%A9"),
        ("<a href=café>".encode("cp1252"), "text/html", "caf%C3%A9"),
        ('@charset "koi8-r"; p{b:url(я)}'.encode("koi8-r"), "text/css", "%D1%8F"),
        ("p{b:url(я)}".encode("cp1251"), 'text/css; charset="windows-1251"', "%D1%8F"),
        ("/* <meta charset=latin1> */ p{b:url(я)}".encode(), "text/css", "%D1%8F"),
    ],
)
def test_encodings(body, type, expected):
    assert found(body, type) == [expected]


@pytest.mark.parametrize(
    ("body", "type"),
    [
        (b"\xef\xbb\xbf\n<?xml version='1.0'?>" + SITEMAP.encode(), "text/xml"),
        (gzip.compress(SITEMAP.encode(), mtime=0), "application/octet-stream"),
        ("<?xml version='1.0'?>\n<!-- made today -->\n" + SITEMAP, "text/plain"),
        (SITEMAP, "binary/octet-stream"),
        (SITEMAP, ""),
    ],
)
def test_sitemaps_as_servers_really_send_them(body, type):
    assert found(body, type) == ["a?x&y"]


def test_a_sitemap_cannot_include_a_local_file(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    entity = f'<!DOCTYPE urlset [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    reading = DocumentParser().parse(Document(FOLDER, "text/xml", (entity + SITEMAP.replace("&amp;", "&e;")).encode()))
    assert not reading.targets
    assert reading.notes


def test_links_keep_their_text_among_unclosed_elements():
    reading = read("".join(f"<font size=2><a href=p{number}>Page {number}</a><br>" for number in range(600)))
    assert [label.partition("\t")[2] for label in reading.labels] == [f"Page {number}" for number in range(600)]
    assert read("<a href=empty></a>words").labels == ["a @content\t"]


def test_a_template_is_an_anchor_but_nothing_within_it_is():
    inner = "<template id=t><p id=a></template><div><template shadowrootmode=open><p id=b></template></div>"
    assert read(inner).anchors == '["t"]'


# Each of these would take minutes in quadratic time, against the suite's timeout.
@pytest.mark.parametrize(
    ("before", "repeated", "times", "after"),
    [
        ("", "<div>", 400_000, ""),
        ("", "<ul><li>", 100_000, ""),
        ("", "<h1><div>", 100_000, ""),
        ("<select>", "<option selected>x", 150_000, "</select>"),
        ("<img srcset='", "\v,", 500_000, "'>"),
        ("<meta http-equiv=refresh content='0", " ", 1_000_000, "'>"),
        ("<script type='", " ", 1_000_000, "x'></script>"),
        ("<a href='", " ", 1_000_000, "x'></a>"),
        ("<style>", "(", 100_000, "</style>"),
        ("<style>", "url(", 100_000, "</style>"),
    ],
)
def test_pathological_pages_are_read_to_their_end(before, repeated, times, after):
    reading = read(before + repeated * times + after + "<p id=end><a href=last>x</a>")
    assert (reading.targets[-1], reading.anchors) == (FOLDER + "last", '["end"]')


def test_fragments(serve, crawl):
    app = "<header>" + "Our shop sells all things. " * 5 + "</header><div id=root></div><script src=/j></script>"
    expected = {
        "/p#größe": "ok",
        "/p#50%": "ok",
        "/p#named": "ok",
        "/p#readme": "ok",
        "/p#Top": "ok",
        "/p#:~:text=a": "ok",
        "/p#/route": "ok",
        "/p#Named": "broken/missing_fragment",
        "/p#field": "broken/missing_fragment",
        "/p#a#b": "ok",
        "/moved#named": "redirect/permanent",
        "/moved#lost": "broken/missing_fragment",
        "/pinned#lost": "redirect/permanent",
        "/source#1-3": "ok",
        "/source#L1-L1": "ok",
        "/source#1-4": "broken/missing_fragment",
        "/source#3-1": "broken/missing_fragment",
        "/plain#1-3": "broken/missing_fragment",
        "/icons.svg#any": "ok",
        "/app#section": "unverified/scripted",
        "/gone#x": "broken/not_found",
    }
    site = serve(
        {
            "/": links(*expected),
            "/p": "<p id=größe><p id=50%><a name=named></a><p id=user-content-readme><input name=field><p id=a#b>",
            "/source": "<h1>Source</h1><p id=1><p id=2><p id=3><p id=L1><script src=/j></script>",
            "/plain": "<p id=1><p id=2><p id=3>",
            "/moved": redirect("/p"),
            "/pinned": redirect("/p#named"),
            "/icons.svg": Reply("<svg/>", type="image/svg+xml"),
            "/app": page(app),
            "/j": Reply(type="text/javascript"),
        }
    )
    expected["/p#gr%C3%B6%C3%9Fe"] = expected.pop("/p#größe")
    assert crawl(site.url).verdicts(site.url) == expected | {"/j": "ok"}
