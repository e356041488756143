import json
import re
import sqlite3
import zipfile
from contextlib import closing

import openpyxl
from articles import article, home, results, words
from browser import opened
from cli_runner import ROOT
from fake_dns import PRIVATE, SETTING
from playwright.sync_api import expect
from webserver import Reply, links, redirect

import linkspider

PDF = Reply(b"%PDF" * 50, type="application/pdf")


def pages(routes):
    return {path: Reply(body) if isinstance(body, str) else body for path, body in routes.items()}


def test_each_mistake_of_a_relaunch_is_found_and_nothing_else(serve, crawl, cli, tmp_path):
    skip = '<a href="#content">Skip</a><p id="content">'
    old = {f"/{number}.html": article(number, more=skip + '<p id="part">') for number in range(10)}
    old["/"] = home(*old, "/1.html#part", "/?p=12", "/menu.pdf") + '<link rel="stylesheet" href="/old.css">'
    old |= {"/?p=12": article(12), "/menu.pdf": PDF, "/old.css": Reply("", type="text/css")}
    new = {
        f"/n/{number}/": article(number, f"Headline {'qrstuvwxyzqrs'[number]}{number}", "new")
        for number in (0, 1, 2, 3, 4, 5, 6, 12)
    }
    new |= {"/files/menu.pdf": PDF, "/8.html": article(8, theme="new")}
    new["/"] = new["/?p=12"] = home(*new)
    new |= {f"/{number}.html": redirect(f"/n/{number}/") for number in (0, 1)}
    new |= {"/2.html": redirect("/n/0/"), "/3.html": redirect("/"), "/4.html": redirect("/n/4/", 302)}
    new |= {"/5.html": redirect("/hop"), "/hop": redirect("/n/5/"), "/9.html": Reply(status=401)}
    live, staging = serve(pages(old)), serve(pages(new))
    before = crawl(live.url, out=tmp_path / "before")
    done = crawl(staging.url, old=before.out, reports="csv,xlsx")
    assert results(done, staging.url) == {
        "/": "kept",
        "/0.html": "moved",
        "/1.html": "moved",
        "/2.html": "wrong_page /n/2/",
        "/3.html": "home_page /n/3/",
        "/4.html": "temporary /n/4/",
        "/5.html": "chain /n/5/",
        "/6.html": "gone /n/6/",
        "/7.html": "gone",
        "/8.html": "kept",
        "/9.html": "unverified",
        "/?p=12": "home_page /n/12/",
        "/menu.pdf": "gone /files/menu.pdf",
    }
    rows = done.rows("migration")
    assert list(rows[6].values())[:4] == [f"{live.url}/5.html", "chain", f"{staging.url}/n/5/", "301 301 200"]
    assert {(row["reason"], row["severity"]) for row in done.problems("migration")} == {
        *((reason, "error") for reason in ("gone", "home_page", "wrong_page")),
        *((reason, "warning") for reason in ("temporary", "chain", "anchor")),
        ("unverified", "note"),
    }
    assert [row["url"] for row in done.problems("migration") if "#" in row["url"]] == [f"{staging.url}/1.html#part"]
    assert (done.status, "/6.html" in done.pages(staging.url)) == (1, False)
    assert openpyxl.load_workbook(done.out / "crawl.xlsx")["Migration"].max_row == len(rows) + 1
    counts = json.loads((done.out / "summary.json").read_text())["migration"]
    assert (counts["gone"], counts["moved"], sum(counts.values())) == (3, 2, len(rows))

    diff = cli("diff", before.out, done.out)
    for line in [
        "migration  /2.html  [new]",
        "page gone  /6.html  (probably moved to /n/6/)",
        "page moved  /0.html  (to /n/0/)",
    ]:
        assert line in diff.stdout.splitlines()
    assert diff.status == 1

    (before.out / "crawl.sqlite").unlink()
    (done.out / "migration.csv").unlink()
    requests = len(staging.log)
    assert (cli("report", "out").rows("migration"), len(staging.log)) == (rows, requests)
    assert list(linkspider.load(done.out).migration["result"]) == [row["result"] for row in rows]


