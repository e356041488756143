"""Finds and lists the source pages of links. Links are scanned with set operations, for speed."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import compress

from linkspider.extractors.document import Note
from linkspider.finding import Finding
from linkspider.model.enums import NoteTopic, PageFlag
from linkspider.site.page import Page
from linkspider.site.page_identity import content_pages, is_same_document
from linkspider.site.site import Site
from linkspider.util.text import and_more

PAGES_NAMED = 5
SITE_WIDE_PAGES = 10  # at least


def with_sources(site: Site, findings: Iterable[Finding]) -> list[Finding]:
    """Gives each finding the pages that use its targets, and puts the most used first. No two may share a target."""
    findings = list(findings)
    sources: list[list[Page]] = [[] for _ in findings]
    by_target = {target: pages for finding, pages in zip(findings, sources, strict=True) for target in finding.targets}
    if wanted := set(by_target):
        for page in site.sources:
            for target in wanted.intersection(page.result.links.target_ids):
                if site.spared and (page.id, target) in site.spared:
                    continue
                if not (pages := by_target[target]) or pages[-1] is not page:
                    pages.append(page)
    for finding, pages in zip(findings, sources, strict=True):
        finding.sources = without_copies(site, pages)
        _name_canonical_uses(site, finding)
    return sorted(findings, key=lambda finding: (-len(finding.sources), finding.url))


def without_copies(site: Site, pages: list[Page]) -> list[Page]:
    """Copies change with their originals. If there are only copies, such as a noindex page, the fault is theirs."""
    present = set(pages)
    pages = [page for page in pages if page.folded_into not in present or not is_same_document(site, page)]
    authored = [page for page in pages if page not in site.generated_pages]
    return authored or [page for page in pages if page.folded_into not in present]


def is_site_wide(site: Site, pages: int) -> bool:
    """Whether what so many pages have must come from a template."""
    return pages >= max(SITE_WIDE_PAGES, site.page_count / 2)


def original_pages(site: Site) -> list[Page]:
    return [page for page in content_pages(site) if page not in site.generated_pages]


def labels_with(site: Site, qualifier: str) -> set[int]:
    labels = site.labels
    likely = (label for label, encoded in enumerate(labels.encoded) if qualifier in encoded)  # decoding is slower
    return {label for label in likely if qualifier in labels[label].qualifiers}


def notes_on(site: Site, topic: NoteTopic) -> Iterator[tuple[Page, Note]]:
    for page in site.pages:
        if notes := page.result.notes:
            yield from ((page, note) for note in dict.fromkeys(notes) if note.topic == topic)


def is_unlinked_stub(page: Page) -> bool:
    """A page that is kept for links from outside, and only refreshes to another."""
    return bool(page.result.flags & PageFlag.REFRESH_STUB) and page.orphan and not page.inlinks


def links_to(page: Page, targets: Container[int]) -> Iterator[tuple[int, int]]:
    """The target and label of each of a page's links that has one of these targets."""
    result = page.result
    return compress(result.links, map(targets.__contains__, result.links.target_ids))


def with_labels(page: Page, labels: Container[int]) -> Iterator[tuple[int, int]]:
    """The target and label of each of a page's links that has one of these labels."""
    links = page.result.links
    return compress(links, map(labels.__contains__, links.label_ids))


def _name_canonical_uses(site: Site, finding: Finding) -> None:
    """A canonical link cannot be seen on its page, so the detail must say that it is one."""
    targets = set(finding.targets)
    if pages := [page for page in finding.sources if page.result.canonical in targets]:
        finding.detail += f"; it is the canonical URL of {list_pages(site, pages)}"


def sitemap_advice(site: Site, page: Page) -> str:
    """A fault of both a link and a sitemap's entry is reported once, so its advice must name the entry."""
    if page not in site.sitemap_entries:
        return ""
    return f" Fix its entry in {site.display_url(site.sitemap_entries[page])} too."


def list_pages(site: Site, pages: Sequence[Page]) -> str:
    return list_urls(site, [page.url for page in pages])


def list_urls(site: Site, urls: Sequence[str]) -> str:
    return ", ".join(map(site.display_url, urls[:PAGES_NAMED])) + and_more(len(urls) - PAGES_NAMED)
