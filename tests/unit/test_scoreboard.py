"""The scoreboard's scorer, and its comparison with the recorded results."""

import csv
import json
from dataclasses import replace

import pytest

from scoreboard import __main__ as board
from scoreboard import diff, results
from scoreboard.gauntlet.case import SUITES, load
from scoreboard.score import Score, score_site, score_suite
from scoreboard.truth import parse

SITE = "http://site.test"
TRUTH = f"""url {SITE}/
fault dead * /gone
fault image * /img?w=*
fault lonely orphan,sitemap/unlinked /lonely
quirk broken /favicon.ico
page /
page /lonely
page /blog/ /
page /blog/a /blog/
page /blog/b /blog/ /news/
"""
PAGES = [("/", "", "1"), ("/blog/", "/", "1.1"), ("/blog/a", "/blog/", "1.1.1"), ("/blog/b", "/news/", "1.2.1")]
RECORDED = Score(3, ["image"], false=1, idle=1, requests=100, pages=5, with_parent=3, placed=2)


def write_table(path, columns, rows):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, columns)
        writer.writeheader()
        writer.writerows(rows)


def output(folder, problems=(), pages=PAGES, more_pages=()):
    """A crawl's folder. A problem is "severity check/reason path", and a page (path, parent, section)."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "truth.txt").write_text(TRUTH)
    (folder / "access.log").write_text("200 GET /\n" * 12)
    rows = [
        {"severity": severity, "check": kind.split("/")[0], "reason": kind.split("/")[1], "url": SITE + path}
        for severity, kind, path in map(str.split, problems)
    ]
    write_table(folder / "problems.csv", diff.COLUMNS["problems.csv"], rows)
    rows = [{"url": SITE + path, "parent": parent and SITE + parent, "section": at} for path, parent, at in pages]
    write_table(folder / "pages.csv", ["url", "final_url", "reason", "parent", "section"], [*rows, *more_pages])
    return folder


def test_a_crawl_that_reports_nothing_misses_every_fault(tmp_path):
    assert score_site(output(tmp_path)) == Score(3, ["dead", "image", "lonely"], 0, 0, 12, False, 5, 3, 3)


@pytest.mark.parametrize(
    ("problems", "found", "false", "idle"),
    [
        (["error broken/not_found /gone"], ["dead"], 0, 0),
        (["error broken/not_found /gone/too"], [], 1, 0),
        (["note broken/not_found /gone"], [], 0, 1),
        (["warning trap/ /gone"], [], 0, 1),
        (["error broken/not_found /img?w=1", "error broken/not_found /img?w=2"], ["image"], 0, 1),
        (["error broken/not_found /imgxw=1"], [], 1, 0),
        (["warning sitemap/unlinked /lonely"], ["lonely"], 0, 0),
        (["warning sitemap/dead /lonely"], [], 1, 0),
        (["error broken/not_found /favicon.ico"], [], 0, 1),
    ],
)
def test_a_row_is_useful_false_or_idle(tmp_path, problems, found, false, idle):
    score = score_site(output(tmp_path, problems))
    assert (sorted({"dead", "image", "lonely"} - set(score.missed)), score.false, score.idle) == (found, false, idle)


@pytest.mark.parametrize(
    ("row", "placed"),
    [
        (("/blog/a", "/blog/index.html", "1.1.1"), 3),
        (("/blog/a", "/", "1.3"), 2),
        (("/blog/a", "/blog/", ""), 2),  # folded into another page, so not in the outline
        (("/other", "/blog/", "1.1.1"), 2),
    ],
)
def test_a_page_is_placed_if_the_outline_has_it_under_a_right_parent(tmp_path, row, placed):
    assert score_site(output(tmp_path, pages=[*PAGES[:2], row, PAGES[3]])).placed == placed


def test_a_parent_is_known_by_where_it_redirects_to(tmp_path):
    moved = {"url": f"{SITE}/journal", "final_url": f"{SITE}/blog/"}
    out = output(tmp_path, pages=[("/blog/a", "/journal", "1.1.1")], more_pages=[moved])
    assert score_site(out).placed == 1
    assert f"misplaced {SITE}/blog/b under nothing" in (out / "score.txt").read_text()


def test_a_crawl_that_reached_its_cap_is_shown_as_such(tmp_path):
    score = score_site(output(tmp_path, more_pages=[{"url": f"{SITE}/more", "reason": "limit"}]))
    assert board.line("site", score).split() == ["site", "0/3", "0", "0", "capped", "2.40", "3/3"]


def test_a_failing_case_is_a_missed_fault(tmp_path):
    (tmp_path / "faults.json").write_text(json.dumps({"good": [], "bad": ["expected failing, got ok"]}))
    assert score_suite(tmp_path) == Score(2, ["bad"])


@pytest.mark.parametrize("line", ["fault dead * /again", "fault nameless /gone", "pages /"])
def test_a_slip_in_the_truth_is_refused(line):
    with pytest.raises(ValueError, match=line.split()[1]):
        parse(TRUTH + line)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """run(score) is the command's exit status, if the site hugo gets that score and RECORDED is on record."""
    results.save(tmp_path / "results.json", {"hugo": RECORDED, "core": Score(9)})

    def start(score, *options, name="hugo"):
        monkeypatch.setattr(board, "measure", lambda *_: score() if callable(score) else score)
        return board.main([name, "--results", str(tmp_path / "results.json"), "--out", str(tmp_path), *options])

    return start


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"missed": ["dead"]}, "misses dead"),  # as many are found as before
        ({"faults": 2}, "has 2 faults to find"),
        ({"false": 2, "idle": 0}, "false rows rose from 1 to 2"),
        ({"idle": 2}, "idle rows rose"),
        ({"requests": 110}, "requests rose"),
        ({"capped": True}, "no longer ends"),
        ({"placed": 1}, "pages under the right parent fell"),
    ],
)
def test_a_worse_score_fails(run, capsys, change, complaint):
    assert run(replace(RECORDED, **change)) == 1
    assert f"WORSE: hugo {complaint}" in capsys.readouterr().out


