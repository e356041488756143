"""Whether a generator's output folder holds a build of the sources as they are now."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from linkspider.inputs.folders.ignored_files import is_tracked
from linkspider.inputs.folders.markdown_repository import MarkdownRepository
from linkspider.site.files import url_of
from linkspider.store.projects import Project, project_of


def has_current_build(project: Project, repository: MarkdownRepository) -> bool:
    """By the files' times. Those of a committed build tell only when it was checked out."""
    home = os.path.join(project.output, "index.html")
    is_wanted = repository.whole and all(url.startswith(repository.part_url) for url in project.source_urls)
    if not is_wanted or not project.output or not os.path.isfile(home) or is_tracked(home):
        return False
    with suppress(OSError):  # a file that goes while it is looked at is a change too
        built = max(entry.stat().st_mtime for entry in Path(project.output).iterdir())  # some rewrite only what changed
        return all(os.path.getmtime(path) <= built for path in _inputs(project, repository))
    return False


def _inputs(project: Project, repository: MarkdownRepository) -> Iterator[str]:
    """A folder's time tells that a file was deleted or renamed. That of the project's own changes for any reason."""
    yield project.config
    own = os.path.realpath(os.path.dirname(project.config))
    folders = set()
    for name, path in repository.files(repository.part):
        if project_of(url_of(name), [project]):
            folders.add(os.path.dirname(path))
            yield path
    yield from (folder for folder in folders if os.path.realpath(folder) != own)
