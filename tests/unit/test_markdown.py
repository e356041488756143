import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linkspider.extractors.document import MARKDOWN_TYPE, Document
from linkspider.extractors.document_format import formats_by_type
from linkspider.extractors.markdown.formats import GENERATED_TYPE, MARKDOWN, MDX_TYPE, NOTEBOOK_TYPE
from linkspider.extractors.markdown.references import UNDEFINED_SCHEME
from linkspider.extractors.parser import DocumentParser
from linkspider.extractors.plain_text import TEXT_TYPE
from linkspider.extractors.rst.format import GITHUB_RST_TYPE


def spans_of(text, media_type):
    spans = formats_by_type()[media_type].locate(Document("about:blank", media_type, text.encode()))
    return [span for span in spans if not span.href.startswith(UNDEFINED_SCHEME)]


def found(text, media_type=MARKDOWN_TYPE):
    """What is written at each span, the href, and the link's text."""
    return [(text[span.start : span.end], span.href, span.text) for span in spans_of(text, media_type)]


def hrefs(text, media_type=MARKDOWN_TYPE):
    links = found(text, media_type)
    assert [written for written, _, _ in links] == [href for _, href, _ in links]
    return [href for _, href, _ in links]


def parse(text, media_type=MARKDOWN_TYPE):
    return DocumentParser().parse(Document("http://folder.invalid/a.md", media_type, text.encode()))


def anchors(text, media_type=MARKDOWN_TYPE):
    return json.loads(parse(text, media_type).anchors)


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ('é 😀 [a *b* `c`](x.md#y "t")', [("x.md#y", "x.md#y", "a b c")]),
        ("[x.md](<x y.md>) [](e) [n]()", [("x y.md", "x y.md", "x.md"), ("e", "e", ""), ("", "", "n")]),
        (r"[a](x\_(1).md?a&amp;b)", [(r"x\_(1).md?a&amp;b", "x_(1).md?a&b", "a")]),
        ("[`](no)`](yes) [\\](no)](too)", [("yes", "yes", "](no)"), ("too", "too", "](no)")]),
        ("[![Build](b.svg)](ci)", [("b.svg", "b.svg", "Build"), ("ci", "ci", "Build")]),
        ("> [a\r\n> b](\r\n> x.md)", [("x.md", "x.md", "a b")]),
        ("[a][É  b] [é b]\n\n[é b]:\n  <x.md> 't'\n[unused]: y", [("x.md", "x.md", "a"), ("x.md", "x.md", "é b")]),
        ("<ftp://a.b> <me@a.b>", [("ftp://a.b", "ftp://a.b", "ftp://a.b"), ("me@a.b", "mailto:me@a.b", "me@a.b")]),
        ("(www.a.org).", [("www.a.org", "http://www.a.org", "www.a.org")]),
        ('é <a title="é" href="x?a&amp;b">see **https://a.b**</a>', [("x?a&amp;b", "x?a&b", "see https://a.b")]),
        ('> <p>é\n> <img\n> alt="é" src=i.png>', [("i.png", "i.png", "é")]),
    ],
)
def test_a_span_is_the_destination_as_written(text, links):
    assert found(text) == links


@pytest.mark.parametrize(
    ("text", "urls"),
    [
        (
            "See https://a.org/x_(y). Or (https://b.org/), 'https://c.org'!",
            "https://a.org/x_(y) https://b.org/ https://c.org",
        ),
        ("https://a.org/__init__.py and **https://b.org/**", "https://a.org/__init__.py https://b.org/"),
        (
            "|a|b|\n|-|-|\n|https://a.org|https://b.org|\n\nhttps://c.org/a|b",
            "https://a.org https://b.org https://c.org/a|b",
        ),
        (
            "https://a.org/?u=https://b.org&x=1&hl; http://localhost:80/",
            "https://a.org/?u=https://b.org&x=1 http://localhost:80/",
        ),
        (
            "http:// https://<host>/ http://host:port/ http://a:1,http://b:2 https://$HOST awww.no.org http://my_host/",
            "",
        ),
    ],
)
def test_bare_links_end_where_github_ends_them(text, urls):
    assert hrefs(text) == urls.split()


@pytest.mark.parametrize("closer", ["```\t\n", "``` \t \r\n", "````\t\n"])
def test_a_tab_may_follow_a_closing_fence(closer):
    assert hrefs(f"```\n[no](no)\n{closer}\n[a](b)\n\n~~~\n[no](no)\n~~~\t\n[c](d)") == ["b", "d"]


def test_code_and_comments_hold_no_links():
    code = "[a](b) https://a.org <a href=c>"
    text = f"`{code}`\n\n```\n{code}\n```\n\n    {code}\n\n<!-- {code} -->\n\na <code>https://a.org</code> \\[a](b)"
    assert hrefs(text) == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_front_matter_holds_links_only_as_whole_values(line_end):
    text = (
        '---\ntitle: "É: [a](b)"\nslug: /intro\nimage: ./a.png\nsee:\n  - https://a.org # why\n'
        "# old: https://no.org\nurl: 'https://b.org/#c'\n---\n# Heading\n[é](d)"
    ).replace("\n", line_end)
    assert hrefs(text) == ["./a.png", "https://a.org", "https://b.org/#c", "d"]
    assert (parse(text).title, anchors(text)[:-1]) == ("É: [a](b)", ["heading"])
    assert hrefs('+++\nurl = "https://a.org"\n+++\n') == ["https://a.org"]
    assert hrefs("---\n[a](b) is prose\n\n---\n") == ["b"]


