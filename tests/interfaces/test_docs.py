import pkgutil
import re
import shlex
import shutil
import sqlite3
import sys

import pytest
from cli_runner import ROOT, run

import linkspider.cli.commands
from linkspider.crawler.user_settings import OPTION_FOR_SETTING
from linkspider.crawler.wiring import SPIDER_SETTINGS
from linkspider.job.enabled_plugins import all_checks, all_reports
from linkspider.model.verdict import BY_REASON
from linkspider.options.options import FIELDS

PAGES = [
    ROOT / "README.md",
    ROOT / "benchmarks/README.md",
    ROOT / "scoreboard/README.md",
    *sorted((ROOT / "docs").rglob("*.md")),
]


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("options", [f"`{name}`" for name in FIELDS]),
        ("options", [f"`linkspider {found.name} " for found in pkgutil.iter_modules(linkspider.cli.commands.__path__)]),
        ("options", [f"`{report.name}`" for report in all_reports([])]),
        ("scrapy", [f"| `{setting}` | `{option}`" for setting, option in OPTION_FOR_SETTING.items()]),
        ("scrapy", [f"| `{path}` |" for path in SPIDER_SETTINGS["ITEM_PIPELINES_BASE"]]),
        ("checks", [f"`{check.name}`" for check in all_checks([])]),
        ("crawling", [f"`{reason}`" for reason in BY_REASON if reason]),
    ],
)
def test_every_name_is_documented(page, names):
    text = (ROOT / "docs/reference" / f"{page}.md").read_text()
    assert [name for name in names if name not in text] == []


def test_links_between_the_docs_lead_somewhere(crawl):
    done = crawl(*PAGES, ROOT / "CHANGELOG.md", root=ROOT, offsite="skip")
    assert (done.rows("problems"), done.summary["pages"]) == ([], len(PAGES) + 1)


def test_the_first_command_finds_the_planted_faults_and_the_documented_query_works(tmp_path):
    typed = re.search(r"^uv run --no-dev (scrapy [^#]*)", PAGES[0].read_text(), re.MULTILINE)[1]
    done = run([sys.executable, "-m", *shlex.split(typed), "-a", f"out={tmp_path}"], tmp_path, ROOT)
    planted = sum(path.read_text().count("Planted:") for path in (ROOT / "demo").rglob("*.*"))
    assert (done.status, len(done.rows("problems"))) == (1, planted)

    sample = re.search(r"```text\n(.*?)```", PAGES[0].read_text(), re.DOTALL)[1]
    printed = (done.stdout + done.stderr).splitlines()
    assert [line for line in sample.splitlines() if line != "..." and line not in printed] == []

    query = re.search(r"```sql\n(.*?)```", (ROOT / "docs/reference/formats.md").read_text(), re.DOTALL)[1]
    rows = sqlite3.connect(tmp_path / "crawl.sqlite").execute(query).fetchall()
    assert ("http://folder.invalid/guide/", "Ovens") in rows


def python_blocks(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_programmers_guide_works(tmp_path, crawl):
    script, plugin = python_blocks("guides/programmers.md")
    shutil.copytree(ROOT / "demo", tmp_path / "demo")
    done = run([sys.executable, "-c", script], tmp_path / "reports/demo", tmp_path)
    assert "/visit.html" in done.stdout and "crawl.xlsx" in done.reports

    (tmp_path / "house_rules.py").write_text(plugin)
    [row] = crawl("demo", plugins="house_rules.py").problems("phone_link")
    assert (row["url"], row["severity"]) == ("tel:+15550100", "error")


def test_the_contributors_check_passes_its_test(tmp_path, folder, crawl):
    """A command finds the package in its current folder first, so this copy is the one that runs."""
    module, test = python_blocks("architecture.md")
    shutil.copytree(ROOT / "linkspider", tmp_path / "linkspider")
    (tmp_path / module.splitlines()[0].removeprefix("# ")).write_text(module)
    exec(test, defined := {})
    defined["test_only_a_long_title_is_reported"](folder, crawl)
