"""Whether local starts are Markdown or a built site, and which repository they lie in."""

import os

from linkspider.errors import OptionError
from linkspider.extractors.markdown.formats import markdown_type
from linkspider.heuristics.files import INDEX_FILES, PROJECT_FILES
from linkspider.inputs.folders.markdown_repository import MarkdownRepository
from linkspider.inputs.folders.repository import common_folder, folders_above, given_root, holds_any, is_repository
from linkspider.site.files import is_page


def open_repository(paths: list[str], root: str | None) -> tuple[MarkdownRepository, list[str]] | None:
    """The repository, and in words, what was assumed about it. None if the starts are a site of HTML."""
    if not (maybe := list(filter(_may_be_markdown, paths))):
        return None
    own = common_folder(paths)
    around = [own, *folders_above(own)]
    is_in_git = is_repository(around[-1])
    project = around[-1] if is_in_git else next((each for each in around if holds_any(each, PROJECT_FILES)), own)
    repository = MarkdownRepository(given_root(root, own) if root else project, paths, is_in_git)
    if not any(not os.path.isdir(path) or _holds_markdown(repository, path) for path in maybe):
        return None
    if len(maybe) < len(paths):
        if all(map(os.path.isdir, maybe)):
            return None
        other = next(path for path in paths if path not in maybe)
        raise OptionError(f"start: {other} is not Markdown, as other starts are; check it in a run of its own")
    repository.part = repository.part_of(own)
    repository.whole = any(os.path.isdir(path) and os.path.samefile(path, own) for path in paths)
    assumed = ["Markdown as GitHub shows it"]
    return repository, [*assumed, f"/ is {repository.root}"] if repository.part and not root else assumed


def unread_markdown(paths: list[str]) -> list[str]:
    """What to say of a project that is taken for a built site, as one with an app's index.html is."""
    has_readme = any(holds_any(path, ("README.md",)) and _is_project(path) for path in paths)
    return ["a built site, whose Markdown is not read"] if has_readme else []


def is_file_name(typed: str) -> bool:
    """A readme.md that is missing is no host in Moldova."""
    return bool(markdown_type(typed)) and "/" not in typed


def _may_be_markdown(path: str) -> bool:
    return not holds_any(path, INDEX_FILES) if os.path.isdir(path) else bool(markdown_type(path))


def _is_project(folder: str) -> bool:
    return is_repository(folder) or holds_any(folder, PROJECT_FILES)


def _holds_markdown(repository: MarkdownRepository, folder: str) -> bool:
    """A project has HTML among its sources, and a build has Markdown among its downloads."""
    names = [name for name, _ in repository.files(repository.part_of(folder))]
    if _is_project(folder) and any(map(markdown_type, names)):
        return True
    markdown = sum(markdown_type(name) is not None for name in names)
    has_top_page = any(is_page(name) and name != "404.html" for name in repository.entries(os.path.normpath(folder)))
    return not has_top_page and markdown > sum(map(is_page, names))