def test_mdx_is_read_within_jsx_and_its_scripts_are_not():
    text = """import A from 'https://no.org/é'
export const b = {

  url: "https://no.org",
}

<Tabs items={[{ a: "https://no.org" }]} onClick={() => a > b}>
  <Card title="é" href="one" src="no">
      Né [two](two) `<a href="no">`
      ```js
      import x from "[no](no)"

      <a href="no">
      ```
  </Card>
</Tabs>
{/* [no](no) */}
<img src={logo} /> <img alt="é" src="three" /> [four](<four>)
"""
    assert hrefs(text, MDX_TYPE) == ["one", "two", "three", "four"]


def test_admonitions_are_code_but_for_a_generator():
    text = '!!! note "A"\n\n    [a](b)\n\n    ```\n    [no](no)\n    ```\n\nText\n\n    [no](no)\n'
    assert (hrefs(text), hrefs(text, GENERATED_TYPE)) == ([], ["b"])


@pytest.mark.parametrize(
    "tags",
    [
        "{% highlight sh %}|{%- endhighlight %}",
        "{% comment %}|{% endcomment %}",
        "{{< highlight go >}}|{{< / highlight >}}",
    ],
)
def test_a_templates_code_holds_no_links(tags):
    opener, closer = tags.split("|")
    text = f"`{opener}` [a](a)\n\n{opener}\né https://no.org [no](no)\n{closer}\n\n[b](b) {opener} [c](c)"
    assert [written for written, _, _ in found(text, GENERATED_TYPE)] == ["a", "b", "c"]


@pytest.mark.parametrize("ensure_ascii", [False, True])
def test_a_notebooks_spans_are_in_its_json(ensure_ascii):
    lines = ["# My Title\n", '😀 "é" $a[i](x)$ [one](a.md)\n', '<img src="b.png">']
    cells = [{"cell_type": kind, "source": lines} for kind in ("code", "markdown")]
    text = json.dumps(
        {"cells": [*cells, {"source": "[two](c.md)", "cell_type": "markdown"}]}, ensure_ascii=ensure_ascii
    )
    assert hrefs(text, NOTEBOOK_TYPE) == ["a.md", "b.png", "c.md"]
    assert spans_of(text, NOTEBOOK_TYPE)[0].start == text.rindex("a.md")
    assert anchors(text, NOTEBOOK_TYPE)[:2] == ["my-title", "My-Title"]


def test_headings_get_githubs_anchors():
    headings = {
        "Use `a.b()` & [more](x)!": "use-ab--more",
        "Usage": "usage",
        "usage": "usage-1",
        "Usage 1": "usage-1-1",
        "🚀 Über_uns ½": "-über_uns-",
        "⚠️ हिन्दी": "\ufe0f-हिन्दी",
        ":tada: GET /a/{id}": "tada-get-aid",
        "Name ![badge](b.svg)": "name-",
    }
    assert anchors("".join(f"## {heading}\n" for heading in headings))[:8] == list(headings.values())


def test_a_heading_in_html_counts_once():
    assert anchors('<h2 id="own">Sizes</h2>\n') == ["sizes", "own", "L1"]


@pytest.mark.parametrize("media_type", [MARKDOWN_TYPE, MDX_TYPE])
def test_each_extracted_link_is_located(media_type):
    text = '---\nsee: ./f.md\n---\n[é](a "t") [b][r] <a href="c">c</a> www.d.org [![e](e)](../../x) [u][v]\n\n[r]: b\n'
    document = Document("http://folder.invalid/a.md", media_type, text.encode())
    parsed = DocumentParser().parse(document)
    spans = MARKDOWN.locate(document)
    assert len(spans) == len(parsed.targets) == 8
    assert [span.start for span in spans if span.href == "b"] == [text.rindex("b")]


def test_a_sample_of_markup_does_not_set_the_encoding():
    assert anchors('# Über\n```\n<?xml version="1.0" encoding="ISO-8859-1"?>\n```')[0] == "über"


def test_ids_and_footnotes_are_anchors():
    text = '# A {#own}\n\n<h2 align="center">In HTML</h2>\n\nB[^1] <a name="named"></a>\n\n[^1]: C\n\n```\n# no\n```'
    assert set(anchors(text)) >= {"a-own", "in-html", "named", "fn-1"}
    assert {"no", "own"}.isdisjoint(anchors(text))
    assert "own" in anchors(text, GENERATED_TYPE)


