"""What went wrong while documents were read: failed extractors, script errors, and pages that would not render."""

from collections.abc import Iterator
from zlib import crc32

from linkspider.checks import Finding
from linkspider.checks.sitemap import sitemaps_of
from linkspider.checks.wording import counted
from linkspider.plugins import check
from linkspider.site import Page, Site

_SITEMAP_FAILED = "The extractor sitemap"


@check("extractor")
def extractor(site: Site) -> Iterator[Finding]:
    """One for each extractor that failed, and one for each sitemap that is not well-formed."""
    failures: dict[str, dict[Page, str]] = {}
    for page, message in _noted(site, "extractor"):
        who, _, error = message.partition(" failed: ")
        failures.setdefault(who, {}).setdefault(page, error)
    sitemaps = {page.url: error for page, error in failures.pop(_SITEMAP_FAILED, {}).items()}
    for url, answer in sitemaps_of(site).items():
        for _, message in answer.notes if answer else ():
            if message.startswith(_SITEMAP_FAILED):
                sitemaps[url] = message.partition(" failed: ")[2]
    for url, error in sitemaps.items():
        advice = "Make the sitemap well-formed XML: entries after the fault were not checked."
        yield Finding(url, f"the sitemap could not be read to its end: {error}", advice=advice, reason="sitemap")
    for who, errors in failures.items():
        name, first = who.removeprefix("The extractor "), next(iter(errors.values()))
        detail = f"the extractor {name} failed on {counted(len(errors), 'document')}: {first}"
        advice = "Correct the extractor: the links that it would have found there were not checked."
        yield Finding(site.starts[0].url, detail, sources=list(errors), advice=advice, reason=name)


@check("script_error")
def script_error(site: Site) -> Iterator[Finding]:
    by_message: dict[str, list[Page]] = {}
    for page, message in _noted(site, "script"):
        by_message.setdefault(message, []).append(page)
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
    for page, message in dict(_noted(site, "render")).items():
        advice = "Open the page in a browser, or raise timeout: links that its scripts make may have been missed."
        yield Finding(page.url, message, sources=[page], advice=advice, cause=message, internal=page.internal)


def _noted(site: Site, topic: str) -> Iterator[tuple[Page, str]]:
    for page in site.pages:
        if notes := page.answer.notes:
            yield from ((page, message) for about, message in dict.fromkeys(notes) if about == topic)
