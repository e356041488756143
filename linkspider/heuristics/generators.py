"""Static site generators: how each is configured, and where it reads and writes."""

from typing import NamedTuple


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
