"""The checks that run by default, but for orphans and the sitemap."""

import ssl

import pytest
import trustme
from webserver import NOT_FOUND, Reply, links, page, redirect

from linkspider.checks.mailto import fault_in
from linkspider.model.enums import Reason
from linkspider.model.verdict import BY_REASON

PROSE = "<p>Enough words to make this a page with something to say, rather than one that is all but blank: {}.</p>"
SHELL = page('<div id="app"></div><script src="/app.js"></script>')
SCRIPT = Reply("", type="text/javascript")


def found(outcome, check, origin, *columns):
    rows = outcome.problems(check)
    assert len({(row["reason"], row["url"]) for row in rows}) == len(rows)
    return {row["url"].replace(origin, ""): tuple(row[name].replace(origin, "") for name in columns) for row in rows}


def test_every_reason_has_advice():
    assert {reason for reason, verdict in BY_REASON.items() if verdict.advice} == set(Reason) - {Reason.NONE}


def test_redirects(serve, crawl):
    other = serve(
        {"/old": redirect("/new"), "/doi": redirect("/doi2", 302), "/doi2": redirect("/new", 302), "/new": ""}
    )
    paths = ("/old#part", "/own#lost", "/two", "/mixed", "/passing", "/passing-twice", "/dead")
    site = serve({
        "/": links(*paths, f"{other.url}/old", f"{other.url}/doi"),
        "/old": redirect("/new"),
        "/own": redirect("/new#part", 308),
        "/two": redirect("/old"),
        "/mixed": redirect("/passing"),
        "/passing": redirect("/new", 302),
        "/passing-twice": redirect("/passing", 307),
        "/dead": redirect("/gone"),
        "/new": '<p id="part">',
    })  # fmt: skip
    assert found(crawl(site.url), "redirect", site.url + "/", "severity", "reason", "suggestion") == {
        "old#part": ("warning", "permanent", "new#part"),
        "own#lost": ("warning", "permanent", "new#part"),
        "two": ("warning", "chain", "new"),
        "mixed": ("warning", "chain", "passing"),
        "passing-twice": ("warning", "chain", ""),
        f"{other.url}/old": ("note", "permanent", f"{other.url}/new"),
    }


