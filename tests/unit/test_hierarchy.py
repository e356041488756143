"""Each page stands once, under the parent that the site names, in the site's order."""

import json
from itertools import pairwise
from random import Random

import pytest
from simulation import simulate
from webserver import links, page

from linkspider.extractors.document import Document
from linkspider.extractors.parser import DocumentParser
from linkspider.model.links import LinkLabel

ORIGIN = "http://site.test"


def parse(markup, **fields):
    return DocumentParser().parse(Document(ORIGIN + "/a/page", "text/html", markup.encode(), **fields))


def labels(markup, **fields):
    parsed = parse(markup, **fields)
    paths = (target.removeprefix(ORIGIN) for target in parsed.targets)
    return dict(zip(paths, map(LinkLabel.decode, parsed.labels), strict=True))


def built(pages, **options):
    """Each page has its path for a title."""
    routes = {path: page(body, title=path) if isinstance(body, str) else body for path, body in pages.items()}
    return simulate(routes, **options).site


def outline(pages, **options):
    site = built(pages, **options)
    ordered = sorted(site.tree, key=lambda each: list(map(int, each.section.split("."))))
    return [f"{each.section} {site.display_url(each.url)}" for each in ordered]


def test_positions():
    markup = """<link rel=stylesheet href=/head><body>
        <header><a href=/header></a><nav><img src=/nav></nav></header>
        <div class="sidebar"><a href=/aside></a></div>
        <div class="has-sidebar"><article><a href=/content></a><footer><a href=/byline></a></footer></article></div>
        <div role=contentinfo><nav><a href=/footer></a></nav></div>"""
    found = {path: label.position for path, label in labels(markup).items()}
    assert found == {f"/{name}": name for name in ("head", "header", "nav", "aside", "content", "footer")} | {
        "/byline": "content"
    }


def test_rel_is_what_the_page_says_and_cannot_forge_a_qualifier():
    label = labels('<a href=/x rel="UGC nofollow action @nav" referrerpolicy=no-referrer>x</a>')["/x"]
    assert (label.rel, label.position, "action" in label.qualifiers) == ("ugc nofollow", "content", False)


def test_the_link_header():
    header = '</api>; rel="alternate", </x>; rel=canonical, </de>; rel="alternate"; hreflang="de"'
    assert parse("", link_header=header).canonical == ORIGIN + "/x"
    assert {path: label.hreflang for path, label in labels("", link_header=header).items()} == {"/x": None, "/de": "de"}


TRAIL = [{"item": {"@id": ORIGIN + "/"}}, {"item": ORIGIN + "/up"}, {"item": ORIGIN + "/a/page"}, {"name": "x"}]
JSON_LD = json.dumps({"@graph": [{"@type": "BreadcrumbList", "itemListElement": TRAIL}]})
SHUFFLED = [{"position": "2", "item": "/up"}, {"position": 10, "item": "/a/page"}, {"position": 1, "item": "/"}]
SHUFFLED_JSON_LD = json.dumps({"@type": ["BreadcrumbList"], "itemListElement": SHUFFLED})


@pytest.mark.parametrize(
    ("markup", "parent"),
    [
        (f'<nav aria-label="Breadcrumb">{links("/", "/up", "page")}</nav><link rel=up href=/other>', "/up"),
        (f'<ul class="wy-breadcrumbs">{links("/up", "/page.rst.txt", "https://code.test/edit")}</ul>', "/up"),
        (f'<script type="application/ld+json">{JSON_LD}</script>', "/up"),
        (f'<script type="application/ld+json">{SHUFFLED_JSON_LD}</script>', "/up"),
        ('<nav><ul><li><a href="/up">Up</a><ul><li><a href="/a/page">This</a></ul></ul></nav>', "/up"),
        ('<ul><li><a href="/other">See</a><ul><li><a href="/a/page">This</a></ul></ul>', ""),
        ('<link rel="up" href="/up#part">', "/up"),
        ('<a accesskey="U" href="/up">Up</a>', "/up"),
        ('<a href="/up" title="up to &quot;Input&quot;">up</a>', "/up"),
        ('<a href="/sale" title="up to 50% off">Sale</a>', ""),
        ('<ol><li><a href="/up">Up</a></li> <li> <ol><li><a class="active" href="page">This</a></ol></ol>', "/up"),
        ('<ol><li><a href="/before">A</a><li>Part<ol><li><a class="active" href="page">This</a></ol></ol>', ""),
        ('<a accesskey="u" href="/Special:Upload">Upload file</a>', ""),
        ('<ul><li><a href="/up">Up</a><ul><li><a class="current" href="#">This</a></ul></ul>', "/up"),
        ('<ul><li>Section<ul><li><a href="/first">1</a><li><a aria-current=page href=page>2</a></ul></ul>', ""),
        (f'<body class="has-breadcrumbs">{links("/other")}', ""),
        ('<div class="breadcrumbs"><div class="trace"><a class="breadcrumbs" href="/seen">x</a></div></div>', ""),
        ('<script type="application/ld+json">{"@type": "BreadcrumbList", "itemListElement": 7}</script>', ""),
    ],
)
def test_the_parent_that_a_page_names(markup, parent):
    assert parse(markup).named_parent.removeprefix(ORIGIN) == parent


