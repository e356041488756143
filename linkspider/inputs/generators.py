"""Static site generators, known by their configuration. A link in their sources need not mean what it does on disk."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from linkspider.grouping import group_by
from linkspider.inputs.repository import folders_above
from linkspider.paths import relative_if_possible

MAX_CONFIG = 2**18  # characters that are read
MAX_FOLDERS_ABOVE = 3  # from content/en/docs to the configuration


class Generator(NamedTuple):
    """Its paths are relative to the project's folder."""

    name: str
    configs: str  # the names that its configuration can have
    build: str
    sources: str  # the folders by default
    output: str
    sources_key: str = ""  # a pattern for the setting that names another folder
    output_key: str = ""
    marker: str = ""  # a pattern that the configuration holds, if other programs use its name too


def _scripts(stem: str) -> str:
    return " ".join(f"{stem}.{ending}" for ending in ("js", "mjs", "cjs", "ts", "mts"))


def _settings(*stems: str) -> str:
    return " ".join(f"{stem}.{ending}" for stem in stems for ending in ("toml", "yaml", "yml", "json"))


_HUGO = Generator("Hugo", "", "hugo", "content", "public", "contentDir|source", "publishDir")

# From each generator's reference for its configuration. Of two that have the same folder, the first counts.
GENERATORS = (
    Generator("Astro", _scripts("astro.config"), "npx astro build", "src", "dist", "srcDir", "outDir"),
    Generator("DocFX", "docfx.json", "docfx docfx.json", ".", "_site", "", "output|dest"),
    Generator("Docusaurus", "siteConfig.js", "npx docusaurus-build", "../docs blog versioned_docs", "build"),
    Generator(
        "Docusaurus",
        _scripts("docusaurus.config"),
        "npx docusaurus build",
        "docs blog src versioned_docs i18n",
        "build",
        "path",
    ),
    Generator(
        "Eleventy", ".eleventy.js " + _scripts("eleventy.config"), "npx @11ty/eleventy", ".", "_site", "input", "output"
    ),
    Generator("Gatsby", _scripts("gatsby-config"), "npx gatsby build", "src content", "public", "path"),
    Generator(
        "Hexo", "_config.yml", "npx hexo generate", "source", "public", "source_dir", "public_dir", "^source_dir:"
    ),
    _HUGO._replace(configs=_settings("hugo", "config/_default/hugo", "config/_default/config")),
    _HUGO._replace(configs=_settings("config"), marker=r'^\s*"?baseURL"?\s*[:=]'),
    Generator("Jupyter Book", "_toc.yml", "jupyter-book build .", ".", "_build/html"),
    Generator(
        "Jekyll",
        _settings("_config"),
        "jekyll build",
        ".",
        "_site",
        "^source",
        "^destination",
        r"(?s)\A(?!.*^source_dir:)",  # which is Hexo's
    ),
    Generator("mdBook", "book.toml", "mdbook build", "src", "book", "^src", "^build-dir"),
    Generator("MkDocs", "mkdocs.yml mkdocs.yaml", "mkdocs build", "docs", "site", "^docs_dir", "^site_dir"),
    Generator("Nextra", _scripts("next.config"), "npx next build", "pages content app src", "out", marker="nextra"),
    Generator("Pelican", "pelicanconf.py", "pelican", "content", "output", "^PATH", "^OUTPUT_PATH"),
    Generator("Quarto", "_quarto.yml", "quarto render", ".", "_site", "", "output-dir"),
    Generator(
        "Sphinx",
        "conf.py",
        "sphinx-build . _build/html",
        ".",
        "_build/html",
        marker=r"sphinx|^(extensions|html_theme|master_doc|project)\b",
    ),
    Generator(
        "VitePress", _scripts(".vitepress/config"), "npx vitepress build", ".", ".vitepress/dist", "srcDir", "outDir"
    ),
    Generator("VuePress", _scripts(".vuepress/config"), "npx vuepress build", ".", ".vuepress/dist"),
    Generator("Zensical", "zensical.toml", "zensical build", "docs", "site", "^docs_dir", "^site_dir"),
    Generator("Zola", "config.toml zola.toml", "zola build", "content", "public", "", "^output_dir", r"^base_url\s*="),
)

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
