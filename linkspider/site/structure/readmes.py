"""A repository's hierarchy: each file stands under the README of its folder, or of the nearest folder above."""

from collections.abc import Iterator

from linkspider.heuristics.pages import is_readme, is_source_index
from linkspider.site.page import Page
from linkspider.util import urls


def under_readmes(pages: list[Page]) -> Iterator[tuple[Page, Page]]:
    """Each page and its parent. An index.md stands in for a README, as site generators have it."""
    heads = {urls.folder(page.url): page for page in pages if is_source_index(page.url)}
    heads |= {urls.folder(page.url): page for page in pages if is_readme(page.url)}
    for page in pages:
        folder = urls.folder(page.url)
        while heads.get(folder, page) is page and folder.count("/") > 3:
            folder = urls.folder(folder[:-1])
        if (head := heads.get(folder, page)) is not page:
            yield page, head
