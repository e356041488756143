import asyncio
import os
import sys

import pytest
from cli_runner import ROOT, flags, run
from webserver import links

from linkspider.crawler import parser_pool
from linkspider.extractors.document import Document
from linkspider.extractors.parser import DocumentParser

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
    monkeypatch.setattr(parser_pool, "_cores", lambda: 4)
    monkeypatch.setattr(parser_pool, "BACKLOG_BYTES", backlog)
    large = Document("http://site.test/", "text/html", b"word " * 200_000)  # so it must wait for a worker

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
    details = {row["url"].removeprefix(site.url): row["detail"] for row in done.problems("unverified")}
    assert "its markup" in details["/knot"]  # stopped in a worker, and not left to run to its end here
    assert "its extractors" in details["/endless"]
