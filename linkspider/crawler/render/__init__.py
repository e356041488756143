"""Rendering: pages are fetched statically, and run in a browser as well where that may change the answer."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import json
from scrapy import signals

from linkspider import urls
from linkspider.crawler.middlewares.credentials import CredentialsMiddleware
from linkspider.crawler.render import doubts
from linkspider.crawler.render.chromium import find_browser, settings_for
from linkspider.crawler.render.cookies import Cookies
from linkspider.crawler.render.resources import Resources
from linkspider.crawler.render.tabs import Tabs
from linkspider.crawler.render.visit import Visit
from linkspider.extractors.document import Document, Reading, Trait
from linkspider.site import Site
from linkspider.site.verdicts import BY_REASON
from linkspider.store.record import Answer

if TYPE_CHECKING:
    from linkspider.crawler.spider import SiteSpider


@dataclass
class RenderedDocument(Document):
    """Its text is the browser's. Its encoding, in which queries are sent, is still the page's."""

    html: str = ""

    @property
    def text(self) -> str:
        return self.html


class Renderer:
    def __init__(self, spider: SiteSpider) -> None:
        self._spider = spider
        self._job = spider.job
        self._renders_all = self._job.options.render == "always"
        self._has_sampled = False
        self.recalled: set[int] = set()  # pages that are fetched a second time, to be rendered
        crawler = spider.crawler
        crawler.settings.setdict(settings_for(find_browser(self._job.options.browser)), priority="project")
        crawler.signals.connect(self._open, signals.spider_opened)

    def _open(self) -> None:
        spider, crawler = self._spider, self._spider.crawler
        self._resources = Resources(crawler, lambda: spider.frontier.walk, Cookies(spider.client))
        self._tabs = Tabs(crawler, self._job.options.timeout)
        crawler.signals.connect(self._tabs.close, signals.spider_closed)

    async def improve(self, id: int, document: Document, static: Reading, answer: Answer) -> Reading:
        """The page as the browser sees it, if it is worth a look. A script's redirect is left in `answer`."""
        record, url = self._spider.record, self._spider.record.urls[id]
        has_scripts, is_read = static.traits & Trait.SCRIPTS, static.traits & Trait.LINKS
        if "#" in url and not has_scripts:  # no app, so no route: it is the same page as without the fragment
            return self._job.reader.read(Document(document.url, document.content_type, document.body), links=False)
        if is_read and has_scripts:
            static.traits |= Trait.WRITES * doubts.may_add_links(document, static)
        always = self._job.options.render == "always"
        doubted = has_scripts and (self._renders_all or "#" in url or doubts.doubtful_at_sight(document, static))
        if id not in self.recalled and not (is_read and (always or doubted)):
            return static

        is_shell = bool(static.traits & (Trait.BLANK | Trait.SHELL))
        new_visit = partial(Visit, url, document, self._resources, bool(answer.traits & Trait.PUBLIC), is_shell)
        visit = await self._tabs.show(new_visit, self._context(), self._spider)
        if visit.failure:
            static.notes.append(("render", f"The browser could not finish the page: {visit.failure}."))
            return static
        went_to = urls.split_credentials(visit.went_to)[0]
        if went_to and went_to != static.refresh.partition("#")[0]:
            if not is_read or doubts.has_few_links(static):
                answer.location = record.url_ids[went_to]
                return Reading(traits=Trait.RENDERED | Trait.SCRIPT_REDIRECT)
            visit.requests[went_to] = "a"  # a full page that starts a download, say
        return self._merge(document, static, visit)

    def recall(self, site: Site) -> bool:
        """Forgets the pages that only the whole crawl can cast doubt on. True if there are any, to be fetched again."""
        pages = doubts.lacking_anchors(site)
        if not self._has_sampled:
            pages += doubts.sample(site)
        if not self._renders_all and doubts.scripts_add_links(site):
            self._renders_all = True
            pages += [page for page in site.html_pages if page.answer.traits & Trait.SCRIPTS]
        self._has_sampled = True
        unseen = {page.id for page in pages if not page.answer.traits & Trait.RENDERED and not page.answer.notes}
        unseen -= self.recalled
        self.recalled |= unseen
        self._job.store.forget(*unseen)
        return bool(unseen)

    def _context(self) -> dict[str, Any]:
        credentials = self._spider.crawler.get_downloader_middleware(CredentialsMiddleware)
        return {
            "user_agent": self._job.options.user_agent,
            "storage_state": {"cookies": [], "origins": credentials.local_storage if credentials else []},
            "service_workers": "block",  # their requests would not be the page's
            "accept_downloads": False,
            "bypass_csp": True,
        }

    def _merge(self, document: Document, static: Reading, visit: Visit) -> Reading:
        address = visit.final_url if visit.final_url.startswith("http") else document.url
        rendered = RenderedDocument(address, document.content_type, document.body, document.refresh_header, visit.html)
        reading = self._job.reader.read(rendered, links=bool(static.traits & Trait.LINKS))
        reading.traits |= Trait.RENDERED | static.traits & (Trait.SCRIPTS | Trait.WRITES)
        reading.anchors = json.encode(sorted({*json.decode(static.anchors), *json.decode(reading.anchors)})).decode()
        if not reading.traits & Trait.LINKS:
            return reading
        in_page = {target.partition("#")[0] for target in reading.targets}
        for url, tag in sorted(visit.requests.items()):
            if (url := urls.split_credentials(url)[0]) not in in_page:
                reading.targets.append(url)
                reading.labels.append(f"{tag}\t")
        in_html = set(static.targets)
        reading.labels = [
            label if target in in_html else label.replace("\t", " scripted\t", 1)
            for target, label in zip(reading.targets, reading.labels, strict=True)
        ]
        reading.notes += [("script", message) for message in visit.errors]
        if not visit.settled:
            seconds = self._job.options.timeout
            reading.notes.append(
                ("render", f"The page was still changing after {seconds:g} s, and was read as it was.")
            )
        elif reading.traits & Trait.BLANK and visit.left_out:
            url, reason = min(visit.left_out.items())
            reading.notes.append(("render", f"The page stayed blank without {url}: {BY_REASON[reason].meaning}."))
        return reading
