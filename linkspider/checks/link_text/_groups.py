"""A site's links, grouped by link text and target."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import unquote

from linkspider.checks._sources import list_pages
from linkspider.finding import Finding
from linkspider.heuristics.lists import is_generated_index
from linkspider.model.enums import Reason, Severity
from linkspider.site.link_text import name_of
from linkspider.site.page import Page
from linkspider.site.page_identity import canonical_url, fragment_of
from linkspider.site.site import Site, once_per_site
from linkspider.util.grouping import group_by
from linkspider.util.text import pluralise

NAVIGATION_PAGES = 10  # a link on so many pages, and on a third of all, is part of the template
INDEX_LINKS = 100  # a page with so many links, and little else, is an index
INDEX_BYTES_PER_LINK = 200


@dataclass(slots=True, eq=False)
class LinkTextGroup:
    """All the links with the same normalised text and the same target."""

    name: str  # see `name_of`
    document: str  # see `canonical_url`
    fragment: str
    texts: list[str] = field(default_factory=list)  # as written
    targets: list[int] = field(default_factory=list)
    pages: list[Page] = field(default_factory=list)
    links: int = 0


@once_per_site
def link_text_groups(site: Site) -> list[LinkTextGroup]:
    """The most used first; without navigation, indexes and links within a page. The three checks share them."""
    common = max(NAVIGATION_PAGES, len(site.html_pages) / 3)
    kept = (group for group in _collect(site) if 0 < len(group.pages) < common)
    return sorted(kept, key=lambda group: -group.links)


def authored_pages(site: Site) -> Iterator[Page]:
    """The site's pages, without generated indexes and without copies such as /index.html of /."""
    seen = set()
    for page in site.html_pages:
        links, mark = page.outlinks, (canonical_url(site, page), page.result.content_hash)
        is_index = links >= INDEX_LINKS and page.result.size < links * INDEX_BYTES_PER_LINK
        if page.internal and not is_index and not is_generated_index(page.url) and mark not in seen:
            seen.add(mark)
            yield page


def variants(key: Callable[[LinkTextGroup], str], related: list[LinkTextGroup]) -> list[LinkTextGroup]:
    """Groups with the same key, joined into one each; the most used first."""
    joined = []
    for same in group_by(related, key).values():
        whole = LinkTextGroup(same[0].name, same[0].document, same[0].fragment, same[0].texts)
        whole.targets = [target for group in same for target in group.targets]
        whole.pages = list(dict.fromkeys(page for group in same for page in group.pages))
        whole.links = sum(group.links for group in same)
        joined.append(whole)
    return sorted(joined, key=lambda group: -group.links)


def url_of(site: Site, group: LinkTextGroup) -> str:
    return site.urls[group.targets[0]]


def describe_usage(site: Site, group: LinkTextGroup) -> str:
    return f"({pluralise(group.links, 'link')}, on {list_pages(site, group.pages)})"


def own_words(site: Site, group: LinkTextGroup) -> str:
    """The target's title and fragment."""
    return f"{site.page_of(group.targets[0]).title} {unquote(group.fragment)}"


def finding_about(site: Site, group: LinkTextGroup, detail: str, advice: str, involved: list[LinkTextGroup]) -> Finding:
    """The pages of the rarer variants come first, since those are the ones to change."""
    finding = Finding(url_of(site, group), detail, Severity.NOTE, advice=advice)
    finding.sources = list(dict.fromkeys(page for variant in reversed(involved) for page in variant.pages))
    finding.targets = list(dict.fromkeys(target for variant in involved for target in variant.targets))
    finding.internal = site.page_of(group.targets[0]).internal
    return finding


def ranked(scored: Iterable[tuple[float, Finding]]) -> list[Finding]:
    return [finding for _, finding in sorted(scored, key=lambda one: (-one[0], one[1].url, one[1].reason))]


def _collect(site: Site) -> Iterable[LinkTextGroup]:
    labels = list(site.labels)
    names = [name_of(label.text) if label.tag in ("a", "area") else "" for label in labels]
    document_of = cache(lambda page: canonical_url(site, page))
    found: dict[tuple[str, str, str], LinkTextGroup] = {}
    by_link: dict[tuple[int, int], LinkTextGroup] = {}
    for page in authored_pages(site):
        own = document_of(page)
        for link, links in Counter(page.result.links).items():
            target, label = link
            if not names[label]:
                continue
            if not (group := by_link.get(link)):
                if (end := site.page_of(target)).skipped in (Reason.SCHEME, Reason.INVALID_URL):
                    continue
                key = names[label], document_of(end), fragment_of(site, target)
                if key not in found:
                    found[key] = LinkTextGroup(*key)
                group = by_link[link] = found[key]
                group.texts.append(labels[label].text)
                group.targets.append(target)
            if group.document != own:
                group.links += links
                if not group.pages or group.pages[-1] is not page:
                    group.pages.append(page)
    return found.values()
