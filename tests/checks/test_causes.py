"""One row for one cause, and a row of its own for each mistake of an author."""

import sqlite3
from contextlib import closing

import pytest
from catalogues import prose
from msgspec.structs import replace
from webserver import Reply, links, page

from linkspider.history.state import HISTORY_AFTER, History, key_of
from linkspider.mail.sent_log import SentLog
from linkspider.mail.smtp import PASSWORD_VARIABLE
from linkspider.store.serialize import pack, unpack

PASSWORD = {PASSWORD_VARIABLE: "s3cret"}
NAMES = ["ash", "beech", "cedar", "elm", "fir", "hazel", "larch", "maple", "oak", "pine", "rowan", "yew"]
TEMPLATES = ["/file/*#L*", "/de/**", "/print/*"]
AUTHORS = [
    "/file/ash#L99",  # under a template's pattern
    "/print/ash",  # a template's link, which an author has written too
    *(f"/leaflets/{name}.pdf" for name in NAMES[:5]),  # the template's link mostly works
    *(f"/gone/{name[::-1]}" for name in NAMES),  # one text, but nothing ties the link to its page
    *(f"/tree/{name}/contact" for name in NAMES[:5]),  # one slip, on some pages
    *(f"/menu/{name}" for name in NAMES[:5]),
]

pytestmark = pytest.mark.filterwarnings("ignore:.*(login_data|Requiring AUTH)")


def tracker(changes=NAMES, widths=(1, 2, 3, 4, 5, 6, 7, 8)):
    sizes = ", ".join(f"/_next/image?url=%2Fgone.png&w={width}00 {width}00w" for width in widths)
    menu = "<nav>" + "".join(f'<a href="/menu/{name}">{name}</a>' for name in NAMES[:5]) + "</nav>"
    routes = {"/leaflets/*": Reply("%PDF", type="application/octet-stream"), "/_next/*": Reply(status=400)}
    routes |= {f"/leaflets/{name}.pdf": Reply(status=404) for name in NAMES[:5]}
    for name in NAMES:
        slip = '<a href="contact">Write to us</a>' if name in NAMES[:5] else ""
        routes[f"/file/{name}"] = page(f"The file {name}", title=f"File {name}")
        routes[f"/tree/{name}/"] = page(
            f'<link rel="alternate" hreflang="de" href="/de/tree/{name}/">{menu}{slip}',
            f'<a href="/print/{name}">Print</a> <a href="/leaflets/{name}.pdf">Leaflet</a>',
            f'<a href="/gone/{name[::-1]}">here</a>',
            title=name,
        )
    for name in changes:
        lines = f'<a href="/file/{name}#L1">1</a>'
        routes[f"/info/{name}"] = routes[f"/ci/{name}"] = page(f"A change to {name}", lines, title=f"Change {name}")
    home = links(*(path for path in routes if path.startswith(("/tree/", "/info/", "/ci/"))))
    own = '<a href="/file/ash#L99">the faulty line</a> <a href="/print/ash">this handout</a>'
    return routes | {"/": page(home, own, f'<img alt="A fern" srcset="{sizes}">', title="Home")}


def paths(site, rows):
    return [row["url"].removeprefix(site.url) for row in rows]


def test_each_cause_is_one_row_and_no_authors_mistake_is_hidden(serve, crawl, cli):
    site = serve(tracker())
    outcome = crawl(site.url, variants="all")
    broken = paths(site, outcome.problems("broken"))
    assert (sorted(broken[:-3]), sorted(broken[-3:])) == (sorted([*AUTHORS, "/gone.png"]), sorted(TEMPLATES))
    assert "12 URLs: /file/ash#L1, /file/beech#L1" in outcome.problems("broken")[broken.index("/file/*#L*")]["detail"]
    assert paths(site, outcome.problems("duplicate_page")) == ["/ci/*"]
    fixes = paths(site, outcome.rows("fixes"))
    assert [fixes.count(url) for url in (*TEMPLATES, "/gone.png", "/ci/*")] == [1] * 5
    assert sum("gone.png" in url for url in outcome.verdicts()) == 8
    assert [url for url in AUTHORS if f"broken  {url}" not in outcome.stdout] == []
    assert "Not shown here: 3 broken" in outcome.stdout

    cli("ignore", "/de/tree/ash/", "/gone.png", "--reason", "One by one")
    cli("ignore", "/file/*#L*", "--in", outcome.out, "--reason", "The whole row")
    accepted = [row for row in outcome.problems("broken") if row["accepted"]]
    assert sorted(paths(site, accepted)) == ["/de/tree/ash/", "/file/*#L*", "/gone.png"]