@pytest.mark.parametrize(
    ("text", "anchor"),
    [
        ('<h1 align="center">\n\nBig *Pears*\n\n</h1>', "big-pears"),
        ("<h1>\nBig\n\n![](a.png)\n\n</h1>", "big"),
        ("|a|\n|-|\n|<h3>In `a` cell</h3> more|", "in-a-cell"),
        ("A[^x]\n\n# T[^y]\n\n[^y]: B\n[^x]: C", "t2"),
    ],
)
def test_a_heading_has_all_that_is_shown_in_it(text, anchor):
    assert anchors(text)[0] == anchor


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("See [a](My Notes.md), [*b*](#Big Pears) and [c](#x].", ["My Notes.md", "#Big Pears", "#x"]),
        ("é [a](../é b.png\n\n(b)[https://a.org/x]", ["../é b.png", "https://a.org/x", "https://a.org/x"]),
        (r"a[i](x y), f(a)[0], \[a](b c.md), [a\](b c.md), `[a](b c.md)`, [a](#1 2)", []),
        ("[a]({{ site.url }}/a) [b]({% link b.md %})", []),
    ],
)
def test_a_link_that_is_shown_as_text_is_found(text, written):
    assert [each for each, _, _ in found(text)] == written
    assert not written or parse(text).targets[-1].startswith("raw:")


@pytest.mark.parametrize(
    ("text", "media_type", "targets"),
    [
        ("{handlers[0](event)} [a](/a)", MDX_TYPE, ["http://folder.invalid/a"]),
        ("Take $[a,b][c,d]$ and $x + [a,b][c,d] = y$ here.", MARKDOWN_TYPE, []),
        ("Https://a.org/x <iframe src=nope.html></iframe>", MARKDOWN_TYPE, ["https://a.org/x"]),
        ("<iframe src=a.html></iframe>", GENERATED_TYPE, ["http://folder.invalid/a.html"]),
    ],
)
def test_only_what_is_shown_as_a_link_is_one(text, media_type, targets):
    assert parse(text, media_type).targets == targets


@pytest.mark.parametrize("tool", ["linkspider", "markdown-link-check"])
@pytest.mark.parametrize(("media_type", "comment"), [(MARKDOWN_TYPE, "<!-- %s -->"), (MDX_TYPE, "{/* %s */}")])
def test_a_comment_skips_a_line_or_a_block(tool, media_type, comment):
    off, on, line, after = (
        comment % f"{tool}-{word}" for word in ("disable", "enable", "disable-line", "disable-next-line")
    )
    text = (
        f'<b title="ééééééééé">é</b> `{off}`\n\n```\n{off}\n```\n\n[1](yes) [r]\n[2](no) {line} [3](no)\n[4](yes)\n\n'
        f"{after}\n\n[5](no)\n[6](yes)\n\n{off}\n\n[7](no)\n\n[r]: no\n\n{on}\n\n[8](yes)\n\n{off}\n\n[9](no)"
    )
    links = found(text, media_type)
    assert len(links) == 10
    assert {(written, href) for written, href, _ in links} == {("yes", "yes"), ("no", "skipped:no")}


def test_restructuredtext_has_its_links_read():
    text = """Title
=====

`a <a.rst>`_, b_, https://c.org/, http://host:port/, :issue:`12`, ``https://no.org`` and :doc:`d`.
:doc:`D<d>` :doc:`other:d` :ref:`r`

>>> home()
https://no.org

| `x <https://no.  |
| org>`_           |

.. _b: https://b.org/
.. image:: e.png

.. linkspider-disable-next-line

https://f.org/ ::

    https://no.org
"""
    expected = ["a.rst", "https://c.org/", "d.rst", "d.rst", "raw:other:d", "raw:r"]
    expected += ["https://b.org/", "e.png", "skipped:https://f.org/"]
    assert [href for _, href, _ in found(text, GITHUB_RST_TYPE)] == expected
    assert parse(text, GITHUB_RST_TYPE).title == "Title"


def test_a_text_file_has_its_urls_read():
    text = """é get("https://a.org/x"), 'https://b.org/';  # (see https://c.org/a_(b)).
https://d.org/1,https://e.org/it's \\url{https://f.org/}
f"https://no.org/{name}" https://no.org/%s https://$HOST/ http://host:port/ https://.
https://g.org/  # linkspider-disable-line
"""
    expected = "https://a.org/x https://b.org/ https://c.org/a_(b) https://d.org/1 https://e.org/it's https://f.org/"
    assert [href for _, href, _ in found(text, TEXT_TYPE)] == [*expected.split(), "skipped:https://g.org/"]


TYPES = [MARKDOWN_TYPE, GENERATED_TYPE, MDX_TYPE, GITHUB_RST_TYPE, TEXT_TYPE]
PIECES = [
    *'[]()<>!`*\\|#é😀\n\t "{}:',
    "\r\n",
    "](",
    "[a]",
    "[a]: ",
    "> ",
    "- ",
    "http://a.b",
    "<a href=",
    "---\n",
    "|-|\n",
    "<h1>",
    "</h1>",
    "a b.md",
    "<!-- linkspider-disable-line -->",
]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(TYPES))
def test_any_text_can_be_read(text, media_type):
    assert not [note for note in parse(text, media_type).notes if note.topic == "extractor"]
    assert all(0 <= span.start <= span.end <= len(text) for span in spans_of(text, media_type))