def test_old_urls_keep_the_rules_of_the_crawl(serve, crawl, tmp_path):
    site = serve(
        {
            "/": links("/a") + '<a href="/purge/1" data-method="delete">Purge</a>',
            "/a": "A",
            "/robots.txt": Reply("User-agent: *\nDisallow: /private", type="text/plain"),
            "/sitemap.xml": lambda _: Reply(
                f"<urlset><url><loc>{site.url}/orphan</loc></url></urlset>", type="text/xml"
            ),
            "/orphan": "Orphan",
            "/unlinked": links("/orphan", "/beyond"),
            "/ship/*": redirect("/", 303),
        }
    )
    other = serve({"/*": "The old site"})
    refused = ["/private", "/logout", "/purge/1", "/excluded", "/ship/2"]
    listed = ["/orphan", f"{other.url}/unlinked", "/ship/1", *refused]
    (tmp_path / "old.txt").write_text("\n".join(listed))
    done = crawl(site.url, old="old.txt", auth="ann:secret", exclude="/excluded")
    assert [path for path in [*refused, "/beyond"] if path in site.paths] == []
    assert {results(done, site.url)[path] for path in refused} == {"unverified"}
    assert results(done, site.url)["/unlinked"] == "kept"
    assert [row["url"] for row in done.rows("problems") if "orphan" in row["url"]] == [f"{site.url}/orphan"]
    assert {seen.headers.get("authorization") for seen in other.log} == {None}


def test_an_old_domain_that_redirects_is_asked_itself_and_can_give_the_sitemap(serve, crawl):
    new = serve(pages({"/": home("/blog/rye", "/spelt/"), "/blog/rye": article(1), "/spelt/": article(2)}))
    old = serve({"/rye": redirect(f"{new.url}/blog/rye"), "/index.xml": redirect("/all.xml")})
    old.routes["/all.xml"] = Reply(
        f"<sitemapindex><sitemap><loc>{old.url}/1.xml</loc></sitemap></sitemapindex>", type="text/xml"
    )
    entries = "".join(f"<url><loc>{old.url}/{name}</loc></url>" for name in ("spelt", "rye"))
    old.routes["/1.xml"] = Reply(f"<urlset>{entries}</urlset>", type="text/xml")
    done = crawl(new.url, old=f"{old.url}/index.xml", reports="csv,redirects")
    assert results(done) == {f"{old.url}/spelt": f"gone {new.url}/spelt/", f"{old.url}/rye": "moved"}
    rules = done.out / f"redirects-http_127.0.0.1_{old.port}/_redirects"
    assert rules.read_text().splitlines()[1:] == [f"/spelt {new.url}/spelt/ 301"]

    missing = crawl(new.url, old=f"{old.url}/none.xml")
    assert (missing.status, "none.xml answers 404" in missing.stderr) == (2, True)


def test_expected_urls_decide_and_a_soft_404_is_gone(serve, crawl, tmp_path):
    routes = {"/": home("/x/", "/y/"), "/x/": article(1), "/y/": article(2), "/x": redirect("/x/")}
    routes |= {"/a": redirect("/x/"), "/b": redirect("/x/"), "/c": redirect("/"), "/*": "<h1>Page not found</h1>"}
    site = serve(pages(routes))
    (tmp_path / "plan.csv").write_text("old,new\n/a,https://live.example/x\n/b,/y/\n/c,/\n/d,/y/\n/e,\n")
    found = results(crawl(site.url, old="plan.csv"), site.url)
    assert found == {"/a": "moved", "/b": "wrong_page /y/", "/c": "moved", "/d": "gone /y/", "/e": "gone"}


def test_a_folder_remembers_its_own_past_until_the_redirects_are_in_place(folder, crawl, tmp_path):
    site = folder(
        {
            "index.html": home("a b.html", "b.html", "c.html"),
            "a b.html": article(1),
            "b.html": article(2),
            "c.html": article(3),
        }
    )
    crawl(site)
    (site / "a b.html").rename(site / "é.html")
    folder({"index.html": home("é.html", "b.html", "c.html")})
    for state in ("new", "still"):
        done = crawl(site, old=tmp_path / "out", reports="csv,redirects")
        assert [(row["check"], row["state"]) for row in done.rows("problems")] == [("migration", state)]
    folder({"_redirects": (done.out / "_redirects").read_text()})
    done = crawl(site, old=tmp_path / "out")
    assert (done.status, results(done, "http://folder.invalid")["/a%20b.html"]) == (0, "moved")
    assert [row["state"] for row in done.problems("migration")] == ["fixed"]


