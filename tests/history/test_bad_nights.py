"""No state stays inconclusive for good, and no later command turns a bad night green."""

from contextlib import ExitStack

import pytest
from fake_dns import SETTING
from refusals import assert_refused
from webserver import Reply, links, page, refusing_origin

import linkspider

PAGES = {f"/{name}": page(f"About {name}", title=name) for name in ("ash", "birch", "cedar", "elm", "fir")}


def test_hosts_that_worked_and_now_refuse_have_answered(serve, crawl):
    others = [serve({"/": "A partner"}) for _ in range(3)]
    site = serve({"/": links(*(other.url for other in others))})
    assert crawl(site.url).status == 0
    for other in others:
        other.shutdown()
        other.server_close()
    outcome = crawl(site.url, timeout=1)
    assert (outcome.status, set(outcome.verdicts().values())) == (1, {"unreachable/refused"})


def test_ten_hosts_that_refuse_in_a_first_run_have_answered(serve, crawl):
    with ExitStack() as ports:
        site = serve({"/": links(*(ports.enter_context(refusing_origin()) for _ in range(10)))})
        outcome = crawl(site.url)
    assert (outcome.status, len(outcome.problems("unreachable"))) == (1, 10)


def test_a_proxy_that_refuses_says_nothing_of_the_hosts(serve, crawl, closed_port):
    site = serve({"/": links(*(serve({"/": "A partner"}, host="127.0.0.2").url for _ in range(10)))})
    outcome = crawl(site.url, env={"http_proxy": closed_port, "no_proxy": "127.0.0.1"})
    assert (outcome.status, set(outcome.verdicts().values())) == (2, {"skipped/offline"})


def test_outside_hosts_that_stay_silent_are_reported_from_the_third_run_on(serve, scrapy_crawl, tmp_path):
    site = serve({"/": links(*(f"http://{letter}.dead.test/" for letter in "abcdefghij"))})
    env, seen = {"DNS_IS_DOWN_IF_THIS_EXISTS": str(tmp_path / "no")}, []
    for _ in range(4):
        outcome = scrapy_crawl("-s", SETTING, start=site.url, env=env)
        seen.append((outcome.status, len(outcome.problems("unreachable"))))
    assert seen == [(2, 0), (2, 0), (1, 10), (1, 10)]


@pytest.mark.parametrize("title", ["Our card", "Down for maintenance"])
def test_a_site_that_really_became_one_page_keeps_its_history(serve, crawl, cli, title):
    site = serve({"/": links(*PAGES), **PAGES})
    crawl(site.url)
    site.routes = {"/*": page("Call us", title=title)}
    assert [crawl(site.url).status for _ in range(4)] == [2, 2, 1, 1]
    outcome = crawl(site.url)
    assert "too long to be an outage" in outcome.problems("closed")[0]["detail"]
    assert outcome.summary["run"] == 4
    cli("ignore", "--from", outcome.out, "--reason", "it is one page now")
    assert crawl(site.url).status == 0


def test_a_challenge_is_never_taken_for_the_site(serve, crawl):
    site = serve({"/*": page("Wait", title="Just a moment...")})
    assert [crawl(site.url).status for _ in range(3)] == [2, 2, 2]


@pytest.mark.parametrize(
    ("heading", "status"),
    [
        ("We keep your lifts under maintenance", 0),
        ("Under maintenance", 2),
        ("Acme - Under Maintenance", 2),
        ("This site is under maintenance", 2),
        ("We are currently undergoing scheduled maintenance", 2),
    ],
)
def test_a_firm_may_speak_of_maintenance(serve, crawl, heading, status):
    assert crawl(serve({"/*": page(f"<h1>{heading}</h1>", title="Acme")}).url).status == status


def test_no_later_command_turns_a_bad_night_green(serve, crawl, cli, tmp_path):
    site = serve({"/": links(*PAGES), **PAGES})
    good = crawl(site.url, out=tmp_path / "good")
    out = crawl(site.url).out
    routes, site.routes = site.routes, {"/*": Reply(status=403)}
    assert_refused(crawl(site.url), "inconclusive: ")
    summary = (out / "summary.json").read_bytes()

    report = cli("report", out, "--reports", "html,markdown,junit")
    assert report.status == 2 and report.stdout.splitlines()[-1].startswith("INCONCLUSIVE: the last run failed")
    assert (out / "summary.json").read_bytes() == summary
    assert "inconclusive" in (out / "summary.md").read_text() and 'errors="1"' in (out / "junit.xml").read_text()
    assert not linkspider.load(out).ok
    assert cli("diff", good.out, out).status == 2
    assert "inconclusive" in cli("overview", out, "--out", tmp_path / "overview").stdout
    assert 'report.html?outdated"' in (tmp_path / "overview/overview.html").read_text()

    site.routes = routes
    assert (crawl(site.url).status, cli("report", out).status) == (0, 0)
