"""A generator's sources, checked as they lie."""

import os

import pytest
from webserver import redirect

from linkspider.inputs.folders.generators import generator_sources

SOUND = {
    "MkDocs": {
        "mkdocs.yml": "site_name: Fruit",
        "docs/index.md": '<a href="pears/">Pears</a>',
        "docs/pears.md": '<img src="../img/p.png">',
        "docs/img/p.png": "",
    },
    "Docusaurus": {
        "website/docusaurus.config.js": "export default {}",
        "website/docs/index.md": "![p](/img/p.png)",
        "website/static/img/p.png": "",
    },
    "Hugo": {
        "hugo.toml": "[markup.goldmark.parser]\nautoDefinitionTermID = true",
        "content/shop.md": "## Prices\n\nprice\n: What it costs\n\n[a](#price)",
    },
    "Jekyll": {  # its index.html makes it look like a built site
        "_config.yml": "title: Fruit",
        "index.html": '---\n---\n<a href="/about.html">About</a>',
        "about.md": "---\n---\n",
    },
}
COMMANDS = {
    "MkDocs": "cd site && mkdocs build && linkspider crawl site --sources docs",
    "Docusaurus": "&& npx docusaurus build && linkspider crawl build --sources docs",
    "Hugo": "cd site && hugo && linkspider crawl public --sources content",
    "Jekyll": "cd site && jekyll build && linkspider crawl _site --sources .",
}


@pytest.mark.parametrize("name", SOUND)
def test_no_link_is_changed_whose_meaning_depends_on_the_generator(folder, crawl, cli, name):
    folder(SOUND[name] | {"package.json": "{}"})
    outcome = crawl("site")
    assert cli("fix", "out").stdout == ""
    done = cli("fix", "out", "--likely")
    assert (done.stdout, f"depends on {name}" in done.stderr) == ("", True)
    assert {row["suggestion"] for row in outcome.problems("broken")} == {""}
    assert COMMANDS[name] in outcome.stdout + outcome.stderr


def test_what_holds_for_any_generator_is_still_changed(folder, serve, crawl, cli):
    other = serve({"/old": redirect("/new"), "/new": "x"}).url

    def files(pears, moved, extension):
        return {
            "mkdocs.yml": "",
            "README.md": f"[a](docs/pears{extension}) [b](docs/pears.md#price)",
            "docs/index.md": f"[a]({pears}.md#prices) [b]({other}{moved}) [c](api.md)",
            "docs/pears.md": "# Prices",
            "docs/old/api.md": "",
        }

    root = folder(files("Pears", "/old", ""))
    crawl("site", reports="none")
    cli("fix", "out", "--write")
    after = files("pears", "/new", ".md")
    assert {name: (root / name).read_text() for name in after} == after


@pytest.mark.parametrize(
    ("files", "certainty"),
    [
        ({"a.md": "[b](b) [b](b.html)"}, "proved"),
        ({"a.md": "[b](b) [b](b.html)", "c.md": "[a](/a)"}, ""),
        ({"a.md": "[b](/b/)"}, ""),
        ({"a.md": "---\ntitle: A\n---\n[b](b)"}, ""),
        ({"a.md": "---\ntitle: A\n---\n[b](B.md)"}, "proved"),
        ({"a.md": "[b](b) [c](/docs/{{version}}/c)"}, ""),
        ({"a.mdx": "[a](#on-example-com)\n\n## On example.com"}, "likely"),
        ({"index.html": '<a href="b.html">b</a>'}, "likely"),
    ],
    ids=["slips", "a habit", "a slash", "front matter", "letter case", "a template", "MDX", "a download"],
)
def test_a_link_that_an_unknown_generator_may_serve_is_not_proved_wrong(folder, crawl, cli, files, certainty):
    outcome = crawl(folder(files | {"b.md": "# B"}))
    assert {row["certainty"] for row in outcome.problems("broken")} == {certainty}
    assert bool(cli("fix", "out", "--likely").stdout) == bool(certainty)
    assert certainty or "for GitHub link to /b.md" in outcome.stdout


def test_one_file_is_known_by_a_configuration_elsewhere(folder, crawl):
    config = "presets: [['classic', {docs: {path: '../docs'}}]]"
    folder({"package.json": "{}", "website/docusaurus.config.ts": config, "docs/a.md": "[a](#prize)\n# Prizes"})
    assert "depends on Docusaurus" in crawl("site/docs/a.md").problems("broken")[0]["advice"]


def test_a_build_is_not_taken_for_its_sources(folder, crawl, cli):
    folder({"_config.yml": "", "www/index.html": '<a href="A.html">a</a>', "www/a.html": "A"})
    outcome = crawl("site/www")
    assert "Jekyll" not in outcome.stdout + outcome.stderr
    assert 'href="a.html"' in cli("fix", "out").stdout


@pytest.mark.parametrize(
    ("config", "text", "source", "name", "output"),
    [
        ("astro.config.mjs", "", "src/content/docs", "Astro", "dist"),
        ("book.toml", '[book]\nsrc = "text"\n[build]\nbuild-dir = "html"', "text", "mdBook", "html"),
        ("_config.yml", "source_dir: source", "source/_posts", "Hexo", "public"),
        ("_config.yml", "source: www\n# destination: other", "www", "Jekyll", "_site"),
        ("config.toml", 'baseURL = "/"', "content", "Hugo", "public"),
        ("config.toml", 'base_url = "/"', "content", "Zola", "public"),
        ("config/_default/hugo.yaml", "contentDir: words", "words/en", "Hugo", "public"),
        ("docs/conf.py", "extensions = ['myst_parser']", "docs", "Sphinx", "docs/_build/html"),
        ("docs/.vitepress/config.mts", "", "docs/guide", "VitePress", "docs/.vitepress/dist"),
        ("eleventy.config.js", "return {dir: {input: 'src', output: 'dist'}}", "src", "Eleventy", "dist"),
        ("mkdocs.yml", "docs_dir: my-docs\nsite_dir: 'site/en'", "my-docs", "MkDocs", "site/en"),
        ("web/docusaurus.config.js", "path: path.resolve(__dirname, '../text'),", "text", "Docusaurus", "web/build"),
        ("config.toml", "[database]", "content", None, ""),
        ("conf.py", "DEBUG = True", "docs", None, ""),
        ("next.config.js", "", "src", None, ""),
    ],
)
def test_a_generator_is_known_by_its_configuration(folder, config, text, source, name, output):
    root = folder({config: text, f"{source}/a.md": "", "README.md": ""})
    inside = os.path.normpath(root / source / "a.md")
    found = generator_sources(str(root), [inside, str(root / "README.md")], True)
    expected = {inside: (name, str(root / output))} if name else {}
    assert {path: (project.generator.name, project.output) for path, project in found.items()} == expected
