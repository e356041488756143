"""Where the sitemap and the site disagree. It is this check's name that makes the crawl fetch the sitemaps."""

from collections.abc import Iterator

from linkspider.checks import Finding
from linkspider.checks.pages import address, content, content_pages, identity, saw_every_link
from linkspider.checks.suggestions import Suggester, moved_to
from linkspider.checks.verdicts import explain
from linkspider.extractors.document import Trait
from linkspider.plugins import check
from linkspider.site import Page, Site
from linkspider.site.verdicts import BY_REASON
from linkspider.store.record import Answer


@check("sitemap")
def sitemap(site: Site) -> Iterator[Finding]:
    sitemaps = sitemaps_of(site)
    for url, answer in sitemaps.items():
        if answer and (fault := _fault(answer)):
            advice = "Put the sitemap there, or correct the robots.txt or sitemap index that names it."
            finding = Finding(url, f"the sitemap cannot be read: {fault}", advice=advice, reason="unreadable")
            finding.covered_by = _reported_as_link(site.page(url))
            yield finding
    yield from _bad_entries(site)
    if site.listed and saw_every_link(site):
        yield from _unlinked(site)
    # A part that was not read may list any page.
    if site.listed and site.complete and all(one and not _fault(one) and not one.notes for one in sitemaps.values()):
        yield from _unlisted(site)


def sitemaps_of(site: Site) -> dict[str, Answer | None]:
    """The sitemaps that the site has or names, and what each answered in the end."""
    record = site.store.record
    guessed = {root + "sitemap.xml" for root in site.scope.roots}
    starts = [start.url for start in site.starts if start.final.answer.kind == "sitemap"]
    queue = [url.partition("#")[0] for url in (*starts, *site.run.sitemaps)]
    found: dict[str, Answer | None] = {}
    for url in queue:
        if url in found:
            continue
        id = record.url_ids.get(url)
        answer = None if id is None else record.answers[record.chain(id)[-1]]
        if url in guessed and not (answer and answer.succeeded and answer.kind != "html"):
            continue  # most sites have none
        found[url] = answer
        if answer and answer.kind == "sitemap":
            entries = zip(answer.targets, answer.labels, strict=True)
            queue += (site.urls[target] for target, label in entries if site.labels[label].startswith("sitemap"))
    return found


def _fault(answer: Answer) -> str:
    if answer.error:
        return BY_REASON[answer.error].meaning
    if not answer.succeeded:
        return f"it answers {answer.status}"
    return "it is an HTML page" if answer.kind == "html" else ""


def _reported_as_link(page: Page | None) -> str:
    """The check that reports this URL's fault already."""
    if page and page.inlinks and page.verdict.reason != "temporary":
        return page.verdict.name
    return ""


def _bad_entries(site: Site) -> Iterator[Finding]:
    suggester = Suggester(site)
    for page, listing in site.listed.items():
        where = f"listed in {site.short(listing)}"
        if page.verdict.fails:
            finding = Finding(page.url, f"{where}: {explain(page, page.verdict)}", reason="dead")
            finding.advice = "Correct the entry, or take it out of the sitemap."
            finding.suggestion = suggester.other_page(page) if page.verdict.reason == "not_found" else ""
        elif page.verdict.name == "redirect":
            finding = Finding(page.url, f"{where}, but redirects to {page.final.url}", reason="redirect")
            finding.advice = "List the address at which the page is served."
            finding.suggestion = moved if (moved := moved_to(site, page, page.url)) != page.url else ""
        else:
            continue
        finding.covered_by = _reported_as_link(page)
        yield finding


def _unlinked(site: Site) -> Iterator[Finding]:
    linked = {spelling for page in _linked_pages(site) for spelling in (address(page.final.url), identity(site, page))}
    linked.update(map(address, site.scope.roots))
    for page, listing in site.listed.items():
        if page.verdict.name == "ok" and linked.isdisjoint((address(page.url), identity(site, page))):
            detail = f"listed in {site.short(listing)}, but no link from the site leads to it"
            finding = Finding(page.url, detail, reason="unlinked")
            finding.advice = "Link to it, or take it out of the sitemap if it is no longer wanted."
            finding.covered_by = "orphan" if page.orphan and site.run.has_inventory and site.file_of(page) else ""
            yield finding


def _linked_pages(site: Site) -> set[Page]:
    if not any(start.final.answer.kind == "sitemap" for start in site.starts):
        return {page for page in site.pages if not page.orphan}
    # The crawl began at the sitemap, so to have been reached says nothing.
    documents, ids = site.store.record.documents, set()
    for page in site.html_pages:
        ids |= set(map(documents.__getitem__, page.answer.targets)) - {page.id}
    return {*site.starts, *map(site.page_of, ids)}


def _unlisted(site: Site) -> Iterator[Finding]:
    roots = {site.scope.root_of(page.url) for page in site.listed}
    seen: set[object] = set()
    for page in site.listed:
        seen.update((address(page.final.url), identity(site, page), content(page)))
    for page in content_pages(site):
        marks = (address(page.url), identity(site, page), content(page))
        is_view = "?" in page.url and address(page.url.partition("?")[0]) in seen  # sorted, filtered or paged
        is_expected = not is_view and not page.answer.traits & Trait.PASSWORD and site.scope.root_of(page.url) in roots
        if is_expected and seen.isdisjoint(marks):
            seen.update(marks)
            finding = Finding(page.url, "linked, but not in the sitemap", "note", reason="unlisted")
            finding.cause = "Pages that are not in the sitemap"
            finding.advice = "Add it to the sitemap, or mark it noindex."
            yield finding
