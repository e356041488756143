"""A generator's sources, checked as they lie."""

import os
import re
import time

import pytest
from webserver import redirect

from linkspider.inputs.folders.folder import Folder
from linkspider.inputs.folders.generators import find_projects
from linkspider.store.projects import is_source, project_of

OK, GONE, NO_ANCHOR, BUILD = "ok", "broken/not_found", "broken/missing_fragment", "unverified/needs_build"


def links(hrefs):
    """Each link's text is its href."""
    return "\n\n".join(f"{'!' * href.endswith('.png')}[`{href}`](<{href}>)" for href in hrefs)


def verdicts(outcome, source):
    rows = (row for row in outcome.rows("links") if row["source"].endswith(source))
    return {row["text"]: f"{row['verdict']}/{row['reason']}".rstrip("/") for row in rows}


def test_only_what_fails_with_any_generator_is_broken(folder, crawl, cli):
    expected = dict.fromkeys(["b.md", "b.md#own", "../top.md#q--a", "../../README.md"], OK)
    expected |= dict.fromkeys(["gone.md", "top.md", "../B.md", "../../GONE.md", "gone.png"], GONE)
    expected |= dict.fromkeys(["/gone.md", "./@/gone.md", "gone.svg", "../../src/gone.py"], GONE)
    expected |= dict.fromkeys(["b.md#gone", "../../README.md#gone"], NO_ANCHOR)
    expected |= dict.fromkeys(["b/", "b.html", "/sub/b.md", "/gone.png", "../static.png", "./@site/a.md"], BUILD)
    expected |= dict.fromkeys(["gone/", "feed.xml", "./@scope/package/gone.md"], BUILD)
    expected |= dict.fromkeys(["cli.md", "../top.md#q-a", "../top.md#uber_1", "api.md#run"], BUILD)
    files = {"mkdocs.yml": "", ".gitignore": "cli.md", "README.md": links(["docs/sub/b.html"]), "art/static.png": ""}
    files |= {"docs/sub/a.md": links(expected) + "\n\n[c]({% link c.md %}) and [d][e]", "docs/sub/api.md": "\n::: api"}
    folder(files | {"docs/sub/b.md": "# B {#own}\n```\n{{ a }}\n```", "docs/top.md": "# Q & A\n# Über"})
    outcome = crawl("site")
    # The README's own link to b.html fails, and a target has one verdict.
    assert verdicts(outcome, "sub/a.md") == expected | {"b.html": GONE, "": BUILD, "d": BUILD}
    [row] = [row for row in outcome.problems("broken") if row["url"].endswith("b.html")]
    assert (row["pages"], row["first_source"]) == ("1", "http://folder.invalid/README.md")
    [row] = outcome.problems("unverified")
    assert row["reason"] == "needs_build"
    assert row["detail"].endswith("14 links: cd site && mkdocs build && linkspider crawl site --sources docs")
    assert "14 links that only a build can decide" in outcome.stdout
    assert "docs/sub/a.md" not in cli("fix", "out").stdout


def test_a_link_that_no_generator_reads_is_mistyped(folder, crawl):
    folder({"mkdocs.yml": "", "docs/a.md": "[a](My Notes.md) [b](#Big Pears) [c](#x] (d)[e.md] [f]({{ g }})"})
    assert {row["url"] for row in crawl("site").problems("mistyped_link")} == {
        "raw:%23Big%20Pears",
        "raw:%23x",
        "raw:e.md",
    }


def test_front_matter_alone_excuses_no_link_to_nothing(folder, crawl):
    expected = dict.fromkeys(["b", "b.html", "/about/"], BUILD) | dict.fromkeys(["gone/", "gone.pdf", "/gone.md"], GONE)
    expected["/02-b.md#gone"] = NO_ANCHOR
    folder({"a.md": "---\ntitle: A\n---\n" + links(expected), "02-b.md": ""})
    assert verdicts(crawl("site"), "a.md") == expected


@pytest.mark.parametrize(("setting", "missing"), [("", GONE), ("intersphinx_disabled_reftypes = []", BUILD)])
def test_sphinx_names_a_source_file_without_its_ending(folder, crawl, cli, setting, missing):
    expected = {"b": OK, "/b": BUILD, "c": BUILD, "api/b2": BUILD, "gone": missing}
    index = " ".join(f":doc:`{name}`" for name in expected) + " `upper <B.rst>`_"
    files = {"docs/conf.py": f"project = 'a'\n{setting}", "docs/index.rst": index, "docs/b.rst": "", "docs/c.md": ""}
    folder(files | {"setup.py": ""})
    assert verdicts(crawl("site"), "index.rst") == expected | {"upper": GONE}
    assert not cli("fix", "out", "--likely").stdout


