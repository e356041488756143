"""However a run is ended, the same command carries on and gives an unbroken run's files."""

import json
import random
import resource
import signal
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, suppress

import psutil
import pytest
from cli_runner import command, environment
from webserver import NOT_FOUND, Reply, links, page, redirect

CSV_FILES = ("pages.csv", "links.csv", "problems.csv")


class GatedSite:
    """A seeded site that answers so many requests, and holds the rest until it is opened again."""

    def __init__(self, serve, pages):
        chance = random.Random(6)
        self.routes = {"/": links("/0")}
        for number in range(pages):
            targets = [f"/{chance.randrange(pages + 5)}#{chance.choice('ab')}" for _ in range(4)]
            children = [f"/{child}" for child in (2 * number + 1, 2 * number + 2) if child < pages]
            words = chance.randbytes(8).hex()
            self.routes[f"/{number}"] = page('<p id="a">', words, links(*children, *targets, "/moved"), title=words)
        self.routes["/moved"] = redirect("/1")
        self.gate, self.reached = threading.Event(), threading.Event()
        self.allow(None)
        self.server = serve({"/robots.txt": NOT_FOUND, "/*": self.reply})
        self.url = self.server.url

    def allow(self, requests):
        self.left = requests
        self.gate.set()
        self.gate, self.reached = threading.Event(), threading.Event()

    def reply(self, seen):
        with self.server.lock:
            is_held = self.left == 0
            self.left = self.left and self.left - 1
            gate, reached = self.gate, self.reached
        if is_held:
            reached.set()
            gate.wait(120)
        return self.routes.get(seen.path) or NOT_FOUND


def start(site, out, *more, **popen):
    arguments = command("crawl", site.url, "--out", out, "--timeout", 120, *more)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(arguments, cwd=out.parent, env=environment(), **pipes, **popen)


def stored(out, where="true"):
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"file:{out}/unfinished.sqlite?mode=ro", uri=True)) as store:
        return store.execute(f"SELECT count(*) FROM answers WHERE {where}").fetchone()[0]
    return 0


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def end(process, how):
    """Its parsers must go with it."""
    parsers = psutil.Process(process.pid).children()
    process.send_signal(how)
    stdout, stderr = process.communicate(timeout=120)
    assert "Traceback" not in stderr, stderr
    wait_for(lambda: all(map(is_gone, parsers)))
    return stdout


def interrupt(site, out, how=signal.SIGKILL, requests=40):
    site.allow(requests)
    process = start(site, out)
    wait_for(lambda: site.reached.is_set() and stored(out) >= requests // 2)
    stdout = end(process, how)
    site.allow(None)
    return process.returncode, stdout


def files(out):
    return [(out / name).read_bytes() for name in CSV_FILES]


def test_twenty_kills_at_random_moments_change_no_file(serve, crawl, tmp_path):
    site, out, chance = GatedSite(serve, 500), tmp_path / "killed", random.Random(20)
    unbroken = crawl(site.url)
    for _ in range(20):
        site.allow(chance.randrange(20))  # fewer in all than the site has pages, so no run can finish
        process = start(site, out)
        if chance.random() < 0.8:
            assert site.reached.wait(120)
        time.sleep(chance.uniform(0, 1.3))
        end(process, signal.SIGKILL)
    site.allow(None)
    resumed = crawl(site.url, out=out)
    assert "Resuming the interrupted run" in resumed.stderr
    assert files(out) == files(unbroken.out)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_gives_partial_reports_and_spoils_no_memory(serve, crawl, cli, how):
    site = GatedSite(serve, 100)
    first = crawl(site.url)
    finished, expected = (first.out / "crawl.sqlite").read_bytes(), files(first.out)
    status, stdout = interrupt(site, first.out, how)
    assert (status, first.summary["complete"], first.summary["changes"]["fixed"]) == (2, False, 0)
    assert "STOPPED: the reports are partial" in stdout
    assert "skipped/unfinished" in first.verdicts().values()
    assert (first.out / "crawl.sqlite").read_bytes() == finished

    done, site.server.log[:] = stored(first.out, "status = 200"), []
    resumed = crawl(site.url)
    assert f"Resuming the interrupted run: {done} URLs are done" in resumed.stderr
    assert len(site.server.log) <= len(resumed.pages()) - done + 5  # robots.txt and the like
    assert files(resumed.out)[:2] == expected[:2]
    assert {(row["state"], row["runs"]) for row in resumed.rows("problems")} == {("still", "2")}
    assert not (resumed.out / "unfinished.sqlite").exists()


def test_a_signal_while_unlinked_pages_are_rechecked_loses_none_of_them(serve, crawl):
    site, asked, released = serve({"/": links("/a"), "/a": "here"}), threading.Event(), threading.Event()
    out = crawl(site.url).out
    site.routes = {"/": "no link", "/a": lambda seen: (asked.set(), released.wait(120), NOT_FOUND)[-1]}
    process = start(site, out)
    assert asked.wait(120)
    assert "STOPPED" in end(process, signal.SIGINT)
    released.set()
    assert [row["url"] for row in crawl(site.url).problems("vanished")] == [site.url + "/a"]


def test_a_signal_before_the_first_answer_is_no_crash(serve, tmp_path):
    site = GatedSite(serve, 1)
    assert interrupt(site, tmp_path / "out", signal.SIGINT, requests=0)[0] == 2


@pytest.mark.parametrize(
    ("age", "options", "why"), [(0, {"depth": 30}, "other options (depth)"), (13, {}, "hours ago")]
)
def test_a_stale_or_different_run_starts_afresh(serve, crawl, tmp_path, age, options, why):
    site, out = GatedSite(serve, 60), tmp_path / "out"
    interrupt(site, out)
    with closing(sqlite3.connect(out / "unfinished.sqlite")) as store, store:
        run = json.loads(store.execute("SELECT value FROM meta WHERE key = 'run'").fetchone()[0])
        run["started"] -= age * 3600
        store.execute("UPDATE meta SET value = ? WHERE key = 'run'", [json.dumps(run)])
        store.execute("UPDATE answers SET checked = checked - ?", [age * 3600])
    site.server.log.clear()
    afresh = crawl(site.url, **options)
    assert "Starting afresh" in afresh.stderr
    assert why in afresh.stderr
    assert set(site.server.paths) >= set(afresh.pages(site.url))


@pytest.mark.parametrize("full_in", ["unfinished.sqlite", "the reports"])
def test_a_full_disk_is_one_line_and_loses_nothing(serve, crawl, full_in):
    site = GatedSite(serve, 200)
    site.routes["/"] = links("/0", *["/moved"] * 6000)  # so that links.csv outgrows the store
    first = crawl(site.url)
    before = first.reports
    room = len(before["crawl.sqlite"]) * (1 if full_in == "the reports" else 0.5) + 30_000

    process = start(site, first.out, "--quiet")
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (int(room), int(room)))
    _, stderr = process.communicate(timeout=120)
    assert (process.returncode, stderr.count("\n")) == (2, 1), stderr
    assert "cannot write" in stderr
    assert full_in in stderr
    assert {name: (first.out / name).read_bytes() for name in before} == before

    resumed = crawl(site.url)
    assert "Resuming" in resumed.stderr
    assert files(resumed.out)[:2] == [before["pages.csv"], before["links.csv"]]


