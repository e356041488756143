"""What users type into a start or a proxy's URL is not passed on."""

import gzip
import sqlite3
import zipfile
from contextlib import closing

import pytest
from refusals import assert_refused
from smtp_server import text_of
from webserver import Reply, links, page, redirect

from linkspider.inputs.bare_hosts import as_url
from linkspider.util.redaction import redact


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("https://ada:s3#cret@site.test/", "https://site.test/"),
        ("https://ada:123/s3cret@site.test/", "https://site.test/"),
        ("https://ada@mail.test:s3/cret@site.test/", "https://site.test/"),
        ("ada:s3cret@site.test", "site.test"),
        ("https://ada:s3cret", "https://ada:[hidden]"),
        ("https://site.test/?lang=de&access_token=s3cret", "https://site.test/?lang=de&access_token=[hidden]"),
        ("https://site.test/?_vercel_share=s3cret", "https://site.test/?_vercel_share=[hidden]"),
        ("http://localhost:8080/@ada", "http://localhost:8080/@ada"),
        ("site.test:8080/?to=a@b.test", "site.test:8080/?to=a@b.test"),
        ("http://[::1]:8080/", "http://[::1]:8080/"),
        ("public/index.html", "public/index.html"),
    ],
)
def test_redact(typed, shown):
    assert redact(typed) == shown


@pytest.mark.parametrize("start", ["http://ada:s3#cret@{}", "http://ada:s3/cret@{}", "ada:s3cret@{}"])
def test_a_password_that_breaks_the_start_is_neither_printed_nor_mailed(serve, crawl, mail_server, start):
    inbox, site = mail_server("smtp+plain"), serve({})
    outcome = crawl(start.format(f"127.0.0.1:{site.port}"), **inbox.options)
    assert_refused(outcome, "is no URL")
    assert "cret" not in outcome.stderr + inbox[0]["Subject"] + text_of(inbox[0])


def test_a_proxys_password_is_not_printed(serve, crawl, closed_port):
    proxy = closed_port.replace("//", "//ada:s3/cret@")
    outcome = crawl(serve({}).url, env={"http_proxy": proxy})
    assert_refused(outcome, "cannot read")
    assert "cret" not in outcome.stderr + (outcome.out / "summary.json").read_text()


def test_a_token_in_the_start_stays_out_of_names_mail_and_the_sitemap(serve, cli, mail_server, tmp_path):
    inbox = mail_server("smtp+plain")
    site = serve({"/?token=s3cret": links("/a?id=1&token=s3cret", "/gone?token=s3cret"), "/a?*": "A page"})
    mail = ["--mail-to", "admin@example.test", "--smtp", inbox.options["smtp"]]
    assert cli("crawl", f"{site.url}/?token=s3cret", "--reports", "csv,sitemap", *mail).status == 1
    (out,) = (tmp_path / "reports").iterdir()
    assert out.name == f"127.0.0.1_{site.port}"
    sitemap = (out / "sitemap.xml").read_text()
    assert f"<loc>{site.url}/</loc>" in sitemap and f"<loc>{site.url}/a?id=1</loc>" in sitemap
    parts = [text_of(inbox[0]), text_of(inbox[0], "html"), next(inbox[0].iter_attachments()).get_content()]
    assert all("/gone?token=[hidden]" in part and "s3cret" not in part for part in parts)


@pytest.mark.parametrize(
    ("typed", "scheme"),
    [
        ("intranet.test:8080", "https"),
        ("192.0.2.7/admin", "https"),
        ("localhost.test:8080", "https"),
        ("http://intranet.test:8080", "http"),
        ("localhost:8080", "http"),
        ("127.0.0.1:8080/admin", "http"),
    ],
)
def test_a_login_leaves_this_machine_only_over_https(typed, scheme):
    assert as_url(typed, has_login=True).startswith(f"{scheme}://")


SECRET = "Zq7x-41pLm"
REPORTS = "csv,html,json,xlsx,junit,sarif,markdown,github,sitemap"


def guarded(reply):
    return lambda seen: reply if f"token={SECRET}" in seen.path else Reply(status=403)


def everything_in(outcome):
    """What a run printed and wrote. The data in the HTML pages is made from the same store."""
    parts = [outcome.stdout.encode(), outcome.stderr.encode(), *(path.read_bytes() for path in outcome.out.iterdir())]
    with zipfile.ZipFile(outcome.out / "crawl.xlsx") as workbook:
        return b"".join([*parts, *map(workbook.read, workbook.namelist())])


