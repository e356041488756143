"""The course of a crawl: walk the site until no result needs another request, then rule out outages and lost logins."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from scrapy.crawler import Crawler

from linkspider.checks.check import Need
from linkspider.crawler.current_run import fail_crawl
from linkspider.crawler.login.session import Session
from linkspider.crawler.middlewares.credentials import CredentialsMiddleware
from linkspider.crawler.middlewares.private_addresses import PrivateAddressMiddleware
from linkspider.crawler.middlewares.robots import RobotsMiddleware
from linkspider.crawler.old_urls import OldUrlRequests
from linkspider.crawler.outages import whole_site
from linkspider.crawler.outages.deploys import DeployCheck
from linkspider.crawler.outages.monitor import OutageMonitor
from linkspider.crawler.outages.network import NetworkCheck
from linkspider.crawler.outages.prober import Prober
from linkspider.crawler.recheck import Recheck
from linkspider.crawler.scheduling.frontier import Frontier
from linkspider.crawler.scheduling.host_queues import HostQueues
from linkspider.crawler.unlinked_pages import statuses_of
from linkspider.errors import ChangedSiteError, OutageError, StartError
from linkspider.heuristics.pages import USUAL_SITEMAPS
from linkspider.history.baseline import Baseline
from linkspider.history.closed import record_closed_pages
from linkspider.history.fix_verifier import was_trusted
from linkspider.history.vanished import VanishedFinder
from linkspider.job.previous_run import site_names
from linkspider.job.state import CrawlState
from linkspider.model.enums import Unseen
from linkspider.site.build import build_site
from linkspider.site.site import Site
from linkspider.site.start_errors import require_a_start, require_pages
from linkspider.site.verdicts import FRAGMENT_REASONS
from linkspider.site.walk.walk import Walk
from linkspider.store.reader import StoreReader
from linkspider.util import urls

if TYPE_CHECKING:
    from linkspider.crawler.render.renderer import Renderer

MAX_SITEMAP_ROOTS = 20

_LASTING_SILENCE = (
    "No outside host has answered for several runs, so their links are reported as unreachable. "
    "On a machine without a network, give offsite=skip."
)


class CrawlCoordinator:
    """Runs the phases of a crawl in order, and leaves the finished site in the run's state."""

    def __init__(
        self,
        crawler: Crawler,
        state: CrawlState,
        frontier: Frontier,
        hosts: HostQueues,
        prober: Prober,
        renderer: "Renderer | None",
    ) -> None:
        self._crawler = crawler
        self._state = state
        self._store = state.store
        self._frontier = frontier
        self._hosts = hosts
        self._prober = prober
        self._renderer = renderer
        self._old_urls = OldUrlRequests(state.setup.old, state.store, frontier) if state.setup.old else None
        self._network = NetworkCheck(prober, self._forget_host, state.previous.store if state.previous else None)
        self._recheck = Recheck(state.setup.recheck, state.store, prober) if state.setup.recheck else None
        self._deploys = None if self._recheck else DeployCheck(state.store, prober)
        self.monitor = OutageMonitor(state.store, hosts, prober, self._confirm_login, partial(fail_crawl, crawler))

    async def run(self) -> None:
        if self._renderer:
            await self._renderer.start()
        seconds = None if self._recheck else self._state.options.max_time
        timer = asyncio.get_running_loop().call_later(seconds, self._run_out_of_time) if seconds else None
        try:
            site = self._state.site = await self._walk_until_settled()
        except StartError:
            self._store.discard()
            raise
        finally:
            if timer:
                timer.cancel()
        if seconds and self._store.run.unreached:
            self._store.run.stopped_after = seconds
        self._hosts.hold_all()
        previous = self._previous_crawl_of(site)
        try:
            await self._verify(site, Baseline(previous, site) if previous else None)
        except (OutageError, StartError):
            self._store.discard()  # no response of this run is worth resuming from
            raise
        if previous and Need.VANISHED in self._state.setup.needs:
            finder = VanishedFinder(previous, site, self._recheck.plan.urls if self._recheck else ())
            host = self._hosts.get(urls.origin(site.scope.roots[0]), is_site=True)
            finder.conclude(await statuses_of(finder.unlinked, self._crawler, host))
        if self._old_urls:
            self._old_urls.record()
        self._store.run.finished = True

    def _run_out_of_time(self) -> None:
        self._frontier.run_out_of_time()
        if self._frontier.walk.has_scope:
            self._hosts.drop_queued()

    async def _walk_until_settled(self) -> Site:
        """Some results prove unreliable only after a walk. Those are deleted, and the next walk requests them again."""
        while True:
            await self._frontier.run(self._find_sitemaps)
            if self._old_urls:
                await self._old_urls.visit()
            if await self.monitor.review():
                continue
            site = build_site(self._store, self._frontier.walk)
            require_a_start(site)
            if self._deploys and await self._deploys.review(site):
                self._state.notices.append("The site has changed since the interruption, so its pages were read again.")
                continue
            if self._renderer and not self._frontier.is_out_of_time and self._renderer.requeue_for_rendering(site):
                continue
            if self._recheck and await self._recheck.review(site):
                continue
            if self._expire_cached_offsite(site) or await self._network.review(site):
                continue
            if not self._network.failure:
                return site
            if self._state.has_lasted(Unseen.NETWORK):
                self._store.run.lasting[Unseen.NETWORK] = self._network.failure
                self._state.notices.append(_LASTING_SILENCE)
                return site
            self._store.run.offline = self._network.failure
            return build_site(self._store)

    async def _verify(self, site: Site, baseline: Baseline | None) -> None:
        """Raises if what was crawled is not the site: an outage's page, a logged-out view, or nothing at all."""
        stand_ins = baseline.stand_ins if baseline else set()
        with self._unless_lasting():
            await whole_site.check_start_page(site, self._prober)
        if session := self._session():
            await session.audit(site.pages, stand_ins)
        if baseline:
            with self._unless_lasting():
                await whole_site.check_former_pages(site, baseline, self._prober)
            record_closed_pages(site, baseline)
        require_pages(site, self._state.options)
        self._store.run.stand_ins = sorted(page.url for page in stand_ins)

    @contextmanager
    def _unless_lasting(self) -> Iterator[None]:
        """What looks like an outage run after run is the site. The check `closed` then reports it."""
        try:
            yield
        except ChangedSiteError as error:
            if not self._state.has_lasted(Unseen.SITE):
                raise
            self._store.run.lasting.setdefault(Unseen.SITE, error.args[0])

    def _previous_crawl_of(self, site: Site) -> StoreReader | None:
        previous = self._state.previous
        return previous.store if previous and previous.is_of(site_names(site, self._state.setup.out)) else None

    def _expire_cached_offsite(self, site: Site) -> bool:
        """Deletes the cached results that lack a linked anchor, which may be new. True if there were any."""
        if not self._state.options.trust_offsite:
            return False
        pages = {
            site.page_of(target).final
            for verdict, targets in site.targets_by_verdict.items()
            if verdict.reason in FRAGMENT_REASONS
            for target in targets
        }
        expired = [page.id for page in pages if was_trusted(site, page)]
        self._store.delete_results(*expired)
        return bool(expired)

    async def _find_sitemaps(self, walk: Walk) -> None:
        """Those that robots.txt names, or else those in the usual places."""
        run, scope = self._store.run, walk.scope
        is_wanted = Need.SITEMAPS in self._state.setup.needs and self._state.options.depth is None
        robots = self._crawler.get_downloader_middleware(RobotsMiddleware)
        if robots and is_wanted and not run.sitemaps and not run.part_url:
            for root in scope.roots[:MAX_SITEMAP_ROOTS]:
                if root.startswith("http"):
                    is_sub_path_folder = root == run.folder_url and urls.path(root) != "/"  # it has no robots.txt
                    rules = None if is_sub_path_folder else await robots.rules(urls.origin(root))
                    named = [urls.resolve(root, url) or "" for url in rules.sitemaps] if rules else []
                    run.sitemaps += [url for url in named if scope.is_internal(url)] or _usual_sitemaps(walk, root)
            self._store.save_run()
        self._frontier.sitemaps.update(map(self._store.data.add_page_url, run.sitemaps))
        if self._old_urls:
            await self._old_urls.read_sitemaps()

    def _session(self) -> Session | None:
        credentials = self._crawler.get_downloader_middleware(CredentialsMiddleware)
        return credentials.session if credentials else None

    async def _confirm_login(self) -> None:
        if session := self._session():
            await session.confirm()

    def _forget_host(self, origin: str) -> None:
        self._hosts.forget_failures(origin)
        if addresses := self._crawler.get_downloader_middleware(PrivateAddressMiddleware):
            addresses.forget(origin)


def _usual_sitemaps(walk: Walk, root: str) -> list[str]:
    data = walk.data
    homes = (data.results[data.redirect_chain(start.id)[-1]] for start in walk.starts[:MAX_SITEMAP_ROOTS])
    linked = " ".join(data.urls[target] for home in homes if home for target in home.links.target_ids)
    return [root + path for path, sign in USUAL_SITEMAPS.items() if sign in linked]
