"""Each thing that a case of the gauntlet expects can make it fail."""

import pytest

pytest.importorskip("fcntl", reason="the gauntlet runs on Linux")

from scoreboard.gauntlet.case import Case
from scoreboard.gauntlet.score import faults
from scoreboard.gauntlet.stage import Stage

TABLES = {
    "links.csv": "source,target,verdict,reason\n@/,@/gone,broken,not_found\n@/,@/old,redirect,permanent\n",
    "pages.csv": "url,depth,final_url\n@/old,1,@/new\n",
    "problems.csv": "url,severity\n@/gone,error\n@/old,note\n",
}
RIGHT = {
    "failing": {"/": ["/gone"]},
    "verdicts": {"/old": "ok|redirect/permanent"},
    "depths": {"/old": 1},
    "final_urls": {"/old": "/new"},
    "flagged": ["/gone"],
    "unflagged": ["/old"],
    "requested": ["/gone"],
    "unrequested": ["/admin*"],
    "most_requests": 2,
}


def judge(folder, **expected):
    stage = Stage(Case("name", "what is right", **RIGHT | expected), folder, folder)
    stage.places["site"] = "site.test"
    stage.server.log += ["http://site.test/", "http://site.test/gone"]
    for name, text in TABLES.items():
        (folder / name).write_text(text.replace("@", "http://site.test"))
    return [stage.shorten(fault) for fault in faults(stage, folder)]


def test_the_right_answer_passes(tmp_path):
    assert judge(tmp_path) == []


@pytest.mark.parametrize(
    ("expected", "fault"),
    [
        ({"failing": {"/": ["/gone", "/lost"]}}, "/ -> /lost: expected failing, got no such link"),
        ({"failing": {"/": ["/old"]}}, "/ -> /gone: expected no failure, got broken/not_found"),
        ({"verdicts": {"/old": "ok"}}, "/old: expected ok, got redirect/permanent"),
        ({"depths": {"/old": 2}}, "/old: expected depth 2, got 1"),
        ({"final_urls": {"/old": "/newer"}}, "/old: expected final_url /newer, got /new"),
        ({"flagged": ["/old"]}, "/old: expected an error or a warning, got none"),
        ({"unflagged": ["/gone"]}, "/gone: expected no error or warning, got one"),
        ({"requested": ["/new"]}, "/new: expected a request, got none"),
        ({"unrequested": ["/go*"]}, "/gone: expected no request, got one"),
        ({"most_requests": 1}, "expected at most 1 requests, got 2"),
    ],
)
def test_a_wrong_answer_fails(tmp_path, expected, fault):
    assert fault in judge(tmp_path, **expected)


def test_a_case_that_silence_would_pass_is_refused():
    with pytest.raises(ValueError, match="no failing link"):
        Case("name", "what is right")
