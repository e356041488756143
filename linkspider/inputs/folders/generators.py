"""Static site generators, known by their configuration. A link in their sources need not mean what it does on disk."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from linkspider.heuristics.generators import DOCSIFY, GENERATORS, Generator
from linkspider.inputs.folders.folder import Folder
from linkspider.inputs.folders.repository import folders_above
from linkspider.site.files import url_of
from linkspider.store.projects import Project
from linkspider.util.grouping import group_by
from linkspider.util.paths import relative_if_possible

MAX_CONFIG = 2**18  # characters that are read
MAX_FOLDERS_ABOVE = 3  # from content/en/docs to the configuration


_CONFIGS = [(config, generator) for generator in GENERATORS for config in generator.configs.split()]
_BY_ENTRY = group_by(_CONFIGS, lambda each: each[0].partition("/")[0])  # as the project's folder lists it


def find_projects(folder: Folder, paths: Iterable[str], is_repository: bool) -> list[Project]:
    """Those that may build some of these files.

    A folder of HTML is a generator's only if its top says so: further up or down may be the sources that it came from.
    """
    root = os.path.abspath(folder.root)
    places = [root]
    if is_repository:
        places = _places_to_look(root, map(os.path.abspath, set(map(os.path.dirname, paths))))
    projects = (project for place in places for project in _projects_in(place, folder))
    # A folder that needs no build, and is crawled as a site, is no source of another.
    return [project for project in projects if project.source_urls and (is_repository or project.output)]


def is_docsify(folder: str) -> bool:
    return _configuration(folder, DOCSIFY.configs, DOCSIFY) is not None


def _up_from(folder: str) -> list[str]:
    return [folder, *map(str, Path(folder).parents)]


def _places_to_look(root: str, folders: Iterable[str]) -> list[str]:
    """The folders above the files, and those beside these, as website/ is beside docs/."""
    above, inside = {root}, os.path.join(root, "")
    for folder in folders:
        while folder.startswith(inside) and folder not in above:
            above.add(folder)
            folder = os.path.dirname(folder)
    beside = {entry.path for folder in above for entry in _entries(folder) if entry.is_dir(follow_symlinks=False)}
    return sorted({*above, *beside, *islice(folders_above(root), MAX_FOLDERS_ABOVE)})


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def _projects_in(folder: str, served: Folder) -> Iterator[Project]:
    found = [each for entry in _entries(folder) for each in _BY_ENTRY.get(entry.name, ())]
    for config, generator in sorted(found, key=_CONFIGS.index):
        if (text := _configuration(folder, config, generator)) is None:
            continue
        named = list(filter(os.path.isdir, _named_paths(folder, generator.sources_key, text)))
        defaults = generator.sources.split() if generator.adds_sources or not named else []
        usual = filter(os.path.isdir, (os.path.normpath(os.path.join(folder, name)) for name in defaults))
        sources = dict.fromkeys([*usual, *named])
        outermost = tuple(path for path in sources if sources.keys().isdisjoint(_up_from(path)[1:]))
        outputs = _named_paths(folder, generator.output_key, text)
        output = outputs[0] if outputs else os.path.normpath(os.path.join(folder, generator.output))
        holds_root = (path for path in outermost if path in _up_from(os.path.abspath(served.root)))
        yield Project(
            generator.name,
            _command(generator, folder, outermost, output),
            [served.url] if any(holds_root) else list(filter(None, (_url(served, path) for path in outermost))),
            generator.output and _url(served, output),
            list(map(relative_if_possible, outermost)),
            generator.output and relative_if_possible(output),
            relative_if_possible(os.path.join(folder, config)),
            generator.shares_anchors,
            generator.finds_from_top,
            bool(generator.borrows_key) and generator.borrows_key in text,
        )


def _url(served: Folder, folder: str) -> str:
    """Empty for a folder outside the one that is served."""
    part = served.part_of(folder)
    return "" if part.startswith("../") else url_of(unquote(served.url) + part)


def _command(generator: Generator, folder: str, sources: Iterable[str], output: str) -> str:
    here = relative_if_possible(folder)
    if not generator.build:
        return shlex.join(["linkspider", "crawl", here, "--render", "auto"])
    output, *sources = (relative_if_possible(path, folder) for path in (output, *sources))
    check = shlex.join(["linkspider", "crawl", output, "--sources", ",".join(sources)])
    return ("" if here == os.curdir else f"cd {shlex.quote(here)} && ") + f"{generator.build} && {check}"


def _configuration(folder: str, name: str, generator: Generator) -> str | None:
    """The text of the file, if it is this generator's."""
    if os.path.isfile(path := os.path.join(folder, name)):
        with suppress(OSError), open(path, encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MAX_CONFIG)
            return text if re.search(generator.marker, text, re.MULTILINE | re.IGNORECASE) else None
    return None


def _named_paths(folder: str, key: str, text: str) -> list[str]:
    """The values of a setting in YAML, TOML, Python or JavaScript. No configuration is run, or wholly parsed."""
    if not key:
        return []
    lines = (line for line in text.splitlines() if not line.lstrip().startswith(("#", "//")))
    # The value may be an argument, as in path.resolve(__dirname, "../docs"), or follow `${__dirname}/.
    setting = rf"""\b(?:{key})["']? *[:=] *(?:[\w.]+\([\w., ]*)?(?:["']([^"']+)["']|(?:`\S*}}/)?([\w./-]+))"""
    values = (quoted or bare for line in lines for quoted, bare in re.findall(setting, line))
    return [os.path.normpath(os.path.join(folder, value)) for value in values if not os.path.isabs(value)]
