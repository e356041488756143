import asyncio
import os
import sys
import time
from contextlib import closing

import pytest
from cli_runner import ROOT, flags, run
from webserver import links

from linkspider.crawler import parser_pool
from linkspider.extractors.document import Document, Note
from linkspider.extractors.parser import DocumentParser
from linkspider.job.resume import resume_or_create
from linkspider.model.enums import NoteTopic, Reason
from linkspider.options.options import Options
from linkspider.store.crawl_data import FetchResult, PageDetails, RunInfo
from linkspider.store.database import Store

HASTY = "import linkspider.crawler.parser_pool as p, linkspider.cli as c; p.DEADLINE = 1; c.main()"
KNOT = "<span>" * 200_000 + "</p>" * 200_000


def test_markup_that_takes_too_long_costs_only_its_page(serve, tmp_path):
    large = "<p>words</p>" * 50_000
    site = serve(
        {"/": links("/knot", "/large"), "/knot": KNOT, "/large": large + links("/later")}
        | {"/later": large + links("/gone")}
    )
    arguments = [sys.executable, "-c", HASTY, "crawl", site.url, *flags({"out": tmp_path / "out"})]
    assert run(arguments, tmp_path / "out", tmp_path).verdicts(site.url) == {
        "/knot": "unverified/too_large",
        "/large": "ok",
        "/later": "ok",
        "/gone": "broken/not_found",
    }


@pytest.mark.parametrize(("backlog", "workers"), [(10**9, 1), (-1, 3)])
def test_more_workers_start_only_while_all_are_full(monkeypatch, backlog, workers):
    monkeypatch.setattr(parser_pool, "_cores", lambda: 3)
    monkeypatch.setattr(parser_pool, "BACKLOG_BYTES", backlog)
    large = Document("http://site.test/", "text/html", b"word " * 200_000)

    async def ready_workers():
        pool = parser_pool.ParserPool(DocumentParser())
        parsing = asyncio.gather(*(pool.parse(large, links=True) for _ in range(5)))
        while not parsing.done() and sum(worker.is_ready for worker in pool._workers) < 3:
            await asyncio.sleep(0.01)
        count = len(pool._workers)
        parsing.cancel()
        await pool.close()
        await asyncio.gather(parsing, return_exceptions=True)
        return count

    assert asyncio.run(ready_workers()) == workers


# Runs in the crawl's process and in its workers: the parser meets this fate on /odd.
FATE = """
import os, signal, time
from linkspider.extractors.parser import DocumentParser

def parse(self, document, links=True, parse=DocumentParser.parse):
    if document.url.endswith("/odd"):
        {}
    return parse(self, document, links)

DocumentParser.parse = parse
"""
KILL = "os.kill(os.getpid(), signal.SIGKILL)"


def with_fate(folder, fate):
    hooks = folder({"sitecustomize.py": FATE.format(fate)})
    return {"PYTHONPATH": os.pathsep.join([str(ROOT), str(hooks)])}


@pytest.mark.parametrize("words", [1, 250_000])
def test_a_page_whose_worker_is_killed_is_parsed_again(serve, crawl, folder, words):
    site = serve({"/": links("/odd"), "/odd": "<p>words</p>" * words + links("/gone")})
    done = crawl(site.url, env=with_fate(folder, f"os.path.exists('killed') or (os.mkdir('killed'), {KILL})"))
    assert done.verdicts(site.url) == {"/odd": "ok", "/gone": "broken/not_found"}


@pytest.mark.parametrize("words", [1, 250_000])
def test_a_page_that_kills_every_parser_fails_the_run_and_does_not_end_it(serve, crawl, folder, words):
    site = serve({"/": links("/odd", "/fine"), "/odd": "<p>words</p>" * words, "/fine": "Fine"})
    done = crawl(site.url, env=with_fate(folder, KILL))
    assert (done.status, done.verdicts(site.url)) == (1, {"/odd": "unverified/unread", "/fine": "ok"})
    (row,) = done.problems("unread")
    assert "signal 9" in row["detail"]
    assert not done.problems("unverified")