def test_the_same_or_a_better_score_passes(run, capsys):
    assert run(RECORDED) == 0
    assert "better" not in capsys.readouterr().out
    assert run(replace(RECORDED, missed=[])) == 0
    assert "better: hugo" in capsys.readouterr().out


def test_update_records_one_score_and_keeps_the_others(run, tmp_path):
    worse = replace(RECORDED, false=5)
    assert run(worse, "--update") == 0
    assert results.load(tmp_path / "results.json") == {"hugo": worse, "core": Score(9)}


def test_a_site_without_a_record_fails(run):
    assert run(RECORDED, name="cgit") == 1


def test_a_site_without_output_fails_and_keeps_its_record(run, tmp_path):
    assert run(lambda: score_site(tmp_path / "nothing"), "--update") == 2
    assert results.load(tmp_path / "results.json")["hugo"] == RECORDED


def test_every_site_and_case_is_on_record():
    recorded = results.load(board.HERE / "results.json")
    assert sorted(recorded) == sorted(board.NAMES)
    assert [recorded[suite].faults for suite in SUITES] == [len(load(suite)) for suite in SUITES]


def test_diff_prints_only_the_rows_that_differ(tmp_path, capsys):
    output(tmp_path / "old/site", ["error broken/not_found /gone"])
    output(tmp_path / "new/site", ["error broken/not_found /gone"], [*PAGES[:3], ("/blog/b", "/", "1.2")])
    assert diff.main([str(tmp_path / "old"), str(tmp_path / "old")]) == 0
    assert diff.main([str(tmp_path / "old"), str(tmp_path / "new")]) == 1
    assert capsys.readouterr().out.splitlines()[1:] == [
        f"  - {SITE}/blog/b | 1.2.1 | {SITE}/news/",
        f"  + {SITE}/blog/b | 1.2 | {SITE}/",
    ]