def test_mixed_content(serve, crawl, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    plain = serve({"/*": Reply("x", type="text/plain")})
    at = plain.url
    home = page(
        f'<img src="{at}/a.png"><iframe src="{at}/frame"></iframe><link rel=stylesheet href="/s.css"><img src="/hop">',
        f'<meta property="og:image" content="{at}/card.png">',
        f'<a href="{at}/page">a</a><link rel=alternate href="{at}/feed"><a href="{at}/a.png">b</a>',
    )
    style = Reply(f"p {{ background: url({at}/b.png) }}", type="text/css")
    site = serve({"/": home, "/s.css": style, "/hop": redirect(f"{at}/c.png", 302)}, tls=context)
    outcome = crawl(site.url, ca_file=tmp_path / "ca.pem")
    assert set(found(outcome, "mixed_content", at)) == {"/a.png", "/frame", "/b.png", f"{site.url}/hop"}


def test_titles_and_copies(serve, crawl):
    copy, canonical = PROSE.format("copy"), '<link rel="canonical" href="/a">'
    noindex = '<meta name="robots" content="noindex">'
    routes = {
        "/a": page(copy, title="Copied"),
        "/b": page(copy, title="Copied"),
        "/a?utm_source=x": page(copy, title="Copied"),
        "/print": page(canonical, copy, title="Copied"),
        "/print-2": page(canonical, PROSE.format("in large type"), title="Copied"),
        "/hidden": page(noindex, copy, title="Copied"),
        "/one": page(PROSE.format("one"), title="Shared"),
        "/two": page(PROSE.format("two"), title="Shared"),
        "/untitled": page(PROSE.format("untitled"), title=" "),
        "/stub": page('<meta http-equiv="refresh" content="0; url=/a">', title=""),
        "/film-1": page('<video src="/a"></video>', title=""),
    }
    routes["/film-2"] = page('<video src="/b"></video>', title="")
    routes["/"] = routes["/index.html"] = page(links(*routes, "/index.html"), title="Home")
    site = serve(routes)
    outcome = crawl(site.url)
    assert found(outcome, "duplicate_page", site.url, "pages") == {"/a": ("2",)}
    assert found(outcome, "duplicate_title", site.url, "pages") == {"/one": ("2",)}
    assert set(found(outcome, "missing_title", site.url)) == {"/untitled", "/film-1", "/film-2"}
    assert outcome.status == 0


@pytest.mark.parametrize(
    "to",
    [
        *("a@example.com", "a.b+c@mail.example.co.uk?subject=Hi%20there&cc=", "a@example.com,%20b@example.com"),
        *("a@example.com;b@example.com", "?subject=Look", "Ann%20%3Ca@example.com%3E", "a%40example.com"),
        *("j%C3%BCrgen@m%C3%BCller.de", "o'neil@example.ie", "%22a,b%22@example.com", " a@example.com", "a@[10.0.0.1]"),
    ],
)
def test_good_mail_addresses(to):
    assert fault_in(f"mailto:{to}") == ""


@pytest.mark.parametrize(
    "to", ["", "ann", "ann@", "@example.com", "a@example", "a b@example.com", "a@@example.com", "a@example..com",
           "a[at]example.com", "a@example,com", "https://example.com", "a" * 100_000],
    ids=lambda to: to[:20],
)  # fmt: skip
def test_bad_mail_addresses(to):
    assert fault_in(f"mailto:{to}")


def test_a_local_mail_address_is_not_called_malformed():
    assert fault_in("mailto:root%40localhost").startswith('"root@localhost" has no full domain name')


def test_mail_addresses_are_repaired(crawl, folder):
    written = ["/a@example.com", "mailto:b@example.com", "c@example.com&subject=Hi", "d@example.com.", "e", "f@g.org"]
    outcome = crawl(folder({"index.html": links(*(f"mailto:{to}" for to in written))}))
    assert found(outcome, "mailto", "mailto:", "suggestion") == {
        "/a@example.com": ("a@example.com",),
        "b@example.com": ("b@example.com",),
        "c@example.com&subject=Hi": ("c@example.com?subject=Hi",),
        "d@example.com.": ("d@example.com",),
        "e": ("",),
    }


def test_each_trap_is_reported_once_with_its_source(serve, crawl):
    def month(seen):
        number = int(seen.path.partition("=")[2])
        return page(f'{number} <a href="?month={number + 1}">later</a><a href="?month={number - 1}">earlier</a>')

    site = serve({
        "/": links("/events", "/about"),
        "/events": page("What is on", links("/calendar?month=500")),
        "/about": page("Who we are", links("/deep/")),
        "/calendar?*": month,
        "/deep/": '<a href="more/">deeper</a>',
        "/deep/more/*": lambda seen: '<a href="more/">deeper</a>' if seen.path.endswith("/more/") else NOT_FOUND,
    })  # fmt: skip
    assert found(crawl(site.url), "trap", site.url, "first_source", "severity") == {
        "/calendar?month=500": ("/events", "warning"),
        "/deep/": ("/about", "warning"),
    }


def test_limit(crawl, folder):
    names = [f"{number}.html" for number in range(8)]
    outcome = crawl(folder({"index.html": links(*names), "lost.html": ""} | dict.fromkeys(names, "")), max_urls=3)
    (row,) = outcome.problems("limit")
    assert "max_urls=3" in row["detail"] and "6 known URLs" in row["detail"]
    assert not outcome.problems("orphan")


@pytest.mark.parametrize(("home", "severity", "status"), [(SHELL, "error", 1), (links("/a", "/b"), "warning", 0)])
def test_app_shell(serve, crawl, home, severity, status):
    outcome = crawl(serve({"/": home, "/a": SHELL, "/b": SHELL, "/app.js": SCRIPT}).url)
    (row,) = outcome.problems("app_shell")
    assert (row["severity"], outcome.status) == (severity, status)
    assert "render=auto" in outcome.stdout


def test_a_failing_extractor_is_one_finding(crawl, folder, tmp_path):
    plugin = "from linkspider import extractor\n@extractor('odd')\ndef odd(page): raise ValueError(page.url)"
    (tmp_path / "odd.py").write_text(plugin)
    outcome = crawl(folder({"index.html": links("a.html"), "a.html": "text"}), plugins="odd.py")
    (row,) = outcome.problems("extractor")
    assert (row["reason"], row["pages"], row["severity"]) == ("odd", "2", "warning")
    assert "odd failed on 2 documents: ValueError" in row["detail"]


def test_what_the_browser_noted(serve, crawl):
    throws = "<script>throw new Error('{}')</script>".format
    site = serve({
        "/": page(links("/a", "/app"), throws("shared"), throws("alone")),
        "/a": page("A", throws("shared")),
        "/app": SHELL,
    })  # fmt: skip
    outcome = crawl(site.url, render="always", exclude="app.js")
    rows = outcome.problems("script_error")
    assert [("shared" in row["detail"], row["pages"]) for row in rows] == [(True, "2"), (False, "1")]
    assert rows[0]["reason"] != rows[1]["reason"]
    assert found(outcome, "render", site.url, "severity") == {"/app": ("warning",)}


def test_a_bare_login_form_is_no_app_shell(folder, crawl):
    form = '<script src="a.js"></script><form><input name="user"><input type="password"></form>'
    site = folder({"index.html": "<h1>Home</h1>" + links("login.html"), "login.html": form, "a.js": ""})
    assert crawl(site).problems("app_shell") == []


def test_tracs_link_to_what_is_not_there(folder, crawl):
    site = folder({"index.html": '<p>See <a class="missing ticket">#999</a> and <a class="toggle">more</a>.'})
    assert [row["detail"] for row in crawl(site).problems("markup")] == ['<a> has no address, so "#999" leads nowhere']


def test_a_type_that_links_to_its_own_page(folder, crawl):
    site = folder(
        {"index.html": '<title>Class: Array</title><p>Makes an <a href="">Array</a> of a <a href="">Set</a>.'}
    )
    assert [row["detail"] for row in crawl(site).problems("markup")] == ['<a> has no address, so "Set" leads nowhere']


def test_a_short_page_is_the_same_with_a_campaigns_parameters(folder, crawl):
    site = folder({"index.html": links("a.html", "a.html?utm_source=x", "a.html?film=2"), "a.html": "<h1>A</h1>"})
    shown = {url for url, row in crawl(site).pages("http://folder.invalid").items() if row["section"]}
    assert shown == {"/", "/a.html", "/a.html?film=2"}


def test_a_fault_of_a_generated_page_is_not_blamed_on_its_revisions(serve, crawl):
    body = '<meta name="robots" content="noindex,nofollow"><h1>Tags</h1>' + links("/gone")
    routes = {"/": page(links("/log", "/help"), title="Home"), "/help": page(links("/tags/"), title="Help")}
    routes |= {"/log": page(links("/tags/?v=1"), title="Log"), "/tags/": page(body, title="Tags")}
    site = serve(routes | {"/tags/?v=1": page('<link rel="canonical" href="/tags/">', body + "Old", title="Tags")})
    [row] = crawl(site.url).problems("broken")
    assert (row["pages"], row["first_source"]) == ("1", f"{site.url}/tags/")
