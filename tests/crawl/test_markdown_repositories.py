import json
import os
import re
import subprocess

import pytest
from cli_runner import command, run
from webserver import links

import linkspider
from linkspider import OptionError
from linkspider.inputs.starts import find_starts
from linkspider.options.options import Options

OK, GONE, NO_ANCHOR = "ok", "broken/not_found", "broken/missing_fragment"


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda start, **options: linkspider.crawl(start, **{"out": "out", "reports": "none"} | options)


def markdown(*hrefs):
    """Each link's text is its href."""
    return "\n\n".join(f"[`{href}`](<{href}>)" for href in hrefs)


def verdicts(result):
    return {link.text: f"{link.verdict.name}/{link.verdict.reason}".rstrip("/") for link in result.site.links()}


def read(result):
    return [result.site.display_url(page.url) for page in result.site.sources]


def git(root, *arguments):
    subprocess.run(["git", *arguments], cwd=root, check=True, capture_output=True)


def test_links_work_as_on_github(folder, check):
    expected = dict.fromkeys(["../src", "../src/", "/src/a.py", "..", "/LICENSE", "/.github/ci.yml", "é 1.md"], OK)
    expected |= dict.fromkeys(["/#top-part", "../#readme", "é 1.md#Über", "#user-content-own", "i.png?raw=true"], OK)
    expected |= dict.fromkeys(["/src/a.py#L3", "/src/a.py#L1C2-L3C4", "/README.md?plain=1#L1", "/src/x.html#any"], OK)
    expected |= dict.fromkeys(["/src/a.py#L4", "/src/a.py#L2-L4", "/#no", "é 1.md#no", "#L999"], NO_ANCHOR)
    expected |= dict.fromkeys(["é 1", "/readme.md", "src", "../../README.md", "../../../LICENSE", "o.png?raw=1"], GONE)
    expected["../src\\a.py"] = GONE
    expected |= dict.fromkeys(["/../main/x.png", "../../../../sibling", "/../../../../o/r"], "skipped/scheme")
    expected |= {"/#readme-ov-file": OK, "é.png": OK, "../issues": GONE}
    expected |= {"../../../issues/1": "skipped/scheme", "http://localhost:3000/": "skipped/example"}
    files = {"README.md": "# Top part", "src/a.py": "1\n2\n3\n", "src/x.html": links("/no"), "LICENSE": ""}
    files |= {"docs/a.md": "# Own\n" + markdown(*expected), "docs/é 1.md": "# über", "docs/i.png": ""}
    files |= {"docs/e\u0301.png": "", ".github/pull_request_template.md": markdown("../blob/main/x", "../pulls")}
    expected |= dict.fromkeys(["../blob/main/x", "../pulls"], "skipped/scheme")
    result = check(folder({".github/ci.yml": "", **files}))
    assert verdicts(result) == expected
    assert {finding.check for finding in result.findings} == {"broken"}


def test_each_file_stands_under_a_readme_and_none_is_an_orphan(folder, check):
    notebook = json.dumps({"cells": [{"cell_type": "markdown", "source": "# Same"}]})
    files = {"README.md": markdown("z.md", "docs"), "a.mdx": "# Same", "z.md": "# Same", ".github/b.markdown": ""}
    result = check(folder({**files, "docs/index.md": "", "docs/deep/c.ipynb": notebook}))
    outline = {page.section: result.site.display_url(page.url) for page in result.site.tree}
    assert outline == {
        "1": "/README.md",
        "1.1": "/z.md",
        "1.2": "/a.mdx",
        "1.3": "/.github/b.markdown",
        "1.4": "/docs/index.md",
        "1.4.1": "/docs/deep/c.ipynb",
    }
    assert not result.findings


IGNORING = {
    ".gitignore": "build/\n*.tmp.md\n!\n",
    "README.md": markdown("build/a.md", "docs/kept.tmp.md"),
    "build/a.md": markdown("/README.md"),
    "docs/.gitignore": "!kept.tmp.md",
    "docs/kept.tmp.md": "",
    "docs/b.tmp.md": "",
    "node_modules/x/README.md": "",
}


