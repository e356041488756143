"""Suggests a replacement for a broken or moved link, but only where there is exactly one good candidate."""

import re
from functools import cached_property, lru_cache
from urllib.parse import quote, unquote

from linkspider.checks.suggestions.generated import in_any_build
from linkspider.checks.suggestions.moves import Moves
from linkspider.checks.suggestions.paths import Paths
from linkspider.checks.suggestions.schemes import with_scheme
from linkspider.checks.suggestions.spelling import Spellings
from linkspider.checks.suggestions.suggestion import Suggestion
from linkspider.checks.suggestions.unknown_generator import UnknownGenerator
from linkspider.finding import Finding
from linkspider.heuristics.hosts import is_private
from linkspider.model.enums import NETWORK_ERRORS, Certainty, Reason
from linkspider.site.fragments import finds_anchor
from linkspider.site.page import Page
from linkspider.site.page_identity import fragment_of
from linkspider.site.site import Site

_ANCHOR_PREFIX_RE = re.compile(r"(#/)?\?id=|#")
_BETWEEN_DIGITS_RE = re.compile(r"[-_.\s](?<=\d.)[-_.\s]*+(?=\d)", re.DOTALL)
WAYBACK_MACHINE = "https://web.archive.org/web/"

_DEAD = {*NETWORK_ERRORS, Reason.NOT_FOUND, Reason.SOFT_404, Reason.SERVER_ERROR, Reason.HOME_PAGE, Reason.PARKED}


class Suggester:
    """Builds its indexes when they are first needed, and then takes constant time for each finding."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._anchors = lru_cache(maxsize=64)(site.anchors)
        self._spellings = lru_cache(maxsize=1)(self._spellings_of)
        self._moves = Moves(site)
        self._unknown_generator = UnknownGenerator(site)

    def for_broken(self, finding: Finding) -> Suggestion:
        """It stands for the finding's `url`, so it has a fragment only if that has one."""
        return in_any_build(self._site, finding, self._for_broken(finding), self._unknown_generator)

    def for_redirect(self, finding: Finding) -> Suggestion:
        page = self._site.page(finding.url)
        assert page
        return in_any_build(self._site, finding, self._moves.suggest(page, finding.url), self._unknown_generator)

    def _for_broken(self, finding: Finding) -> Suggestion:
        page = self._site.page(finding.url)
        assert page
        if finding.reason == Reason.MISSING_FRAGMENT:
            return self._other_anchor(page, finding.url)
        if finding.reason not in (Reason.NOT_FOUND, Reason.SOFT_404, Reason.FORBIDDEN, Reason.DNS):
            return Suggestion()
        if finding.sources and (found := with_scheme(page.url, finding.sources[0].url)):
            return Suggestion.guessed(self._site, found)
        if finding.reason not in (Reason.NOT_FOUND, Reason.SOFT_404):
            return Suggestion()
        return self.other_page(page, frozenset(fragment_of(self._site, target) for target in finding.targets) - {""})

    def other_page(self, missing: Page, fragments: frozenset[str] = frozenset()) -> Suggestion:
        """The URL that was meant. A page in another folder must also have an anchor that the links ask for."""
        if not missing.internal:
            return Suggestion()
        path, mark, query = missing.url.partition("?")
        found = self._paths.fix_typo(path)
        if not found and (found := self._paths.moved(path)) and fragments:
            page = self._site.page(found)
            anchors = self._anchors(page) if page and page.is_html else None
            if anchors is not None and not any(finds_anchor(fragment, anchors) for fragment in fragments):
                return Suggestion()
        known = self._site.page(found + mark + query)
        if not found or (known and known.verdict.fails):
            return Suggestion()
        is_same_file = found == self._paths.respelled(path)
        return Suggestion(found + mark + query, Certainty.PROVED if is_same_file else Certainty.LIKELY)

    @cached_property
    def _paths(self) -> Paths:
        return Paths(self._site)

    def _other_anchor(self, page: Page, url: str) -> Suggestion:
        if any("#" in self._site.urls[hop.result.location] for hop in page.chain[:-1]):
            return Suggestion()  # the missing anchor is the redirect's own
        # In an app, the anchor may be written as a route's ?id=
        prefix = _ANCHOR_PREFIX_RE.match(url, len(page.url))
        lead = page.url + prefix[0] if prefix else page.url
        found = self._spellings(page.final).closest(unquote(url[len(lead) :]))
        if len(found) != 1:
            return Suggestion()
        move = self._moves.suggest(page, lead)
        address = move.url if move.url and move.certainty == Certainty.PROVED else lead
        return Suggestion(address + quote(found[0], safe="!$&'()*+,/:;=?@[]"))

    def _spellings_of(self, page: Page) -> Spellings:
        """An id that begins with #, as from {##name}, is itself the slip."""
        return Spellings([name for name in self._site.anchors(page) if not name.startswith("#")], _normalise_anchor)


def _normalise_anchor(anchor: str) -> str:
    """Without separators, but for those between digits: 1.12 is not 11.2."""
    key = _BETWEEN_DIGITS_RE.sub("\0", anchor.lstrip("#").rstrip("/").casefold())
    return "".join(key.replace("-", "").replace("_", "").replace(".", "").split())


def archived_copy(url: str, reason: str) -> str:
    """Made up, and never requested. Empty if the off-site URL is not dead, or if no archive can have seen it."""
    if reason not in _DEAD or not url.startswith(("http://", "https://")) or url.startswith(WAYBACK_MACHINE):
        return ""
    return "" if is_private(url) else WAYBACK_MACHINE + url
