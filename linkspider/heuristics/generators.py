"""Static site generators: how each is configured, and where it reads and writes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from linkspider.heuristics.patterns import contains


class Generator(NamedTuple):
    """Its paths are relative to the project's folder."""

    name: str
    configs: str  # the names that its configuration can have
    build: str  # this and `output` are empty if the browser makes the pages
    sources: str  # the folders by default
    output: str
    sources_key: str = ""  # a pattern for the setting that names another folder
    output_key: str = ""
    marker: str = ""  # a pattern that the configuration holds, if other programs use its name too
    adds_sources: bool = False  # the folders that the setting names count beside the usual ones
    shares_anchors: bool = False  # #label finds a label in any of its files
    finds_from_top: bool = False  # a relative path to a source file may begin at the top of the sources
    borrows_key: str = ""  # the setting with which a link to a source file may find another project's


def _scripts(stem: str) -> str:
    return " ".join(f"{stem}.{ending}" for ending in ("js", "mjs", "cjs", "ts", "mts"))


def _settings(*stems: str) -> str:
    return " ".join(f"{stem}.{ending}" for stem in stems for ending in ("toml", "yaml", "yml", "json"))


_HEXOS_KEY = "^(?:source_dir|new_post_name|post_asset_folder):"  # Jekyll's configuration has the same name
_HUGO = Generator(
    "Hugo", "", "hugo", "content", "public", "contentDir|source", "publishDir", adds_sources=True, finds_from_top=True
)
DOCSIFY = Generator(
    "docsify", "index.html", "", ".", "", marker=r"<script[^<>]*docsify|window\.\$docsify *=", finds_from_top=True
)

# From each generator's reference for its configuration. Of two that have the same folder, the first counts.
GENERATORS = (
    Generator("Astro", _scripts("astro.config"), "npx astro build", "src", "dist", "srcDir", "outDir"),
    Generator("DocFX", "docfx.json", "docfx docfx.json", ".", "_site", "", "output|dest"),
    DOCSIFY,
    Generator(
        "Docusaurus",
        "siteConfig.js",
        "npx docusaurus-build",
        "../docs blog versioned_docs",
        "build",
        marker="headerLinks",
        finds_from_top=True,
    ),
    Generator(
        "Docusaurus",
        _scripts("docusaurus.config"),
        "npx docusaurus build",
        "docs blog src versioned_docs i18n",
        "build",
        "path",
        adds_sources=True,
        finds_from_top=True,
    ),
    Generator(
        "Eleventy",
        ".eleventy.js " + _scripts("eleventy.config"),
        "npx @11ty/eleventy",
        ".",
        "_site",
        "input",
        "output",
        finds_from_top=True,
    ),
    Generator(
        "Gatsby", _scripts("gatsby-config"), "npx gatsby build", "src content", "public", "path", adds_sources=True
    ),
    Generator("Hexo", "_config.yml", "npx hexo generate", "source", "public", "source_dir", "public_dir", _HEXOS_KEY),
    _HUGO._replace(configs=_settings("hugo", "config/_default/hugo", "config/_default/config")),
    _HUGO._replace(configs=_settings("config"), marker=r'^\s*"?baseURL"?\s*[:=]'),
    Generator("Jupyter Book", "_toc.yml", "jupyter-book build .", ".", "_build/html", shares_anchors=True),
    Generator(
        "Jekyll",
        _settings("_config"),
        "jekyll build",
        ".",
        "_site",
        "^source",
        "^destination",
        rf"(?s)\A(?!.*{_HEXOS_KEY})",
    ),
    Generator("mdBook", "book.toml", "mdbook build", "src", "book", "^src", "^build-dir"),
    Generator("MkDocs", "mkdocs.yml mkdocs.yaml", "mkdocs build", "docs", "site", "^docs_dir", "^site_dir"),
    Generator("Nextra", _scripts("next.config"), "npx next build", "pages content app src", "out", marker="nextra"),
    Generator("Pelican", "pelicanconf.py", "pelican", "content", "output", "^PATH", "^OUTPUT_PATH"),
    Generator("Quarto", "_quarto.yml", "quarto render", ".", "_site", "", "output-dir", shares_anchors=True),
    Generator("Rspress", _scripts("rspress.config"), "npx rspress build", "docs", "doc_build", "root", "outDir"),
    Generator(
        "Sphinx",
        "conf.py",
        "sphinx-build . _build/html",
        ".",
        "_build/html",
        marker=r"sphinx|^(extensions|html_theme|master_doc|project)\b",
        shares_anchors=True,
        borrows_key="intersphinx_disabled_reftypes",
    ),
    Generator(
        "VitePress", _scripts(".vitepress/config"), "npx vitepress build", ".", ".vitepress/dist", "srcDir", "outDir"
    ),
    Generator("VuePress", _scripts(".vuepress/config"), "npx vuepress build", ".", ".vuepress/dist"),
    Generator("Zensical", "zensical.toml", "zensical build", "docs", "site", "^docs_dir", "^site_dir"),
    Generator("Zola", "config.toml zola.toml", "zola build", "content", "public", "", "^output_dir", r"^base_url\s*="),
)

# Whether a file of a repository is one that GitHub shows, though a generator's sources are all around it.
is_for_github = contains(r"\.github/", r"[A-Z_-]+\.\w+$", before="://[^/]*/")  # such as README.md at the top

# What makes a generator add content, or ids that are no heading's. Plain text is found far sooner than a pattern.
_ADDITIONS = (
    "{{",  # Hugo's shortcodes, mdBook's includes, MkDocs's macros
    "{%",  # Jekyll, Eleventy, Zola
    "{!",  # markdown-include
    "-8<-",  # PyMdown's snippets
    "\n::: ",  # mkdocstrings
    '=== "',  # PyMdown's tabs
    "@include",  # VitePress, VuePress
    "!include",  # markdown-it-include, Pandoc's filter
    ":include",  # docsify
    "<include",  # Fumadocs
    "[!INCLUDE",  # DocFX
    "](#tab/",  # DocFX's tabs
    "```{",  # MyST's directives, Quarto's cells
    ":::{",  # MyST
    ")=\n",  # MyST's labels
    "\n: ",  # definition lists, whose terms Hugo gives ids
)
_COMPONENT_RE = re.compile(r"<[A-Z]\w*[a-z][^<>]*/>")  # MDX, Vue: with no content of its own, it brings some
# Attributes, icons, references to code, and docsify's ids.
_IN_HEADING_RE = re.compile(r"\{(?!#[\w-]+\})|:[\w+-]+:|\[|:id=")
THEME_ANCHORS = ("_top",)  # on every page: Starlight's


def may_gain_anchors(markdown: str, headings: Iterable[str]) -> bool:
    """Whether the built page may have an anchor that is neither written in this file nor made of a heading's words."""
    if any(sign in markdown for sign in _ADDITIONS) or _COMPONENT_RE.search(markdown):
        return True
    return any(map(_IN_HEADING_RE.search, headings))