def test_a_crawl_of_format_1_is_matched_by_titles_and_hashes(crawl, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as database:
        database.executescript((ROOT / "tests/stored/1/crawl.sql").read_text())
    site = tmp_path / "site"
    for path in (ROOT / "demo").rglob("*.*"):
        copy = site / str(path.relative_to(ROOT / "demo")).replace("winter-menu", "xyz")
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(path.read_bytes().replace(b"</title>", b"</title>New theme"))
    found = results(
        crawl(site, old="old.sqlite", base_url="https://bakery.example/", offsite="skip"), "https://bakery.example"
    )
    assert {url: result for url, result in found.items() if "gone" in result} == {"/winter-menu.html": "gone /xyz.html"}


def test_a_vanished_page_has_probably_moved(folder, crawl):
    site = folder({"index.html": home("a.html", "b.html"), "a.html": article(1), "b.html": article(2)})
    crawl(site)
    (site / "a.html").unlink()
    folder({"index.html": home("c.html", "b.html"), "c.html": article(1, "Retitled")})
    for _ in range(2):
        [row] = crawl(site).problems("vanished")
        assert row["detail"].endswith("probably moved to http://folder.invalid/c.html")


def test_every_report_says_how_sure_a_proposal_is(folder, crawl, tmp_path):
    site = folder({"index.html": home("a.html", "b.html"), "a.html": article(1), "b.html": article(2)})
    before = crawl(site, out=tmp_path / "before").out
    crawl(site)
    for name in ("a.html", "b.html"):
        (site / name).unlink()
    folder({"index.html": home("c.html", "x/b.html"), "c.html": article(1), "x/b.html": article(3, "Article ccc")})
    for check, options in (("vanished", {}), ("migration", {"old": before})):
        done = crawl(site, **options)
        found = {row["url"].rpartition("/")[2]: row["certainty"] for row in done.problems(check)}
        assert found == {"a.html": "proved", "b.html": "likely"}
    with opened(done.out / "report.html", "#view=migration") as tab:
        expect(tab.locator(".rows .row")).to_contain_text(["/c.htmlProved", "/x/b.htmlLikely, not proved: its content"])


def test_a_preview_stands_for_the_old_site_in_scrapy_too(serve, scrapy_crawl, tmp_path):
    preview = serve(pages({"/pr-1/": home("n/rye"), "/pr-1/n/rye": article(1), "/pr-1/a": redirect("/pr-1/n/rye")}))
    (tmp_path / "old.txt").write_text("https://live.example/docs/a\n/docs/rye /docs/n/rye\n")
    done = scrapy_crawl(
        start=f"{preview.url}/pr-1/",
        base_url="https://live.example/docs/",
        old=tmp_path / "old.txt",
        reports="csv,redirects",
    )
    assert results(done, preview.url) == {"/pr-1/a": "moved", "/pr-1/rye": "gone /pr-1/n/rye"}
    assert (done.out / "_redirects").read_text().splitlines()[1:] == ["/docs/rye /docs/n/rye 301"]
    assert done.rows("redirects")[0]["new_url"] == "https://live.example/docs/n/rye"


def test_the_view_lists_the_worst_first_and_keeps_a_title_as_text(folder, crawl, tmp_path):
    title = "&lt;img src=x onerror=alert(1)&gt;"
    before = folder({"index.html": home("a.html", "b.html"), "a.html": article(1, title), "b.html": article(2)}, "old")
    after = folder({"index.html": home("a.html", "c.html"), "a.html": article(1, title), "c.html": article(2)})
    done = crawl(after, old=crawl(before, out=tmp_path / "before").out)
    with opened(done.out / "report.html", "#view=migration") as tab:
        rows = tab.locator(".rows .row")
        expect(rows).to_contain_text([re.compile(r"/b\.html.*gone.*404.*/c\.html"), "Welcome", "<img src=x"])
        tab.select_option("[name=result]", "kept")
        expect(rows).to_have_count(2)


def test_the_old_urls_of_a_public_site_reach_no_private_address(serve, scrapy_crawl, tmp_path):
    inside = serve({"/*": "Private"}, host=PRIVATE)
    site = serve({"/": "Home", "/bounce": redirect(f"{inside.url}/a")})
    start = f"http://site.test:{site.port}"
    (tmp_path / "old.txt").write_text(f"/bounce\n{inside.url}/listed\n")
    done = scrapy_crawl("-s", SETTING, start=start, old=tmp_path / "old.txt")
    assert (results(done, start), inside.paths) == ({"/bounce": "unverified", "/listed": "gone"}, [])


def test_an_old_domain_that_redirects_only_a_few_urls_is_asked_itself(serve, crawl, tmp_path):
    new = serve(pages({"/": home("/new"), "/new": article(1)}))
    old = serve({"/11": redirect(f"{new.url}/new")})
    (tmp_path / "old.txt").write_text("".join(f"{old.url}/{number}\n" for number in range(12)))
    found = results(crawl(new.url, old="old.txt"), old.url)
    assert found == {f"/{number}": "gone" for number in range(11)} | {"/11": "moved"}


def test_a_campaign_link_to_the_home_page_is_kept(folder, crawl, tmp_path):
    campaigns = ["/?srsltid=a", "/?gad_source=1&gclid=b", "/?utm_source=c&mc_cid=d", "/index.html?msclkid=e"]
    (tmp_path / "old.txt").write_text("\n".join([*campaigns, "/?p=3&utm_source=c"]))
    found = results(crawl(folder({"index.html": home()}), old="old.txt"), "http://folder.invalid")
    assert found == dict.fromkeys(campaigns, "kept") | {"/?p=3&utm_source=c": "home_page"}


def test_another_generator_owes_the_old_home_page_but_not_the_old_theme(folder, crawl, tmp_path):
    old = {"index.html": home("a.html") + '<link rel="icon" href="favicon.png">', "favicon.png": "", "404.html": "Lost"}
    old["a.html"] = article(1, "Rye bread", more='<a id="rye-bread" href="#rye-bread">¶</a>')
    before = crawl(folder(old, "old"), base_url="https://site.example/docs/", out=tmp_path / "before")
    new = folder({"index.html": '<title>Start</title><a href="docs/a.html">Rye</a>', "docs/a.html": article(1)})
    done = crawl(new, base_url="https://site.example/", old=before.out)
    assert results(done, "https://site.example") == {"/docs/": "gone /", "/docs/a.html": "kept"}
    assert len(done.problems("migration")) == 1


def test_a_repeated_run_remembers_lost_anchors_and_wrong_pages(folder, crawl, tmp_path):
    old = {"a.html": article(1, more='<p id="part">'), "b.html": article(2)}
    site = folder({"index.html": home("a.html#part", "b.html"), **old})
    assert crawl(site, old=tmp_path / "out").status == 0
    new = {"a.html": article(1), "b.html": article(3), "c.html": article(2)}
    folder({"index.html": home(*new), **new})
    for state in ("new", "still"):
        found = {(row["reason"], row["state"]) for row in crawl(site, old=tmp_path / "out").problems("migration")}
        assert found == {("anchor", state), ("wrong_page", state)}


def test_search_consoles_zip_file_is_read_as_it_comes(folder, crawl, tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as export:
        export.writestr("Queries.csv", "Top queries,Clicks\nbakery.example,9\nrye bread,3\n")
        export.writestr("Pages.csv", "Top pages,Clicks\nhttps://bakery.example/,9\nhttps://bakery.example/rye,3\n")
        export.writestr("Filters.csv", "Filter,Value\nSearch type,Web\nPage,+https://bakery.example/\n")
    site = folder({"index.html": home()})
    assert results(crawl(site, old="export.zip"), "http://folder.invalid") == {"/": "kept", "/rye": "gone"}
    (tmp_path / "export.zip").write_bytes(b"PK")
    assert "export.zip: it cannot be unpacked" in crawl(site, old="export.zip").stderr


def test_a_markdown_page_is_found_by_its_wording(folder, crawl, tmp_path):
    def page(title, seed):
        return f"---\ntitle: {title}\n---\n{words(seed)}\n"

    others = {"README.md": page("Start", 0), "other.md": page("Other", 3)}
    before = crawl(folder({**others, "trim.md": page("Trim", 1)}, "old"), out=tmp_path / "before")
    new = folder({**others, "text/Trim.md": page("text.Trim", 1), "video/Trim.md": page("Trim", 2)})
    assert results(crawl(new, old=before.out), "http://folder.invalid")["/trim.md"] == "gone /text/Trim.md"
