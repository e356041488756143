"""Whether local starts are Markdown or a built site, and which repository they lie in."""

import os
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from linkspider.errors import OptionError
from linkspider.extractors.document_format import formats_by_type
from linkspider.extractors.repository import markup_type
from linkspider.heuristics.files import INDEX_FILES, PROJECT_FILES, is_binary
from linkspider.inputs.folders.generators import is_docsify
from linkspider.inputs.folders.markdown_repository import MarkdownRepository
from linkspider.inputs.folders.repository import common_folder, folders_above, given_root, holds_any, is_repository
from linkspider.options.options import Options
from linkspider.site.files import is_page

_SITEMAP_ENDINGS = (".xml", ".rss", ".atom")
_SNIFFED_BYTES = 8000  # as git does, to tell text from other files


def open_repository(paths: list[str], options: Options) -> tuple[MarkdownRepository, list[str]] | None:
    """The repository, and in words, what was assumed about it. None if the starts are a site of HTML."""
    root = options.root
    docsify = set(filter(is_docsify, paths)) if options.render == "never" else set()  # only a browser sees its site
    if not (maybe := [path for path in paths if path in docsify or _may_be_markdown(path)]):
        return None
    own = common_folder(paths)
    around = [own, *folders_above(own)]
    is_in_git = is_repository(around[-1])
    project = around[-1] if is_in_git else next((each for each in around if holds_any(each, PROJECT_FILES)), own)
    repository = MarkdownRepository(given_root(root, own) if root else project, paths, is_in_git)
    if not docsify and not any(not os.path.isdir(path) or _holds_markdown(repository, path) for path in maybe):
        return None
    if len(maybe) < len(paths):
        if all(map(os.path.isdir, maybe)):
            return None
        other = next(path for path in paths if path not in maybe)
        raise OptionError(f"start: {other} is not Markdown or text, as other starts are; check it in a run of its own")
    repository.part = repository.part_of(own)
    repository.whole = any(os.path.isdir(path) and os.path.samefile(path, own) for path in paths)
    if not any(os.path.isdir(path) or markup_type(path) for path in paths):
        return repository, ["text, whose URLs are its links"]
    assumed = ["Markdown as GitHub shows it"]
    return repository, [*assumed, f"/ is {repository.root}"] if repository.part and not root else assumed


def unread_markdown(paths: list[str]) -> list[str]:
    """What to say of a project that is taken for a built site, as one with an app's index.html is."""
    has_readme = any(holds_any(path, ("README.md",)) and _is_project(path) for path in paths)
    return ["a built site, whose Markdown is not read"] if has_readme else []


def is_file_name(typed: str) -> bool:
    """A readme.md that is missing is no host in Moldova."""
    return bool(markup_type(typed)) and "/" not in typed


def _may_be_markdown(path: str) -> bool:
    if not os.path.isdir(path):
        return bool(markup_type(path)) or _is_plain_text(path)
    # Front matter makes a template of a home page, as in Jekyll.
    return not holds_any(path, INDEX_FILES) or _head(os.path.join(path, "index.html")).startswith((b"---\n", b"---\r"))


def _is_plain_text(path: str) -> bool:
    """Not a page, and nothing else that is read as a part of a site."""
    endings = (*_SITEMAP_ENDINGS, *(ending for known in formats_by_type().values() for ending in known.suffixes))
    if is_page(path) or is_binary(path) or path.lower().endswith(endings):
        return False
    head = _head(path)
    return b"\0" not in head or head.startswith((BOM_UTF16_LE, BOM_UTF16_BE))


def _head(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(_SNIFFED_BYTES)
    except OSError:  # the crawl reports it
        return b""


def _is_project(folder: str) -> bool:
    return is_repository(folder) or holds_any(folder, PROJECT_FILES)


def _holds_markdown(repository: MarkdownRepository, folder: str) -> bool:
    """A project has HTML among its sources, and a build has Markdown among its downloads."""
    names = [name for name, _ in repository.files(repository.part_of(folder))]
    if _is_project(folder) and any(map(markup_type, names)):
        return True
    markdown = sum(markup_type(name) is not None for name in names)
    has_top_page = any(is_page(name) and name != "404.html" for name in repository.entries(os.path.normpath(folder)))
    return not has_top_page and markdown > sum(map(is_page, names))