def test_what_git_ignores_is_not_there_unless_it_is_named(folder, check):
    root = folder(IGNORING | {"forced.tmp.md": ""})
    git(root, "init")
    git(root, "add", "--force", "forced.tmp.md")
    result = check(root)
    assert read(result) == ["/README.md", "/forced.tmp.md", "/docs/kept.tmp.md"]
    assert verdicts(result) == {"build/a.md": GONE, "docs/kept.tmp.md": OK}
    assert verdicts(check("site/build", out="other")) == {"/README.md": OK}


def test_without_git_ignored_files_are_only_left_unread(folder, check):
    result = check(folder(IGNORING))
    assert (read(result), set(verdicts(result).values())) == (["/README.md", "/docs/kept.tmp.md"], {OK})


def test_without_git_a_folder_can_be_taken_back(folder, check):
    result = check(folder({".gitignore": "*\n!*/\n!keep.md", "a/b/keep.md": "", "a/other.md": ""}))
    assert read(result) == ["/a/b/keep.md"]


def test_restructuredtext_and_named_text_files_are_checked(folder, serve, crawl):
    other = serve({"/": "x"}).url
    files = {
        "README.rst": "`a <b.md#no>`_ `b <gone.rst>`_",
        "b.md": f"[a](README.rst#any) [b](a b.md)\n{other}/1 <!-- linkspider-disable-line -->",
    }
    root = folder(files | {"tool.py": f'\nget("{other}/", "{other}/2")', "unnamed.txt": f"{other}/3"})
    outcome = crawl(root, root / "tool.py")
    assert sorted(re.findall(r"- in \S*site/(\S+)", outcome.stdout)) == [
        "README.rst:1:20",
        "README.rst:1:5",
        "b.md:1:25",
        f"tool.py:2:{len(other) + 11}",
    ]
    assert [row["url"] for row in outcome.problems("mistyped_link")] == ["raw:a%20b.md"]
    assert "1 URL excluded" in outcome.stdout


def test_the_default_output_folder_leaves_a_repository_clean(folder, tmp_path):
    root = folder({"README.md": ""})
    git(root, "init")
    run(command("crawl", "."), "", root, None)
    status = subprocess.check_output(["git", "status", "--porcelain"], cwd=root, text=True)
    assert ((root / "reports").is_dir(), status) == (True, "?? README.md\n")


def test_a_file_is_checked_alone_within_its_repository(folder, check):
    expected = {"/README.md#top-part": OK, "../README.md#no": NO_ANCHOR, "https://git.test/o/r/blob/main/no": GONE}
    git(folder({"README.md": "# Top part\n" + markdown("no.md"), "docs/a.md": markdown(*expected)}), "init")
    assert verdicts(check("site/docs/a.md", base_url="https://git.test/o/r/blob/main")) == expected


def test_a_symbolic_link_is_not_read_in_another_folder(folder, check):
    root = folder({"README.md": markdown("docs/index.md"), "docs/a.md": ""})
    os.symlink("../README.md", os.path.join(root, "docs/index.md"))
    result = check(root)
    assert (read(result), result.findings) == (["/README.md", "/docs/a.md"], [])


@pytest.mark.parametrize("page", ["index.html", "about.html", "en/index.html"])
def test_markdown_in_a_build_is_a_download(folder, check, page):
    result = check(folder({page: links("/README.md#no"), "README.md": markdown("no.md")}))
    assert [link.verdict.name for link in result.site.links()] == [OK]


def test_undefined_references_are_told_from_other_brackets(folder, check):
    noise = "\n\n[Docs][Fix] Set a[i][j], [0][1], [a-z][0-9], [x][a.b.C], `[in][code]` or \\[it][escaped].\n"
    result = check(folder({"a.md": "See [the guide][gide]." + noise, "b.md": "[Setup][] [b][]\n\n[b]: a.md"}))
    assert [(each.check, each.url) for each in result.findings] == [
        ("undefined_reference", "undefined:Setup"),
        ("undefined_reference", "undefined:gide"),
    ]


