"""A crawl with no network, for sites of thousands of pages and for choosing the order of the answers.

All that decides what is fetched and what it means is the real thing: reader, frontier, walk, store and site.
"""

import asyncio
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from webserver import Seen, WebServer

from linkspider import urls
from linkspider.crawler.frontier import Frontier
from linkspider.extractors import Reader
from linkspider.extractors.document import Document, media_type
from linkspider.options import Options
from linkspider.site import Site
from linkspider.store import Store
from linkspider.store.record import Answer, Content, Run

ORIGIN = "http://site.test"


def simulate(routes, start="/", order=None, **options):
    """`routes` are as for a WebServer. `order` is a Random that picks the next request to be answered."""
    run = Run(Options(**options).of_role("crawl", "report"), [ORIGIN + start], 0.0, "test")
    with TemporaryDirectory() as scratch, closing(Store.create(Path(scratch, "crawl.sqlite"), run)) as store:
        walk, asked = asyncio.run(_crawl(store, SimpleNamespace(routes=routes), order))
        run.finished = True
        site = Site(store, walk)
        links = [(_short(link.source.url), _short(link.target), _name(link.verdict)) for link in site.links()]
        pages = [
            (_short(page.url), page.depth, page.parent and page.parent.url, page.section, page.read, page.verdict)
            for page in site.pages
        ]
    verdicts = {target: verdict for _, target, verdict in links}
    return SimpleNamespace(links=links, pages=pages, verdicts=verdicts, asked=asked, complete=site.complete)


async def _crawl(store, server, order):
    waiting, asked, reader, record = [], [], Reader(), store.record
    frontier = Frontier(store, lambda id, first: waiting.insert(0 if first else len(waiting), id))
    walking = asyncio.create_task(frontier.run(lambda walk: asyncio.sleep(0)))
    while not walking.done():
        if waiting:
            id = waiting.pop(order.randrange(len(waiting)) if order else 0)
            url = record.urls[id]
            asked.append(_short(url))
            reply = WebServer.reply_to(server, Seen("GET", _short(url), {}, b"", 0, 0))
            body = reply.body.encode()
            answer, content = Answer(reply.status, size=len(body), content_type=media_type(reply.type, body)), Content()
            if location := reply.headers.get("Location"):
                answer.location = record.url_ids[urls.resolve(url, location)]
            elif answer.succeeded:
                reads = not frontier.walk.has_scope or frontier.walk.scope.reads(url)
                record.take(reader.read(Document(url, reply.type, body), reads), answer, content)
            store.add(id, answer, content)
            frontier.answered(id, answer)
        await asyncio.sleep(0)
    walking.result()
    return frontier.walk, asked


def _short(url):
    return url.removeprefix(ORIGIN)


def _name(verdict):
    return f"{verdict.name}/{verdict.reason}".rstrip("/")
