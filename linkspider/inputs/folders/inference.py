"""From the starts that are files and folders to a folder as its host would serve it. Options outweigh evidence."""

import os
from collections.abc import Iterator

from linkspider.heuristics.files import INDEX_FILES, NO_JEKYLL, TOP_FILES
from linkspider.inputs.folders.evidence import Evidence
from linkspider.inputs.folders.folder import Folder
from linkspider.inputs.folders.hosting.detection import read_hosting
from linkspider.inputs.folders.repository import common_folder, folders_above, given_root, holds_any, is_repository
from linkspider.inputs.folders.sample import head_of, sample_pages
from linkspider.options.options import Options
from linkspider.site.files import without_placeholder


def open_folder(paths: list[str], base_url: str, options: Options) -> tuple[Folder, list[str]]:
    """The folder that `/` refers to, and in words, what was assumed about it."""
    own = Folder(common_folder(paths))
    pages = sample_pages(own, paths)
    roots = [given_root(options.root, own.root)] if options.root else [own.root, *_possible_roots(own.root)]
    candidates = [Evidence(own if root == own.root else Folder(root), pages, base_url) for root in roots]
    evidence = max(candidates, key=lambda candidate: candidate.working_links)  # of equals, the nearest

    folder = evidence.folder.at(evidence.url)
    folder.part = folder.part_of(own.root)
    folder.whole = any(own.relative(path) == "." for path in paths)
    assumed = [f"/ is {folder.root}"] if folder.part and not options.root else []
    if evidence.url_source:
        assumed.append(f"published at {without_placeholder(evidence.url)} (from {evidence.url_source})")
    return folder, assumed + _set_hosting(folder, evidence, options)


def _set_hosting(folder: Folder, evidence: Evidence, options: Options) -> list[str]:
    """Returns what it has assumed."""
    hosting, assumed = read_hosting(folder.root, folder.url, options.served_by)
    folder.hosting, clean_urls = hosting, options.clean_urls
    if clean_urls is not None:
        hosting.clean_urls = clean_urls
    elif hosting.clean_urls is None:
        hosting.clean_urls = evidence.has_clean_urls
    if clean_urls is None and hosting.clean_urls:
        assumed.append("/page serves page.html")
    if clean_urls is not False and hosting.bare_folders is None and evidence.has_bare_folders:
        hosting.bare_folders = True
        assumed.append("/page serves page/index.html")
    return assumed


def _possible_roots(own: str) -> Iterator[str]:
    """The folders above that have a home page. A repository without one counts only if no build lies in between."""
    below, is_in_build = own, holds_any(own, INDEX_FILES)
    for folder in folders_above(own):
        if _is_top(below):
            return
        has_index = holds_any(folder, INDEX_FILES)
        if has_index or (is_repository(folder) and not is_in_build):
            yield folder
        below, is_in_build = folder, is_in_build or has_index


def _is_top(folder: str) -> bool:
    """mdBook and TypeDoc put a .nojekyll, with a sentence in it, into any folder that they write."""
    marker = os.path.join(folder, NO_JEKYLL)
    return holds_any(folder, TOP_FILES) or (os.path.isfile(marker) and not head_of(marker).strip())