SOUND = {
    "cd site/website && npx docusaurus build && linkspider crawl build --sources docs": {
        "website/docusaurus.config.js": "export default {}",
        "website/docs/index.md": "![p](/img/p.png)",
        "website/docs/sub/a.md": "[home](index.md)",
        "website/static/img/p.png": "",
    },
    "cd site && hugo && linkspider crawl public --sources content": {
        "hugo.toml": "[markup.goldmark.parser]\nautoDefinitionTermID = true",
        "content/shop.md": "## Prices\n\nprice\n: What it costs\n\n[a](#price)",
    },
    "cd site && jekyll build && linkspider crawl _site --sources .": {  # its index.html is no built site's
        "_config.yml": "title: Fruit",
        "index.html": '---\n---\n<a href="/about.html">About</a>',
        "about.md": "[home](/home/)",
    },
    "Check the built site.": {"a.md": "---\ntitle: A\n---\n[b](b)", "b.mdx": "[a](/a/)"},
}


@pytest.mark.parametrize("advice", SOUND, ids=["Docusaurus", "Hugo", "Jekyll", "unknown"])
def test_a_pass_says_that_most_links_need_the_build(folder, crawl, advice):
    folder(SOUND[advice] | {"package.json": "{}"})
    last_line = crawl("site").stdout.splitlines()[-1]
    assert last_line.startswith("PASSED") and "need its build" in last_line and last_line.endswith(advice)


def test_a_current_build_decides(folder, crawl, cli):
    sources = {"docs/index.md": "# Home\n\n" + links(["pears/", "plums/", "pears.md#q--a"]), "docs/pears.md": "# Q & A"}
    root = folder(sources | {"mkdocs.yml": "", "README.md": links(["gone.md", "docs/pears.md#q--a"])})
    hrefs = {"pears/": "pears/", "plums/": "plums/", "pears.md#q--a": "pears/#q--a"}
    home = "".join(f'<a href="{built}">{written}</a>' for written, built in hrefs.items())
    theme = '<nav><a href="/old/">Old</a></nav>'
    folder({"site/index.html": f"{theme}<h1>Home</h1>{home}", "site/pears/index.html": '<h1 id="q-a">Q &amp; A</h1>'})
    outcome = crawl("site")
    assert verdicts(outcome, "index.md") == {"pears/": "skipped/built", "plums/": GONE, "pears.md#q--a": NO_ANCHOR}
    assert sorted(re.findall(r"- in site/(\S+):\d+ ", outcome.stdout)) == [
        "README.md:1",
        "docs/index.md:5",
        "docs/index.md:7",
    ]
    assert [row["url"] for row in outcome.problems("build")] == ["build:/old/"]
    assert "so it was checked too" in outcome.stderr and "not read" not in outcome.stdout
    assert "pears.md#q-a" in cli("fix", "out/build", "--likely").stdout

    os.utime(root / "docs/pears.md", (time.time() + 9,) * 2)
    outcome = crawl("site", out=root.parent / "unbuilt")
    assert verdicts(outcome, "index.md") == {"pears/": BUILD, "plums/": BUILD, "pears.md#q--a": OK}
    # So it is for a pull request's base, if an earlier step of the job has built the site.
    compared = cli("diff", "unbuilt", "out")
    assert compared.status == 0 and "Not compared: 3 findings" in compared.stderr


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
        ({"a.md": "---\ntitle: A\n---\n[b](B.md)"}, "proved"),
        ({"a.mdx": "[a](#examples)\n\n## Example"}, "likely"),
        ({"index.html": '<a href="b.html">b</a>'}, "likely"),
    ],
    ids=["slips", "a habit", "a slash", "letter case", "MDX", "a download"],
)
def test_a_link_that_an_unknown_generator_may_serve_is_not_proved_wrong(folder, crawl, cli, files, certainty):
    outcome = crawl(folder(files | {"b.md": "# B"}))
    assert {row["certainty"] for row in outcome.problems("broken")} == {certainty}
    assert bool(cli("fix", "out", "--likely").stdout) == bool(certainty)
    assert certainty or "for GitHub link to /b.md" in outcome.stdout