def test_a_cause_is_news_once_whichever_of_its_links_a_run_sees(serve, crawl, mail_server):
    inbox, site = mail_server(), serve(tracker(NAMES[:6], (1, 2)))
    out = crawl(site.url).out
    # As an earlier version left them, which knew no such groups.
    with closing(sqlite3.connect(out / "crawl.sqlite")) as database, database:
        (stored,) = database.execute("SELECT value FROM meta WHERE key = ?", [HISTORY_AFTER]).fetchone()
        history = unpack(stored, History)
        history.problems = [replace(problem, group=None) for problem in history.problems]
        database.execute("UPDATE meta SET value = ? WHERE key = ?", [pack(history), HISTORY_AFTER])
    SentLog(history.site, set(map(key_of, history.problems))).write(out / ".mailed")
    for changes, widths in ((NAMES[:6], (1, 2)), (NAMES[10:], (7, 8))):
        site.routes = tracker(changes, widths)
        outcome = crawl(site.url, env=PASSWORD, checks="broken,duplicate_page", **inbox.options)
        states = {row["state"] for check in ("broken", "duplicate_page") for row in outcome.problems(check)}
        assert (states, inbox.subjects) == ({"still"}, [])
    site.routes["/"].body += '<a href="/file/elm#L5">where it breaks</a>'
    site.routes |= {f"/de/tree/{name}/": page(f"Der Baum {name}", title=f"Baum {name}") for name in NAMES}
    crawl(site.url, env=PASSWORD, checks="broken", **inbox.options)
    assert inbox.subjects[0].startswith("1 new problem, 1 fixed")


def test_a_folder_that_a_script_loads_is_one_row(folder, crawl):
    files = {f"search/all_{n}.html": f'<title></title><script src="search.js"></script>{n}' for n in range(6)}
    files |= {f"graph_{n}.map": "" for n in range(3)} | {"search/search.js": "", "price-list.pdf": "%PDF"}
    files |= {"search/help.html": '<title>Help</title><script src="search.js"></script>'}
    site = folder(files | {"index.html": '<title>Docs</title><h1>Docs</h1><script src="search/search.js"></script>'})
    rows = crawl(site, checks="orphan").problems("orphan")
    assert [(row["url"].removeprefix("http://folder.invalid"), row["severity"]) for row in rows] == [
        ("/search/help.html", "warning"),
        ("/price-list.pdf", "note"),
        ("/search/", "note"),
        ("/", "note"),
    ]


def test_the_views_that_only_a_programs_own_pages_offer_are_one_row(serve, crawl):
    hidden = '<meta name="robots" content="noindex,nofollow">'
    filters = "".join(f'<a href="/changes?tag={name}">{name}</a>' for name in NAMES[:6])
    minutes = [f"/minutes/{name}.pdf" for name in NAMES[:6]]
    site = serve({
        "/": page(links("/tags", "/members", "/changes?tag=ash"), title="Home"),
        "/tags": page(hidden, filters, title="Tags"),
        "/members": page(hidden, links(*minutes), title="Members"),
    })  # fmt: skip
    broken = paths(site, crawl(site.url).problems("broken"))
    assert (sorted(broken[:-1]), broken[-1]) == (["/changes?tag=ash", *minutes], "/changes?*")


def test_revisions_and_views_that_repeat_their_page_are_one_row_each(serve, crawl):
    routes = {"/": page(links(*(f"/wiki/{name}" for name in NAMES[:3]), "/one", "/two"), title="Home")}
    for name in NAMES[:3]:
        about = f"All about the {name}, which grows in most parts of this country. " * 3
        routes[f"/wiki/{name}"] = routes[f"/wiki/{name}/3"] = page(about, links(f"/wiki/{name}/3"), title=name)
        routes[f"/{name}"] = page(f"Sales of {name}", links(f"/{name}?by=day"), title=f"Sales: {name}")
        routes[f"/{name}?by=day"] = page(prose(NAMES.index(name), 60), title=f"Sales: {name}")
        routes["/"].body += links(f"/{name}", f"/{name}?by=day")
    routes |= {"/one": page("The first", title="Twin"), "/two": page("And the second", title="Twin")}
    site = serve(routes)
    outcome = crawl(site.url)
    assert paths(site, outcome.problems("duplicate_page")) == ["/wiki/*"]
    assert sorted(paths(site, outcome.problems("duplicate_title"))) == ["/**?*", "/one"]


def test_a_link_between_the_views_of_each_page_is_one_row(serve, crawl):
    hidden = '<meta name="robots" content="noindex">'
    pages = [f"/wiki/{name}" for name in (*NAMES[:6], "more/oak", "more/yew")]
    routes = {"/": page(links(*pages), title="Home")}
    for path in pages:
        history, diff = f"{path}?action=history", f"{path}?action=diff&version=1"
        routes[path] = page(prose(path, 60), f'<nav><a href="{history}">History</a></nav>', title=path)
        routes[history] = page(hidden, f'<a href="{diff}">Changes</a>', title=f"History of {path}")
        routes[diff] = page(hidden, f'<a href="{path}?version=0">Initial version</a>', title=f"Changes to {path}")
        routes[f"{path}?version=0"] = Reply(status=404)
    site = serve(routes)
    outcome = crawl(site.url)
    assert sorted(paths(site, outcome.problems("broken"))) == ["/wiki/**?version=*", "/wiki/*?version=*"]
    assert {url for url, row in outcome.pages(site.url).items() if row["section"]} == {"/", *pages}


def test_a_scripts_buttons_are_one_warning(folder, crawl):
    buttons = '<a href="#none" onclick="go()">Go</a> <a role="button" href="#like">Like</a> <a href="#?find">Find</a>'
    slips = '<a href="#both" onclick="go()">A</a> <a href="#both">B</a> <a href="a.html#far" onclick="go()">C</a>'
    outcome = crawl(folder({"index.html": buttons + slips, "a.html": buttons}))
    assert sorted(row["url"].partition("#")[2] for row in outcome.problems("broken")) == ["both", "far"]
    [row] = outcome.problems("unverified")
    assert (row["reason"], row["severity"]) == ("button", "warning") and "4 URLs" in row["detail"]
