"""Static site generators, known by their configuration. A link in their sources need not mean what it does on disk."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from linkspider.heuristics.generators import GENERATORS, Generator
from linkspider.inputs.folders.repository import folders_above
from linkspider.util.grouping import group_by
from linkspider.util.paths import relative_if_possible

MAX_CONFIG = 2**18  # characters that are read
MAX_FOLDERS_ABOVE = 3  # from content/en/docs to the configuration


_CONFIGS = [(config, generator) for generator in GENERATORS for config in generator.configs.split()]
_BY_ENTRY = group_by(_CONFIGS, lambda each: each[0].partition("/")[0])  # as the project's folder lists it


class Project(NamedTuple):
    """One site that a generator builds. Its paths are absolute."""

    generator: Generator
    folder: str
    sources: tuple[str, ...]
    output: str

    def command(self) -> str:
        """For a shell in the current folder: it builds the site, and checks that."""
        here = relative_if_possible(self.folder)
        output, *sources = (relative_if_possible(path, self.folder) for path in (self.output, *self.sources))
        check = shlex.join(["linkspider", "crawl", output, "--sources", ",".join(sources)])
        return ("" if here == os.curdir else f"cd {shlex.quote(here)} && ") + f"{self.generator.build} && {check}"


def generator_sources(root: str, paths: Iterable[str], is_repository: bool) -> dict[str, Project]:
    """Those of the files that a generator builds, each with the nearest project that has it.

    A folder of HTML is a generator's only if its top says so: further up or down may be the sources that it came from.
    """
    root = os.path.abspath(root)
    if not is_repository and not any(_projects_in(root)):
        return {}  # the usual case, for which no path need be looked at
    by_folder = group_by(paths, os.path.dirname)
    chains = {folder: _up_from(os.path.abspath(folder)) for folder in by_folder}
    owners: dict[str, Project | None] = {}
    for folder in _places_to_look(root, chains.values()) if is_repository else [root]:
        for project in _projects_in(folder):
            for source in project.sources:
                owners.setdefault(source, project)
            owners.setdefault(project.output, None)
    nearest = {folder: next((owners[up] for up in chain if up in owners), None) for folder, chain in chains.items()}
    return {path: owner for folder, owner in nearest.items() if owner for path in by_folder[folder]}


def _up_from(folder: str) -> list[str]:
    return [folder, *map(str, Path(folder).parents)]


def _places_to_look(root: str, chains: Iterable[list[str]]) -> list[str]:
    """The folders above the files, and those beside these, as website/ is beside docs/."""
    above = {folder for chain in chains if root in chain for folder in chain[: chain.index(root) + 1]}
    beside = {entry.path for folder in above for entry in _entries(folder) if entry.is_dir(follow_symlinks=False)}
    return sorted({*above, *beside, *islice(folders_above(root), MAX_FOLDERS_ABOVE)})


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def _projects_in(folder: str) -> Iterator[Project]:
    found = [each for entry in _entries(folder) for each in _BY_ENTRY.get(entry.name, ())]
    for config, generator in sorted(found, key=_CONFIGS.index):
        text = _read(os.path.join(folder, config))
        if text is None or not re.search(generator.marker, text, re.MULTILINE | re.IGNORECASE):
            continue
        named = list(filter(os.path.isdir, _named_paths(folder, generator.sources_key, text)))
        defaults = [name for name in generator.sources.split() if name != "." or not named]
        usual = filter(os.path.isdir, (os.path.normpath(os.path.join(folder, name)) for name in defaults))
        sources = dict.fromkeys([*named, *usual])
        outermost = tuple(path for path in sources if sources.keys().isdisjoint(_up_from(path)[1:]))
        outputs = _named_paths(folder, generator.output_key, text)
        output = outputs[0] if outputs else os.path.normpath(os.path.join(folder, generator.output))
        yield Project(generator, folder, outermost, output)


def _read(path: str) -> str | None:
    if os.path.isfile(path):
        with suppress(OSError), open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read(MAX_CONFIG)
    return None


def _named_paths(folder: str, key: str, text: str) -> list[str]:
    """The values of a setting in YAML, TOML, Python or JavaScript. No configuration is run, or wholly parsed."""
    if not key:
        return []
    lines = (line for line in text.splitlines() if not line.lstrip().startswith(("#", "//")))
    # The value may be an argument, as in path.resolve(__dirname, "../docs"), or follow `${__dirname}/.
    setting = rf"""\b(?:{key})["']? *[:=] *(?:[\w.]+\([\w, ]*)?(?:["']([^"']+)["']|(?:`\S*}}/)?([\w./-]+))"""
    values = (quoted or bare for line in lines for quoted, bare in re.findall(setting, line))
    return [os.path.normpath(os.path.join(folder, value)) for value in values if not os.path.isabs(value)]
