"""What went wrong while documents were read: failed extractors, script errors, and pages that were rendered in part."""

from collections.abc import Iterator
from zlib import crc32

from linkspider.checks._sources import notes_on
from linkspider.checks.check import check
from linkspider.checks.sitemap import sitemaps_of
from linkspider.extractors.document_format import formats_by_type
from linkspider.extractors.sitemap import SITEMAP
from linkspider.finding import Finding
from linkspider.model.enums import NoteTopic
from linkspider.site.page import Page
from linkspider.site.site import Site
from linkspider.util.text import pluralise


@check("extractor")
def extractor(site: Site) -> Iterator[Finding]:
    """One for each extractor that failed, and one for each sitemap that is not well-formed."""
    failures: dict[str, dict[Page, str]] = {}
    for page, note in notes_on(site, NoteTopic.EXTRACTOR):
        failures.setdefault(note.source, {}).setdefault(page, note.message)
    sitemaps = {page.url: error for page, error in failures.pop(SITEMAP.name, {}).items()}
    for url, result in sitemaps_of(site).items():
        if result and (errors := [note.message for note in result.notes if note.source == SITEMAP.name]):
            sitemaps[url] = errors[-1]
    for url, error in sitemaps.items():
        advice = "Make the sitemap well-formed XML: entries after the error were not checked."
        yield Finding(url, f"the sitemap could not be parsed completely: {error}", advice=advice, reason="sitemap")
    for built_in in formats_by_type().values():
        failures.pop(built_in.name, None)  # the check `unread` has those
    for name, pages in failures.items():
        detail = f"the extractor {name} failed on {pluralise(len(pages), 'document')}: {next(iter(pages.values()))}"
        advice = "Fix the extractor: the links that it would have found there were not checked."
        yield Finding(site.starts[0].url, detail, sources=list(pages), advice=advice, reason=name)


@check("script_error")
def script_error(site: Site) -> Iterator[Finding]:
    by_message: dict[str, list[Page]] = {}
    for page, note in notes_on(site, NoteTopic.SCRIPT):
        by_message.setdefault(note.message, []).append(page)
    for message, pages in sorted(by_message.items(), key=lambda item: -len(item[1])):
        yield Finding(
            min(page.url for page in pages),
            f"uncaught script error: {message}",
            sources=pages,
            advice="Open the page with the browser's console: the script may have stopped before it made its links.",
            reason=f"error_{crc32(message.encode(errors='replace')):08x}",  # tells a page's errors apart between runs
            internal=any(page.internal for page in pages),
        )


@check("render")
def render(site: Site) -> Iterator[Finding]:
    last_notes = dict(notes_on(site, NoteTopic.RENDER))
    for page, note in last_notes.items():
        message = note.message
        advice = "Open the page in a browser, or raise timeout: links that its scripts make may have been missed."
        yield Finding(page.url, message, sources=[page], advice=advice, cause=message, internal=page.internal)
