import pytest
from webserver import links, redirect

from linkspider.checks.suggestions.schemes import with_scheme
from linkspider.checks.suggestions.spelling import MAX_LOOKALIKES, Spellings

BASE = "https://site.test"
FILES = [
    *("About.html", "contact.html", "docs/index.html", "docs/setup.html", "img/logo.png", "app.js", "v2/api.html"),
    *("en/imprint.html", "shop/kettle/specs.html", "shop/toaster/index.html", "a/twice.html", "b/twice.html"),
    *("report-2021.html", "appendix-a.html", "text.html", "guides/unlinked.html", "notes.html", "notes.php"),
]
MEANT = {
    "about.html": "About.html",
    "contact.htm": "contact.html",
    "contact": "contact.html",
    "contact.html/": "contact.html",
    "contact.md?from=menu#form": "contact.html?from=menu",
    "cotnact.html": "contact.html",
    "contct.html": "contact.html",
    "Docs/": "docs/",
    "dosc/setup.html": "docs/setup.html",
    "setup.html": "docs/setup.html",
    "old/setup.html#form": "docs/setup.html",
    "blog/tags/news/docs/setup.html": "docs/setup.html",
    "images/logo.png": "img/logo.png",
    "img/logo.jpg": "img/logo.png",
    "guides/Unlinked.html": "guides/unlinked.html",
    "contact.html#Form": "contact.html#form",
    "contact.html#instalation": "contact.html#installation",
    "contact.html#2022-05-06": "contact.html#2022_05_06",
    "contact.html#Caf%C3%A9": "contact.html#caf%C3%A9",
}
DOUBTFUL = [
    *("app.css", "v1/api.html", "de/imprint.html", "shop/toaster/specs.html", "twice.html", "report-2022.html"),
    *("appendix-b.html", "test.html", "notes.htm", "gone/index.html", "other/setup.html#elsewhere"),
    "usr/share/doc/python/using/setup.html",
    *(f"contact.html#{name}" for name in ("index-19", "setName", "javax.net", "XPAth", "11.2", "part-xvii")),
]
ANCHORS = "form installation 2022_05_06 café index-18 getName java.net javax.xml XPath XPATH 1.12 part-xviii"


def suggestions(outcome, origin):
    rows = outcome.problems("broken")
    return {row["url"].removeprefix(origin): row["suggestion"].removeprefix(origin) for row in rows}


def test_suggestions_in_a_folder(crawl, folder):
    content = "".join(f'<p id="{name}">' for name in ANCHORS.split())
    home = links(*MEANT, *DOUBTFUL, "docs/", "docs/setup.html", "docs/index.html")
    site = folder(dict.fromkeys(FILES, f"<meta charset=utf-8>{content}") | {"index.html": home})
    made = suggestions(crawl(site, base_url=BASE, offsite="skip"), BASE + "/")
    expected = MEANT | dict.fromkeys(DOUBTFUL, "")
    assert made == {url if url.startswith("contact.html#") else url.split("#")[0]: to for url, to in expected.items()}


def test_suggestions_on_a_live_site(serve, crawl):
    site = serve({
        "/": links("/guide/", "/guide", "/item?id=1", "/item?id=2", "/old#Part", "/Lost", "/lost", "help@example.org"),
        "/guide/": '<p id="part">',
        "/item?id=1": "An item",
        "/old": redirect("/guide/"),
    })  # fmt: skip
    assert suggestions(crawl(site.url), site.url) == {
        "/guide": "/guide/",
        "/item?id=2": "",
        "/old#Part": "/guide/#part",
        "/Lost": "",
        "/lost": "",
        "/help@example.org": "mailto:help@example.org",
    }


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("www.example.de/a?b", "https://www.example.de/a?b"),
        ("example.com", "https://example.com"),
        ("http//example.net/a", "http://example.net/a"),
        ("ann@example.org?subject=Hi", "mailto:ann@example.org?subject=Hi"),
        *((path, "") for path in ("logo@2x.png", "icon@dark.svg", "pkg@1.2.3", "java.net/a.html", "www.old.html")),
    ],
)
def test_missing_scheme(written, meant):
    assert with_scheme(f"{BASE}/docs/{written}", f"{BASE}/docs/page.html") == meant


def test_doubled_scheme():
    assert with_scheme("http://https//example.com/a", f"{BASE}/") == "https://example.com/a"


def test_no_typo_is_sought_among_too_many_lookalikes():
    crowd = ["s" + "".join("abcdefghij"[int(digit)] for digit in f"{number:03}") for number in range(MAX_LOOKALIKES)]
    assert Spellings(["suggestion", *crowd[1:]], str.lower).closest("sugestion") == ["suggestion"]
    assert Spellings(["suggestion", *crowd], str.lower).closest("sugestion") == []
