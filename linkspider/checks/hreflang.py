"""Translations that search engines ignore: those with a bad language code, and those that do not link back."""

from collections.abc import Iterator

from linkspider.checks._sources import with_labels
from linkspider.checks.check import check
from linkspider.finding import Finding, Group
from linkspider.model.links import HREFLANG
from linkspider.site.indexing import is_noindex
from linkspider.site.language_codes import is_valid_hreflang
from linkspider.site.page import Page
from linkspider.site.site import Site

Alternates = dict[Page, list[tuple[int, int]]]  # the target and label of each page's hreflang links

_CODE_ADVICE = "Use an ISO 639-1 language, and if needed a hyphen and an ISO 3166-1 region, as in en-GB."
_RETURN_ADVICE = "Let each translation name all the others in hreflang links, or search engines ignore them."


@check("hreflang", needs=())
def hreflang(site: Site) -> Iterator[Finding]:
    likely = (label for label, encoded in enumerate(site.labels.encoded) if HREFLANG in encoded)
    codes = {label: code for label in likely if (code := site.labels[label].hreflang) is not None}
    if codes:
        alternates = {page: list(with_labels(page, codes)) for page in site.html_pages}
        pages = [page for page, links in alternates.items() if links and page.internal and not page.folded_into]
        yield from _bad_codes(site, pages, alternates, codes)
        yield from _without_return_link(site, pages, alternates)


def _bad_codes(site: Site, pages: list[Page], alternates: Alternates, codes: dict[int, str]) -> Iterator[Finding]:
    invalid = {code for code in set(codes.values()) if not is_valid_hreflang(code)}
    for page in pages:
        for code in sorted(invalid.intersection(codes[label] for _, label in alternates[page])):
            group = Group(site.starts[0].url, f'hreflang="{code}" is not a valid language code')
            yield Finding(page.url, group.detail, sources=[page], advice=_CODE_ADVICE, reason="code", group=group)


def _without_return_link(site: Site, pages: list[Page], alternates: Alternates) -> Iterator[Finding]:
    named = {page: {site.page_of(target).shown_as for target, _ in links} for page, links in alternates.items()}
    missing: dict[Page, Page] = {}  # a translation, and the first page that it does not name
    for page in pages:
        for target, _ in alternates[page] if page not in site.generated_pages else ():
            other = site.page_of(target).shown_as
            if other is not page and other in named and page not in named[other] and not is_noindex(other):
                missing.setdefault(other, page)
    group = Group(site.starts[0].url, "translations have no hreflang link back")
    for other, page in missing.items():
        detail = f"{site.display_url(page.url)} names this page as a translation, but it has no hreflang link back"
        yield Finding(other.url, detail, sources=[other], advice=_RETURN_ADVICE, reason="no_return_link", group=group)
