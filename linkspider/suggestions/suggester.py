"""Suggests a replacement for a broken link, but only where there is exactly one good candidate."""

import re
from functools import cached_property, lru_cache
from urllib.parse import quote, unquote

from linkspider.finding import Finding
from linkspider.model.enums import Reason
from linkspider.site.fragments import finds_anchor
from linkspider.site.page import Page
from linkspider.site.page_identity import fragment_of
from linkspider.site.site import Site
from linkspider.site.verdicts import is_permanent_redirect
from linkspider.suggestions.paths import Paths
from linkspider.suggestions.schemes import with_scheme
from linkspider.suggestions.spelling import Spellings

_ANCHOR_PREFIX_RE = re.compile(r"(#/)?\?id=|#")
_BETWEEN_DIGITS_RE = re.compile(r"[-_.\s](?<=\d.)[-_.\s]*+(?=\d)", re.DOTALL)


class Suggester:
    """Builds its indexes when they are first needed, and then takes constant time for each finding."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._anchors = lru_cache(maxsize=64)(site.anchors)
        self._spellings = lru_cache(maxsize=1)(lambda page: Spellings(site.anchors(page), _normalise_anchor))

    def suggest(self, finding: Finding) -> str:
        """It stands for the finding's `url`, so it has a fragment only if that has one."""
        page = self._site.page(finding.url)
        assert page
        if finding.reason == Reason.MISSING_FRAGMENT:
            return self._other_anchor(page, finding.url)
        if finding.reason not in (Reason.NOT_FOUND, Reason.SOFT_404, Reason.FORBIDDEN, Reason.DNS):
            return ""
        fragments = {fragment_of(self._site, target) for target in finding.targets}
        found = with_scheme(page.url, finding.sources[0].url) if finding.sources else ""
        if not found and finding.reason in (Reason.NOT_FOUND, Reason.SOFT_404):
            found = self.other_page(page, frozenset(fragments - {""}))
        return found

    def other_page(self, missing: Page, fragments: frozenset[str] = frozenset()) -> str:
        """The URL that was meant. A page in another folder must also have an anchor that the links ask for."""
        if not missing.internal:
            return ""
        path, mark, query = missing.url.partition("?")
        found = self._paths.fix_typo(path)
        if not found and (found := self._paths.moved(path)) and fragments:
            page = self._site.page(found)
            anchors = self._anchors(page) if page and page.is_html else None
            if anchors is not None and not any(finds_anchor(fragment, anchors) for fragment in fragments):
                return ""
        known = self._site.page(found + mark + query)
        return found + mark + query if found and not (known and known.verdict.fails) else ""

    @cached_property
    def _paths(self) -> Paths:
        return Paths(self._site)

    def _other_anchor(self, page: Page, url: str) -> str:
        if any("#" in self._site.urls[hop.result.location] for hop in page.chain[:-1]):
            return ""  # the missing anchor is the redirect's own
        # In an app, the anchor may be written as a route's ?id=
        prefix = _ANCHOR_PREFIX_RE.match(url, len(page.url))
        lead = page.url + prefix[0] if prefix else page.url
        found = self._spellings(page.final).closest(unquote(url[len(lead) :]))
        if len(found) != 1:
            return ""
        return moved_to(self._site, page, lead) + quote(found[0], safe="!$&'()*+,/:;=?@[]")


def moved_to(site: Site, page: Page, url: str) -> str:
    """Where permanent redirects take a link to this page. Its fragment stays, unless a redirect brings its own."""
    for hop in page.chain[:-1]:
        if not is_permanent_redirect(hop.result):
            break
        location = site.urls[hop.result.location]
        url = location if "#" in location else location + "".join(url.partition("#")[1:])
    return url


def _normalise_anchor(anchor: str) -> str:
    """Without separators, but for those between digits: 1.12 is not 11.2."""
    key = _BETWEEN_DIGITS_RE.sub("\0", anchor.lstrip("#").rstrip("/").casefold())
    return "".join(key.replace("-", "").replace("_", "").replace(".", "").split())