def test_a_book_reads_as_its_table_of_contents():
    def part(up, following):
        return f'<link rel="up" href="{up}"><link rel="next" href="{following}">'

    pages = {
        "/": '<link rel="next" href="/one">' + links("/one-b", "/two", "/one"),
        "/one": part("/", "/one-a") + links("/one-b", "/one-a"),
        "/one-a": part("/one", "/one-b"),
        "/one-b": part("/one", "/two"),
        "/two": part("/", "/"),
    }
    assert outline(pages) == ["1 /", "1.1 /one", "1.1.1 /one-a", "1.1.2 /one-b", "1.2 /two"]
    assert outline(pages, hierarchy="clicks") == ["1 /", "1.1 /one-b", "1.2 /two", "1.3 /one", "1.3.1 /one-a"]


def test_a_blog_begins_with_its_menu_and_ends_with_its_archives():
    menu = f"<nav>{links('/about/', '/work/', '/work/ponds/', '/page/10/', '/page/2/')}</nav>"
    names = ["/about/", "/work/", "/work/ponds/", "/page/10/", "/page/2/", "/tag/moss/", "/post", "/terms"]
    pages = {"/": links("/tag/moss/", "/post", "/a.pdf") + menu + f"<footer>{links('/terms')}</footer>"}
    assert outline(pages | dict.fromkeys(names, menu) | {"/tag/moss/": links("/post")}) == [
        *("1 /", "1.1 /about/", "1.2 /work/", "1.2.1 /work/ponds/", "1.3 /post", "1.4 /terms"),
        *("1.5 /page/2/", "1.6 /page/10/", "1.7 /tag/moss/"),
    ]


def test_jekylls_pagination_is_placed_as_that_of_wordpress():
    def sections(prefix):
        lists = ["/", *(f"{prefix}{number}/" for number in range(2, 7))]
        pages = {page: links(following) for page, following in pairwise(lists)} | {lists[-1]: ""}
        return [row.split()[0] for row in outline(pages)]

    assert sections("/page") == sections("/page/") == ["1", "1.1", "1.2", "1.3", "1.4", "1.5"]


def test_a_site_that_names_nothing_follows_its_content():
    pages = {"/": links("/a", "/b"), "/a": f"<footer>{links('/c')}</footer>", "/b": links("/c"), "/c": ""}
    assert outline(pages) == ["1 /", "1.1 /a", "1.2 /b", "1.2.1 /c"]


def test_a_folder_without_an_index_has_the_page_that_lists_it():
    members = [f"/io/{name}" for name in ("file", "pipe", "socket")]
    pages = {"/": links(*members, "/io/tree", "/io/summary"), "/io/tree": links(*members)}
    pages |= {"/io/summary": links(*members)} | dict.fromkeys(members, links("/io/summary"))
    assert outline(pages)[:3] == ["1 /", "1.1 /io/summary", "1.1.1 /io/file"]


def test_copies_fold_into_their_page_and_a_link_element_is_no_click():
    home = page(links("/index.html", "/a?utm_source=x", "/a", "/print/a", "/b"), '<link rel="alternate" href="/c">')
    article = page("Ferns like shade. " * 9, title="A")
    pages = {
        "/": home,
        "/index.html": home,
        "/a": article,
        "/a?utm_source=x": article,
        "/print/a": page('<link rel="canonical" href="/a">Ferns, to print', title="A"),
        "/b": '<link rel="canonical" href="/">A mistake',
        "/c": links("#top"),
    }
    site = built(pages)
    copies = {
        site.display_url(each.url): site.display_url(each.folded_into.url) for each in site.pages if each.folded_into
    }
    assert copies == {"/index.html": "/", "/a?utm_source=x": "/a", "/print/a": "/a"}
    assert (outline(pages), site.page_count) == (["1 /", "1.1 /a", "1.2 /b"], 3)


@pytest.mark.parametrize("seed", range(20))
def test_any_claims_give_one_tree_whatever_the_order_of_responses(seed):
    random = Random(seed)
    paths = ["/", *(f"/{random.choice(['', 'x/', 'x/y/'])}{name}" for name in "abcdefghijkl")]
    pages = {
        path: f'<link rel="{random.choice(["up", "next", "canonical"])}" href="{random.choice(paths)}">'
        + links(*random.sample(paths, 3))
        for path in paths
    }
    site = built(pages)
    assert sorted(each.url for each in site.tree) == sorted(each.url for each in site.visitor_pages)
    assert outline(pages) == outline(pages, order=Random(seed))


def test_tools_come_after_articles():
    tool = '<meta name="robots" content="noindex,nofollow">Recent changes'
    pages = {"/": f"<nav>{links('/changes', '/garden')}</nav>{links('/fern')}", "/changes": tool}
    assert outline(pages | {"/garden": "Garden", "/fern": "Fern"}) == [
        "1 /",
        "1.1 /garden",
        "1.2 /fern",
        "1.3 /changes",
    ]
