"""What the commands print, and their exit statuses."""

import os
import pty
import subprocess
from contextlib import suppress

import pytest
from cli_runner import command, environment
from refusals import assert_refused
from webserver import Reply, links, page

from linkspider.job.output_dir import locked
from linkspider.util.text import sanitise


@pytest.fixture(params=["linkspider", "scrapy"])
def either(request, crawl, scrapy_crawl):
    return crawl if request.param == "linkspider" else lambda start, **options: scrapy_crawl(start=start, **options)


def test_exit_statuses(serve, either, tmp_path):
    site = serve({"/": "fine"})
    assert either(site.url).status == 0
    site.routes["/"] = links("/dead")
    found = either(site.url)
    assert (found.status, found.stdout.splitlines()[-1]) == (1, "FAILED: 1 problem to fix.")
    reports = found.reports

    def assert_refused_harmlessly(cause, start=site.url, **options):
        assert_refused(either(start, **options), cause)
        assert found.reports == reports

    assert_refused_harmlessly("did you mean", dept=1)
    assert_refused_harmlessly("not found (404)", site.url + "/dead")
    assert_refused_harmlessly("cannot write to", out=found.out / "summary.json" / "below")
    with locked(found.out):
        assert_refused_harmlessly("is busy")


def test_links_to_one_dead_host_are_one_entry(serve, crawl, closed_port):
    stdout = crawl(serve({"/": links(*(f"{closed_port}/{number}" for number in range(5)))}).url).stdout
    assert f"unreachable  {closed_port} (5 URLs)\n  - connection refused\n" in stdout
    assert stdout.count("connection refused") == 1


def test_a_folder_has_files_and_lines(folder, crawl):
    folder({"index.html": "<title>t</title>\n\n" + links("dead.html")})
    lines = crawl("site").stdout.splitlines()
    assert lines[:3] == [
        "broken  /dead.html",
        "  - not found (404)",
        '  - in site/index.html:3:10  dead.html "link to dead.html"',
    ]
    assert "Site:     site" in lines


@pytest.mark.parametrize(
    "text", ["\x1b]0;title\x07", "\x9b2J", "a\n::error::b", " ::error::b", "a ##[error]b", "##vso[task.complete]"]
)
def test_text_cannot_act(text):
    shown = sanitise(text)
    assert shown.isprintable()
    assert not shown.lstrip().startswith("::")
    assert "##[" not in shown
    assert "##vso[" not in shown


def test_a_terminal_gets_progress_and_colour_but_nothing_of_a_sites_own(serve, tmp_path):
    site = serve({"/": page(links("http://[\x1b]0;x\x07", "/slow")), "/slow": Reply(delay=0.5)})
    screen, device = pty.openpty()
    arguments, shown = command("crawl", site.url), b""
    with subprocess.Popen(
        arguments, cwd=tmp_path, env=environment(TERM="xterm", NO_COLOR=""), stdout=device, stderr=device
    ):
        os.close(device)
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    assert b" queued, " in shown
    assert b"\x1b[31mbroken\x1b[0m" in shown
    assert b"\x1b]" not in shown


def test_a_reader_that_leaves_changes_no_status(folder, tmp_path):
    arguments = command("crawl", folder({"index.html": "fine"}))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(arguments, cwd=tmp_path, env=environment(), **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