def test_one_file_is_known_by_a_configuration_elsewhere(folder, crawl):
    config = "presets: [['classic', {docs: {path: '../docs'}}]]"
    folder({"package.json": "{}", "website/docusaurus.config.ts": config, "docs/a.md": "[a](/prize)"})
    assert "only Docusaurus's build" in crawl("site/docs/a.md").problems("unverified")[0]["detail"]


@pytest.mark.parametrize("start", ["site", "site/docs"])
def test_docsify_is_checked_as_its_markdown(folder, crawl, start):
    expected = {"b.md": OK, "gone.md": GONE, "b.md#gone": NO_ANCHOR}
    expected |= dict.fromkeys(["b", "/sub/b", "sub/b.md", "../c.md#own"], BUILD)
    shell = '<div id="app"></div><script src="//cdn.invalid/npm/docsify@4"></script>'
    files = {"docs/index.html": shell, "docs/sub/a.md": links(expected), "docs/sub/b.md": "# B"}
    folder(files | {"docs/c.md": "# C :id=own", "package.json": "{}"})
    outcome = crawl(start)
    assert verdicts(outcome, "a.md") == expected
    [row] = outcome.problems("unverified")
    assert row["detail"].endswith("docs --render auto") and row["advice"] == "Run that command."


@pytest.mark.parametrize("sign", ["!!!include(c.md)!!!", "[c](c.md ':include')", "<include>./c.md</include>", "Text"])
def test_an_included_file_may_bring_any_anchor(folder, crawl, sign):
    folder({"mkdocs.yml": "", "docs/a.md": links(["b.md#c", "#_top"]), "docs/b.md": sign, "docs/c.md": "# C"})
    assert verdicts(crawl("site"), "a.md") == {"b.md#c": NO_ANCHOR if sign == "Text" else BUILD, "#_top": BUILD}


def test_a_source_is_not_judged_as_a_search_engine_would(folder, crawl):
    folder({"a.mdx": '# A\n\n<Head><link rel="canonical" href="a.mdx" /></Head>'})
    assert crawl("site").rows("problems") == []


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
        ("_config.yml", "new_post_name: :title.md", "source/_posts", "Hexo", "public"),
        ("_config.yml", "source: www\n# destination: other", "www", "Jekyll", "_site"),
        ("config.toml", 'baseURL = "/"', "content", "Hugo", "public"),
        ("config.toml", 'base_url = "/"', "content", "Zola", "public"),
        ("config/_default/hugo.yaml", "contentDir: words", "words/en", "Hugo", "public"),
        ("docs/conf.py", "extensions = ['myst_parser']", "docs", "Sphinx", "docs/_build/html"),
        ("docs/.vitepress/config.mts", "", "docs/guide", "VitePress", "docs/.vitepress/dist"),
        ("eleventy.config.js", "return {dir: {input: 'src', output: 'dist'}}", "src", "Eleventy", "dist"),
        ("mkdocs.yml", "docs_dir: my-docs\nsite_dir: 'site/en'", "my-docs", "MkDocs", "site/en"),
        ("web/docusaurus.config.js", "path: path.resolve(__dirname, '../text'),", "text", "Docusaurus", "web/build"),
        ("web/rspress.config.ts", "root: path.join(import.meta.dirname, 'a')", "web/a", "Rspress", "web/doc_build"),
        ("docs/index.html", "<code>&lt;script src=docsify.js></code>", "docs", None, ""),
        ("config.toml", "[database]", "content", None, ""),
        ("conf.py", "DEBUG = True", "docs", None, ""),
        ("next.config.js", "", "src", None, ""),
        ("data/siteConfig.js", "", "docs", None, ""),
    ],
)
def test_a_generator_is_known_by_its_configuration(folder, config, text, source, name, output):
    root = folder({config: text, f"{source}/a.md": "", "README.md": ""})
    projects = find_projects(Folder(str(root)), [str(root / source / "a.md"), str(root / "README.md")], True)
    found = project_of(f"http://folder.invalid/{source}/a.md", projects)
    assert (found and (found.generator, os.path.abspath(found.output))) == (name and (name, str(root / output)))
    assert not is_source("http://folder.invalid/README.md", projects)
