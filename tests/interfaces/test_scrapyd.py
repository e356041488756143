"""A real Scrapyd, in an environment without linkspider, runs the egg that scrapyd-deploy sends it."""

import json
import re
import subprocess
import threading
import zipfile
from itertools import pairwise
from urllib.error import HTTPError

import pytest
from scrapyd_server import Scrapyd, client, wait_for
from webserver import Reply, links, page
from wheel_builder import (
    PACKAGES,
    copy_checkout,
    files_in,
    plain_environment,
    python_without_linkspider,
)

from linkspider.scrapy_commands._scrapyd import ScrapydReportDir


@pytest.fixture(scope="module")
def scrapyd(tmp_path_factory):
    home, checkout = tmp_path_factory.mktemp("scrapyd"), copy_checkout(tmp_path_factory.mktemp("checkout"))
    python, env = python_without_linkspider(home / "venv"), plain_environment()
    assert subprocess.run([python, "-c", "import linkspider"], cwd=home, env=env, capture_output=True).returncode
    with Scrapyd(python, home, max_proc=4, jobs_to_keep=100) as server:
        settings = checkout / "scrapy.cfg"
        settings.write_text(settings.read_text().replace("http://127.0.0.1:6800", server.url))
        before = set(checkout.rglob("*"))
        assert '"spiders": 1' in client(checkout, "scrapyd_client.deploy")
        server.checkout, server.litter = checkout, set(checkout.rglob("*")) - before
        yield server


def test_egg_holds_both_packages_and_leaves_no_litter(scrapyd):
    assert scrapyd.litter == set()
    with zipfile.ZipFile(next(scrapyd.home.glob("eggs/linkspider/*.egg"))) as egg:
        names = {name for name in egg.namelist() if not name.startswith("EGG-INFO/") and not name.endswith(".pyc")}
    assert names == files_in(scrapyd.checkout, *PACKAGES)


def test_two_sites_at_once(scrapyd, serve):
    both_are_running = threading.Barrier(2, timeout=200)

    def after_meeting(seen):
        both_are_running.wait()
        return "Here"

    def members_only(seen):
        return page(links("/a", "/meet")) if seen.headers.get("x-token") == "s3cr3t" else Reply(status=401)

    sound = serve({"/": members_only, "/a": "A", "/meet": after_meeting})
    faulty = serve({"/": links("/gone", "/meet"), "/meet": after_meeting})
    first = scrapyd.schedule(start=sound.url, headers="X-Token: env:SITE_TOKEN", reports="all", timeout=200)
    arguments = ["--arg", f"start={faulty.url}", "--arg", "timeout=200"]
    second = client(scrapyd.checkout, "scrapyd_client", "schedule", "-p", "linkspider", "site", *arguments).split()[-1]

    assert scrapyd.log(first)[-1].startswith("PASSED")
    assert scrapyd.log(second)[-1].startswith("FAILED: 1 problem")
    assert scrapyd.verdicts(first) == {f"{sound.url}/a": "ok", f"{sound.url}/meet": "ok"}
    assert scrapyd.verdicts(second) == {f"{faulty.url}/gone": "broken", f"{faulty.url}/meet": "ok"}
    for job, site, status in ((first, sound, 0), (second, faulty, 1)):
        summary = scrapyd.summary(job)
        assert (summary["complete"], summary["exit_status"], summary["errors"]) == (True, status, [])
        assert json.loads((scrapyd.home / f"reports/127.0.0.1_{site.port}/summary.json").read_text()) == summary
        address = re.search(r"/logs/\S+", scrapyd.log(job)[0])[0]
        assert all("<title>" in scrapyd.get(address + name) for name in ("report.html", "outline.html", "map.html"))
    assert "s3cr3t" not in (scrapyd.home / "scrapyd.log").read_text()


def test_busy_folder_then_cancel_then_resume(scrapyd, serve):
    released = threading.Event()
    names = [f"/{name}" for name in "abcdefgh"]
    # In a chain, all the pages are finished once /slow is requested.
    site = serve({name: page(links(to), title=f"Page {name[1:]}") for name, to in pairwise(["/", *names, "/slow"])})
    site.routes["/slow"] = lambda seen: released.wait(200) and "At last"
    job = scrapyd.schedule(start=site.url, timeout=200)
    wait_for(lambda: "/slow" in site.paths)

    refused = scrapyd.schedule(start=site.url)
    assert scrapyd.log(refused) == [f"linkspider: reports/127.0.0.1_{site.port} is busy: another run is writing to it"]
    assert scrapyd.summary(refused)["exit_status"] == 2
    with pytest.raises(HTTPError):
        scrapyd.report(refused, "report.html")
    workers = [child for child in scrapyd.process.children(recursive=True) if "worker" in str(child.cmdline())]
    assert workers  # one that could not import from the egg would be gone

    scrapyd.get("/cancel.json", project="linkspider", job=job)
    assert scrapyd.log(job)[-1].startswith("STOPPED")
    assert not any(worker.is_running() for worker in workers)
    released.set()
    site.log.clear()
    resumed = scrapyd.schedule(start=site.url)
    assert scrapyd.log(resumed)[-1].startswith("PASSED")
    assert any(line.startswith("Resuming") for line in scrapyd.log(resumed))
    assert set(site.paths) & {"/", *names, "/slow"} == {"/", "/slow"}  # the first is the sample for a deploy
    assert (scrapyd.summary(job)["complete"], scrapyd.summary(resumed)["complete"]) == (False, True)


def test_bad_argument(scrapyd):
    job = scrapyd.schedule(start="no-such-folder", dept=2)
    assert scrapyd.log(job) == ["linkspider: unknown option dept; did you mean depth?"]
    assert scrapyd.summary(job)["errors"] == ["unknown option dept; did you mean depth?"]


def test_rendering(scrapyd, serve):
    site = serve({"/": "<script>document.write('<a hr' + 'ef=/gone>Gone</a>')</script>"})
    job = scrapyd.schedule(start=site.url, render="auto", timeout=100)
    assert scrapyd.log(job)[-1].startswith("FAILED")
    assert scrapyd.verdicts(job) == {f"{site.url}/gone": "broken"}


def test_reports_go_when_their_log_does(tmp_path):
    (logs := tmp_path / "site").mkdir()
    for job in ("first", "second", "third"):
        (logs / "first.log").unlink(missing_ok=True)
        (logs / f"{job}.log").touch()
        ScrapydReportDir.of_job(job, logs / f"{job}.log").put_failure(OSError())
    assert files_in(tmp_path / "site-reports") == {"second/summary.json", "third/summary.json"}
    assert ScrapydReportDir.of_job("other", logs / "third.log") is None
