"""What is assumed about a folder when no option says: its root, its public URL and its clean URLs."""

import pytest
from webserver import links

from linkspider import OptionError
from linkspider.inputs.starts import find_starts
from linkspider.options.options import Options

PUBLIC, NONE = "https://site.test/proj/", "http://folder.invalid/"
PATHS = {"index.html": "", "a.html": "a.html", "guide/index.html": "guide/", "guide/é b.html": "guide/%C3%A9%20b.html"}
PLAIN = dict.fromkeys(PATHS, "x")


def canonical(url):
    return f'<link rel="canonical" href="{url}">'


def naming(base, more=""):
    return {file: canonical(base + path) + more for file, path in PATHS.items()}


def sitemap(base):
    return "<urlset>" + "".join(f"<url><loc>{base}{path}</loc></url>" for path in PATHS.values()) + "</urlset>"


@pytest.fixture
def opened(folder, monkeypatch):
    def open_site(files, *starts, **options):
        monkeypatch.chdir(folder(files, name="repo"))
        return find_starts(Options(start=starts or (".",), **options)).folder

    return open_site


@pytest.mark.parametrize(
    ("files", "url"),
    [
        (naming(PUBLIC), PUBLIC),
        (naming(PUBLIC) | {"a.html": canonical("https://medium.test/me/a.html")}, PUBLIC),
        (PLAIN | {"a.html": canonical("https://medium.test/me/a.html")}, NONE),
        (PLAIN | {f"posts/{n}.html": canonical(f"https://medium.test/posts/{n}.html") for n in range(3)}, NONE),
        (naming("file:///usr/share/doc/"), NONE),
        (PLAIN | {"sitemap.xml": sitemap(PUBLIC)}, PUBLIC),
        (PLAIN | {"sitemap.xml": sitemap(PUBLIC)[:-3]}, PUBLIC),
        (PLAIN | {"sitemap.xml": sitemap("None")}, NONE),
        (PLAIN | {"CNAME": "\ufeffDocs.Site.test\r\n"}, "https://docs.site.test/"),
        (PLAIN | {"CNAME": "not a host"}, NONE),
        (PLAIN | {"index.html": links("/proj/", "/proj/a.html", "/proj/guide/", "/proj/gone")}, NONE + "proj/"),
        (PLAIN | {"index.html": '<base href="/proj/">' + links("a.html", "guide/")}, NONE + "proj/"),
        (PLAIN | {"index.html": links("/old/a.html")}, NONE),
        (PLAIN | {"index.html": links("/gone/", "/gone/index.html")}, NONE),
        (PLAIN | {"index.html": links("/old/a.html", "/old/guide/", "/a.html", "/guide/")}, NONE),
        (naming("https://site.test/latest/", links("/v1/a.html", "/v1/guide/")), NONE + "v1/"),
    ],
)
def test_the_public_url(opened, files, url):
    assert opened(files).url == url


@pytest.mark.parametrize(
    ("files", "clean_urls", "bare_folders"),
    [
        ({"index.html": links("a", "guide/%C3%A9%20b")}, True, False),
        ({"index.html": links("a", "guide/%C3%A9%20b.html")}, False, False),
        ({"index.html": links("guide")}, False, False),
        (naming(PUBLIC), False, False),
        (naming(PUBLIC) | {"guide/index.html": canonical(PUBLIC + "guide")}, False, True),
    ],
)
def test_clean_urls(opened, files, clean_urls, bare_folders):
    hosting = opened(PLAIN | files).hosting
    assert (hosting.clean_urls, bool(hosting.bare_folders)) == (clean_urls, bare_folders)


def test_options_outweigh_evidence(opened):
    site = opened(naming(PUBLIC, links("/a")) | {"_redirects": ""}, base_url="/", clean_urls=False)
    assert (site.url, site.hosting.clean_urls) == (NONE, False)


@pytest.mark.parametrize(
    ("files", "start", "root"),
    [
        ({"site/guide/a.html": links("../index.html")}, "site/guide/a.html", "site"),
        ({"site/guide/index.html": links("../index.html")}, "site/guide", "site"),
        ({"site/a/b/c.html": links("/style.css")}, "site/a/b/c.html", "site"),
        ({"site/a/b.html": canonical(PUBLIC + "a/b.html") + links(PUBLIC + "style.css")}, "site/a", "site"),
        ({"site/guide/a.html": links("b.html"), "site/guide/b.html": ""}, "site/guide/a.html", "site/guide"),
        ({"site/index.html": links("/style.css", "/", "/README.md"), "index.html": "a template"}, "site", "site"),
        ({"site/index.html": links("../README.md")}, "site", "site"),
        ({"site/a.html": links("/README.md")}, "site/a.html", "site"),
        ({"notes/a.html": links("../README.md")}, "notes/a.html", "."),
        ({"site/v2/a.html": links("../style.css"), "site/v2/CNAME": ""}, "site/v2/a.html", "site/v2"),
        ({"site/v2/a.html": links("../style.css"), "site/v2/.nojekyll": ""}, "site/v2/a.html", "site/v2"),
        ({"site/v2/a.html": links("../style.css"), "site/v2/.nojekyll": "By mdBook."}, "site/v2/a.html", "site"),
    ],
)
def test_the_root_is_where_the_links_work(opened, files, start, root):
    repository = {".git/HEAD": "", "README.md": "", "site/index.html": "", "site/style.css": ""}
    assert opened(repository | files, start).root == root


@pytest.mark.parametrize(("root", "message"), [("missing", "no folder missing"), ("guide", "does not hold all")])
def test_a_wrong_root_is_refused(opened, root, message):
    with pytest.raises(OptionError, match=message):
        opened(PLAIN, "a.html", root=root)
