"""Which redirects are safe. Each is played against the crawl, as a server that had the rules would answer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import unquote

from linkspider.checks.vanished_state import vanished_state
from linkspider.migration.comparison import outcomes_of
from linkspider.migration.outcome import NAME_ONLY, OldUrlResult, Outcome, Target
from linkspider.model.enums import Reason, VerdictName
from linkspider.site.site import Site
from linkspider.util import urls
from linkspider.util.grouping import group_by

MAX_REDIRECTS = 20  # a browser follows no more

_NO_PAGE = (Reason.HOME_PAGE, Reason.PARKED)


@dataclass(frozen=True)
class Proposal:
    """A redirect that the site lacks."""

    old_url: str
    new_url: str
    target: Target | None  # None if the crawl has seen `new_url` work, and not redirect
    doubt: str  # why it must not become a rule
    is_served: bool = False  # the old URL answers with a file
    is_exact: bool = False  # it is only for the old URL's own query, or for none


class _Place(NamedTuple):
    """What a rule is matched by, besides the query. It holds for each scheme and host name of the site."""

    other_origin: str
    path: str


def played_proposals(site: Site) -> list[Proposal]:
    server = _Server(site)
    return [server.play(proposal) for proposal in server.proposals]


class _Server:
    """The crawled site, with a rule for each proposal that is proved and hides no page."""

    def __init__(self, site: Site) -> None:
        self._site = site
        outcomes = outcomes_of(site)
        live = {self._request(url): url for url in _live_urls(site)}
        known = [*live.values(), *(outcome.tried_url for outcome in outcomes)]
        known += [page.url for page in site.pages if page.verdict.reason != Reason.NOT_FOUND]
        with_query = {self._place(url) for url in known if "?" in url}
        self.proposals: list[Proposal] = []
        for request, (first, *_) in group_by(_proposals(site), lambda each: self._request(each.old_url)).items():
            place = self._place(first.old_url)
            is_exact = "?" in first.old_url or place in with_query or place == self._place(first.new_url)
            doubt = f"it would hide the page {site.public_url(live[request])}" if request in live else first.doubt
            self.proposals.append(replace(first, is_exact=is_exact, doubt=doubt))
        self._rules = {self._request(each.old_url): each for each in self.proposals if not each.doubt}

    def play(self, proposal: Proposal) -> Proposal:
        """It gets the target of the last rule on its way, or a doubt if that way ends badly."""
        if proposal.doubt:
            return proposal
        last = proposal
        for _ in range(MAX_REDIRECTS):
            if not (following := self._next_rule(last)):
                return replace(proposal, new_url=last.new_url, doubt=_fault_of(last.target))
            last = following
        return replace(proposal, doubt="it would loop")

    def _next_rule(self, rule: Proposal) -> Proposal | None:
        """The first that its target meets, also after the site's own redirects."""
        for url in [hop.url for hop in rule.target.page.chain] if rule.target else [rule.new_url]:
            if found := self._rules.get(self._request(url)):
                return found
            if (found := self._rules.get((self._place(url), ""))) and not found.is_exact:
                return found
        return None

    def _place(self, url: str) -> _Place:
        return _Place("" if self._site.scope.is_internal(url) else urls.origin(url), unquote(urls.path(url)))

    def _request(self, url: str) -> tuple[_Place, str]:
        return self._place(url), unquote(url.partition("#")[0].partition("?")[2])


def _proposals(site: Site) -> Iterator[Proposal]:
    for outcome in outcomes_of(site):
        # An expected URL that is dead may get a rule of its own.
        if new_url := outcome.expected.url if outcome.expected else outcome.suggestion:
            yield Proposal(outcome.tried_url, new_url, outcome.expected, outcome.doubt, outcome.is_served)
    for url, record in sorted(vanished_state(site).gone.items()):
        if record.moved_to:
            page = site.page(record.moved_to)
            target = Target(page.url, page, page.verdict) if page else None
            doubt = "this crawl has not seen its target" if record.is_proved else NAME_ONLY
            yield Proposal(url, record.moved_to, target, "" if target and record.is_proved else doubt)


def _live_urls(site: Site) -> set[str]:
    outcomes = outcomes_of(site)
    targets = [outcome.expected.page.final for outcome in outcomes if outcome.expected]
    pages = [page for page in (*site.pages, *targets) if page.result.succeeded]
    live = {page.url for page in pages if not page.soft_404 and not page.redirects_to}
    live |= {outcome.tried_url for outcome in outcomes if outcome.is_served}
    return live - {outcome.tried_url for outcome in outcomes if _ignores_query(outcome)}


def _ignores_query(outcome: Outcome) -> bool:
    """As /?p=12 does on a static host. A rule for that query leaves the home page as it is."""
    return outcome.result == OldUrlResult.HOME_PAGE and "?" in outcome.tried_url


def _fault_of(target: Target | None) -> str:
    if not target:
        return ""
    verdict = target.verdict
    if verdict.fails or verdict.reason in _NO_PAGE:
        return f"its target is dead: {verdict.meaning}"
    return f"its target was not checked: {verdict.meaning}" if verdict.name == VerdictName.SKIPPED else ""