def test_time_in_which_a_worker_does_not_run_is_not_counted(serve, folder, tmp_path):
    site = serve({"/": links("/odd"), "/odd": "word " * 120_000 + links("/gone")})
    arguments = [sys.executable, "-c", HASTY, "crawl", site.url, "--out=out"]
    done = run(arguments, tmp_path / "out", tmp_path, with_fate(folder, "time.sleep(2)"))
    assert done.verdicts(site.url) == {"/odd": "ok", "/gone": "broken/not_found"}


@pytest.mark.parametrize("fault", [{"error": Reason.TOO_LARGE}, {"notes": (Note(NoteTopic.UNFINISHED, "it crashed"),)}])
def test_a_resumed_run_asks_for_an_unread_page_again(tmp_path, fault):
    run_info = RunInfo(Options().of_role("crawl"), ["http://site.test/"], time.time(), "1")
    with closing(Store.create(tmp_path / "crawl.sqlite", run_info)) as store:
        for url, more in {"http://site.test/": {}, "http://site.test/odd": fault}.items():
            store.add(
                store.data.add_url(url), FetchResult(status=200, size=9, **more), PageDetails(checked=time.time())
            )
        store.commit()
    store, notice = resume_or_create(tmp_path / "crawl.sqlite", run_info, fresh=False)
    store.close()
    assert "1 URLs are done" in notice


def test_a_worker_that_cannot_start_costs_no_page(serve, crawl, folder):
    hooks = folder({"sitecustomize.py": "import os, sys\nif 'extractors.worker' in sys.orig_argv[-1]: os._exit(1)"})
    site = serve({"/": "<p>words</p>" * 50_000 + links("/gone")})
    done = crawl(site.url, env={"PYTHONPATH": os.pathsep.join([str(ROOT), str(hooks)])})
    assert done.verdicts(site.url) == {"/gone": "broken/not_found"}


def test_what_a_start_up_hook_prints_does_not_hang_the_crawl(serve, crawl, folder):
    hooks = folder({"sitecustomize.py": "print('profiler attached')"})
    site = serve({"/": "<p>words</p>" * 50_000 + links("/gone")})
    done = crawl(site.url, env={"PYTHONUNBUFFERED": "1", "PYTHONPATH": os.pathsep.join([str(ROOT), str(hooks)])})
    assert done.verdicts(site.url) == {"/gone": "broken/not_found"}


PLUGIN = """
import re
import linkspider

@linkspider.extractor("own")
def own(document):
    if document.url.endswith("/endless"):
        re.match("(a+)+b", "a" * 100)
    for node in document.tree.css("[data-href]"):
        yield node.attributes["data-href"], "", "a"
"""


def test_the_limit_holds_with_a_plugin_extractor(serve, tmp_path):
    (tmp_path / "own.py").write_text(PLUGIN)
    routes = {"/": links("/knot", "/large", "/endless", "/deep"), "/knot": KNOT, "/endless": "Short"}
    routes["/deep"] = "<span></p>" * 60_000  # quadratic only for the parser behind `tree`
    site = serve(routes | {"/large": "<p>words</p>" * 50_000 + '<b data-href="/gone"></b>'})
    arguments = [sys.executable, "-c", HASTY, "crawl", site.url, *flags({"out": "out", "plugins": "own.py"})]
    done = run(arguments, tmp_path / "out", tmp_path)
    assert done.verdicts(site.url) == {
        "/knot": "unverified/too_large",
        "/large": "ok",
        "/endless": "unverified/too_large",
        "/deep": "ok",
        "/gone": "broken/not_found",
    }
    details = {row["url"].removeprefix(site.url): row["detail"] for row in done.problems("unread")}
    assert "its markup" in details["/knot"]  # stopped in a worker, and not left to run to its end here
    assert "its extractors" in details["/endless"]