def test_a_finding_names_the_line_and_a_second_run_sees_the_fix(folder, crawl):
    root = folder({"README.md": "# A\n\n[b][c]\n\n[c]: ../no.md\n", "old.md": markdown("gone.md")})
    assert "README.md:5" in crawl(root).stdout
    os.remove(os.path.join(root, "old.md"))
    folder({"README.md": "# B"})
    assert "2 fixed" in crawl(root).stdout


def test_fix_edits_a_link_to_the_folder_above(folder, crawl, tmp_path):
    root = folder({"README.md": "", "docs/a.md": "[é](../Readme.md)"})
    out = crawl(root).out
    run(command("fix", out, "--write"), out, tmp_path, None)
    assert (tmp_path / "site/docs/a.md").read_text(encoding="utf-8") == "[é](../README.md)"


def test_a_damaged_notebook_is_named(folder, check):
    [finding] = check(folder({"README.md": "", "a.ipynb": '{"cells": ['})).findings
    assert (finding.url, finding.check) == ("http://folder.invalid/a.ipynb", "unread")


def test_starts_that_cannot_be_meant_are_refused(folder, check):
    folder({"a.md": "", "b.html": ""})
    with pytest.raises(OptionError, match=r"b\.html is not Markdown"):
        check("site/a.md site/b.html")
    for missing in ("README.md", "readme.md"):
        with pytest.raises(OptionError, match="no such file"):
            find_starts(Options(start=(missing,)))
    assert find_starts(Options(start=("https://host.md",))).urls == ["https://host.md/"]


@pytest.mark.parametrize("start", ["site/docs/a.md", "site/docs", "site"])
def test_suggestions_come_from_the_whole_repository(folder, check, start):
    files = {"docs/a.md": markdown("../Readme.md", "setup.md", "twice.md"), "README.md": "", "help/more/setup.md": ""}
    result = check(folder({"go.mod": "", "help/more/twice.md": "", "src/more/twice.md": "", **files}).parent / start)
    shown = result.site.display_url
    assert {shown(finding.url): shown(finding.suggestion) for finding in result.findings} == {
        "/Readme.md": "/README.md",
        "/docs/setup.md": "/help/more/setup.md",
        "/docs/twice.md": "",
    }


def test_the_current_folder_is_named_in_titles(folder, check, tmp_path):
    folder({"README.md": ""}, ".")
    assert check(".").site.name == tmp_path.name


def test_an_excluded_file_is_not_read(folder, crawl):
    outcome = crawl(
        folder({"README.md": "[a](gone.md)", "tests/a.md": "[a](#gone) [b](../lost.md)"}), exclude="/tests/"
    )
    assert [row["url"] for row in outcome.problems("broken")] == ["http://folder.invalid/gone.md"]
    assert "1 URL excluded" in outcome.stdout and "matched no" not in outcome.stderr


def test_a_wiki_finds_a_page_by_its_name(folder, crawl):
    expected = {"/Rye-Bread": "ok", "/rye-bread#crust": "ok", "/Rye-Bread#gone": "broken/missing_fragment"}
    expected |= {"/Gone": "broken/not_found"}
    home = " ".join(f"[a]({href[1:]})" for href in expected) + " [b](../issues/1)"
    outcome = crawl(folder({"Home.md": home, "_Sidebar.md": "", "loaves/Rye Bread.md": "# Crust"}))
    assert outcome.verdicts("http://folder.invalid") == expected | {"/..%2Fissues/1": "unverified/needs_host"}
    assert sum(bool(row["section"]) for row in outcome.rows("pages")) == 3


def test_fix_writes_an_anchor_in_its_own_letters(folder, crawl, cli):
    root = folder({"README.md": "# Každý den\n\n[Každý den](#kazdy-den) [b](#Ka%C5%BEd%C3%BD_den)"})
    cli("fix", crawl(root).out, "--write", "--likely")
    assert (root / "README.md").read_text("utf-8").endswith("(#každý-den) [b](#ka%C5%BEd%C3%BD-den)")