def test_a_token_in_the_start_reaches_the_site_and_no_output(serve, scrapy_crawl, tmp_path):
    other = serve({"/*": "Share this"})
    hrefs = [f"/{path}?token={SECRET}" for path in ("a", "moved", "gone")]
    shares = [f"{other.url}/?u=%2F%3Ftoken%3D{SECRET}", f"{other.url}/?steal=[hidden]"]
    routes = {
        "/?*": guarded(page(links(*hrefs, *shares), title=f"Preview {SECRET}")),
        "/a?*": guarded(page("A")),
        "/moved?*": guarded(redirect(f"/a?token={SECRET}")),
    }
    site, feed = serve(routes), tmp_path / "out/items.jsonl"
    outcome = scrapy_crawl("-O", feed, "-L", "DEBUG", start=f"{site.url}/?token={SECRET}", reports=REPORTS)
    assert list(outcome.verdicts().values()) == [
        "ok",
        "redirect/permanent",
        "broken/not_found",
        *["skipped/secret"] * 2,
    ]
    assert b"/gone?token=[hidden]" in everything_in(outcome) and SECRET.encode() not in everything_in(outcome)
    assert not other.log


def test_a_start_may_redirect_with_its_token_to_another_origin(serve, crawl):
    site = serve({"/?*": guarded(page("Home"))})
    old = serve({"/?*": redirect(f"{site.url}/?token={SECRET}")})
    assert crawl(f"{old.url}/?token={SECRET}").status == 0


def test_a_rendered_pages_scripts_can_use_the_token(serve, crawl):
    script = """fetch("/api" + location.search).then((reply) => reply.text()).then((html) => list.innerHTML = html)"""
    site = serve(
        {"/?*": guarded(page(f'<p id="list"><script>{script}</script>')), "/api?*": guarded(page(links("/x")))}
    )
    assert crawl(f"{site.url}/?token={SECRET}", render="always").verdicts(site.url) == {"/x": "broken/not_found"}


def test_a_secret_that_is_a_word_is_hidden_only_as_the_parameter(serve, crawl):
    site = serve({"/?key=garden": links("/garden?key=garden"), "/garden?key=garden": "Roses"})
    assert crawl(f"{site.url}/?key=garden").verdicts(site.url) == {"/garden?key=[hidden]": "ok"}


def test_a_token_that_an_earlier_release_stored_is_in_no_report(serve, crawl, cli):
    site = serve({"/?*": guarded(page(links(f"/gone?token={SECRET}")))})
    out = crawl(f"{site.url}/?token={SECRET}").out
    with closing(sqlite3.connect(out / "crawl.sqlite")) as store, store:
        store.execute("UPDATE urls SET url = replace(url, '[hidden]', ?)", [SECRET])
        store.execute("UPDATE meta SET value = replace(value, '[hidden]', ?) WHERE key = 'run'", [SECRET])
    report = cli("report", out)
    assert report.verdicts(site.url) == {"/gone?token=[hidden]": "broken/not_found"} and SECRET not in report.stdout
    again = crawl(f"{site.url}/?token={SECRET}", reports=REPORTS)
    assert again.summary["changes"]["still"] == 1 and SECRET.encode() not in everything_in(again)


def test_a_token_of_the_start_is_hidden_in_the_old_urls_too(serve, crawl, tmp_path):
    site = serve({"/?*": guarded(page("Home")), "/kept?*": guarded(page("Kept"))})
    (tmp_path / "old.txt").write_text(f"{site.url}/kept?token={SECRET}\n{site.url}/gone?token={SECRET}\n")
    outcome = crawl(f"{site.url}/?token={SECRET}", old="old.txt", reports=REPORTS)
    assert (outcome.summary["migration"]["kept"], outcome.summary["migration"]["gone"]) == (1, 1)
    assert SECRET.encode() not in everything_in(outcome)


def test_a_parameter_that_is_named_hidden_does_not_get_the_token(serve, crawl):
    site = serve({"/?*": guarded(page(links("/list?filter[hidden]=1"))), "/list?filter[hidden]=1": "List"})
    assert crawl(f"{site.url}/?token={SECRET}").verdicts(site.url) == {"/list?filter[hidden]=1": "ok"}


def test_a_token_in_a_gzipped_sitemap_is_hidden_too(serve, crawl):
    site = serve({"/?*": guarded(page("Home")), "/a?*": guarded(page("A"))})
    sitemap = f"<urlset><url><loc>{site.url}/a?token={SECRET}</loc></url></urlset>"
    site.routes["/robots.txt"] = Reply("Sitemap: /sitemap.xml.gz", type="text/plain")
    site.routes["/sitemap.xml.gz"] = Reply(gzip.compress(sitemap.encode()), type="application/gzip")
    outcome = crawl(f"{site.url}/?token={SECRET}", reports=REPORTS)
    assert outcome.pages(site.url)["/a?token=[hidden]"]["verdict"] == "ok"
    assert SECRET.encode() not in everything_in(outcome)