@pytest.mark.parametrize("outage", [Reply(status=501), Reply(status=403), page("Hold on"), redirect("/", 302)])
def test_what_an_outage_answered_is_requested_again(serve, crawl, tmp_path, outage):
    site, out = GatedSite(serve, 100), tmp_path / "resumed"
    unbroken, healthy = crawl(site.url), site.routes
    site.routes = healthy | dict.fromkeys(["/7", "/8", "/9"], outage)
    interrupt(site, out, signal.SIGINT, requests=60)
    site.routes = healthy
    assert files(crawl(site.url, out=out).out) == files(unbroken.out)


def test_a_deploy_after_an_interruption_is_noticed(serve, crawl, tmp_path):
    site, out = GatedSite(serve, 100), tmp_path / "resumed"
    interrupt(site, out, signal.SIGINT)
    for path in ("/", "/3"):
        site.routes[path] = page(links("/0", "/1", "/7", "/8", f"{path}new"), title=f"New {path}")
    resumed = crawl(site.url, out=out)
    assert "The site has changed since the interruption" in resumed.stderr
    assert files(out) == files(crawl(site.url).out)


def test_a_page_that_differs_each_time_is_no_deploy(serve, crawl, tmp_path):
    site, out = GatedSite(serve, 100), tmp_path / "resumed"
    site.server.routes["/"] = lambda seen: links("/0", f"/{50 + seen.earlier}")
    interrupt(site, out, signal.SIGINT)
    resumed = crawl(site.url, out=out)
    assert "has changed" not in resumed.stderr
    assert "pages last read before the interruption" in resumed.stdout


@pytest.mark.parametrize(("status", "resumes"), [(502, False), (403, True)])
def test_a_run_is_resumed_after_a_ban_but_not_after_the_site_was_down(serve, crawl, status, resumes):
    site = GatedSite(serve, 200)
    site.server.routes["/*"] = lambda seen: site.reply(seen) if len(site.server.log) < 120 else Reply(status=status)
    assert crawl(site.url, timeout=1.5).status == 2
    site.server.routes["/*"] = site.reply
    if not resumes:
        site.routes["/5"] = page(links("/11", "/12", "/since-the-deploy"), title="Five")
    again = crawl(site.url)
    assert ("Resuming" in again.stderr, "/since-the-deploy" in again.verdicts(site.url)) == (resumes, not resumes)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_while_the_reports_are_written_ends_the_run(serve, crawl, tmp_path, how):
    site, plugin, began = serve({"/": "Home"}), tmp_path / "slow.py", tmp_path / "began"
    plugin.write_text(
        "import pathlib, time, linkspider\n"
        "@linkspider.report('slow')\n"
        f"def slow(analysis, folder): pathlib.Path({str(began)!r}).touch(); time.sleep(100)\n"
    )
    first = crawl(site.url)
    before = first.reports
    process = start(site, first.out, "--plugins", plugin, "--reports", "csv,slow")
    wait_for(began.exists)
    assert "PASSED" not in end(process, how)
    assert (process.returncode, first.summary["errors"][0][:23]) == (2, "the run was interrupted")
    assert {name: first.reports[name] for name in before} == before
