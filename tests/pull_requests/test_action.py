"""The action's check, with the inputs of the workflow in docs/guides/docs-teams.md, in a checkout like GitHub's."""

import re
import shlex
import sys
from itertools import count

import pytest
import yaml
from cli_runner import ROOT, run
from git_repository import NEUTRAL, Repository
from webserver import Reply

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
GUIDE = (ROOT / "docs/guides/docs-teams.md").read_text()
WORKFLOW = yaml.safe_load(re.search(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)[1])
CHECKOUT, DOCUMENTED = (step["with"] for step in WORKFLOW["jobs"]["links"]["steps"][:2])

# The tests' own generator, in the place of MkDocs.
GENERATOR = """
import pathlib, pyromark
pathlib.Path("site").mkdir()
for path in pathlib.Path("docs").glob("*.md"):
    text = path.read_text()
    title, body = text.splitlines()[0][2:], pyromark.html(text.replace(".md)", ".html)"))
    pathlib.Path("site", path.stem + ".html").write_text(f"<title>{title}</title><main>{body}</main>")
"""
SITE = DOCUMENTED | {"build": f"{shlex.quote(sys.executable)} generate.py"}
HOME = "# Home\n\n[Guide](guide.md)\n"
GUIDE = "# Guide\n\nHow to set up the widget, and what to do when it will not start.\n\n[old](old.md) [top](#nowhere)\n"
BASE = {"generate.py": GENERATOR, "docs/index.md": HOME, "docs/guide.md": GUIDE}


class PullRequest:
    def __init__(self, folder, base, change, later_on_main=None):
        self._folder, self._runs = folder, count()
        self._origin = origin = Repository(folder / "origin")
        self._base = origin.commit(base)
        origin.git("switch", "--create", "topic")
        origin.commit(change)
        origin.git("switch", "main")
        if later_on_main:
            origin.commit(later_on_main)
        origin.git("switch", "--create", "merge")
        origin.git("merge", "--no-ff", "--no-edit", "topic")

    def check(self, inputs, event="pull_request", depth=CHECKOUT["fetch-depth"]):
        """Each run has a new machine."""
        runner = self._folder / f"runner {next(self._runs)}"
        checkout = runner / "checkout"
        self._origin.git("clone", f"--depth={depth}", self._origin.path.as_uri(), checkout)
        program = runner / "linkspider"
        program.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m linkspider "$@"\n')
        program.chmod(0o755)
        assert inputs.keys() <= ACTION["inputs"].keys()
        context = {
            f"inputs.{name}": inputs.get(name, each.get("default", "")) for name, each in ACTION["inputs"].items()
        }
        context["steps.install.outputs.program"] = str(program)
        context["github.event.pull_request.base.sha"] = self._base if event == "pull_request" else ""
        step = ACTION["runs"]["steps"][-1]
        env = {name: context[value.split()[1]] for name, value in step["env"].items()} | NEUTRAL
        env |= {
            "GITHUB_ACTION_PATH": str(ROOT),
            "GITHUB_EVENT_NAME": event,
            "GITHUB_SHA": self._origin.git("rev-parse", "HEAD"),
            "GITHUB_STEP_SUMMARY": str(runner / "summary"),
            "RUNNER_TEMP": str(runner),
        }
        done = run(["bash", "-eo", "pipefail", "-c", step["run"]], checkout / context["inputs.out"], checkout, env)
        assert len(self._origin.git("-C", checkout, "worktree", "list").splitlines()) == 1
        return done


def annotated(done, level):
    return sorted(re.findall(rf"^::{level} file=([^,]+),line=(\d+)", done.stdout, re.MULTILINE))


def test_a_new_fault_stays_red_and_is_shown_in_the_pull_requests_file(tmp_path):
    change = {"docs/guide.md": GUIDE.replace("\n\n", "\n\n[new](new.md)\n\n", 1)}
    pull_request = PullRequest(tmp_path, BASE, change)
    for _ in range(2):
        done = pull_request.check(SITE)
        assert (done.status, annotated(done, "error")) == (1, [("docs/guide.md", "3")])
        assert annotated(done, "warning") == [("docs/guide.md", "7")] * 2
        assert "new.html" in (done.out.parents[1] / "summary").read_text()


def test_the_base_branchs_faults_pass_in_a_renamed_file_and_fail_a_push(tmp_path):
    moved = GUIDE.replace("\n\n", "\n\n\n\n", 1)
    change = {"docs/guide.md": None, "docs/manual.md": moved, "docs/index.md": HOME.replace("guide.md", "manual.md")}
    later = {"docs/faq.md": "# Questions\n\n[added since](since.md)\n"}
    pull_request = PullRequest(tmp_path, BASE, change, later_on_main=later)
    done = pull_request.check(SITE, depth=1)  # so the base commit has to be fetched
    assert (done.status, annotated(done, "error")) == (0, [])
    done = pull_request.check(SITE, event="push")
    assert (done.status, annotated(done, "error")) == (1, [("docs/faq.md", "3"), *[("docs/manual.md", "7")] * 2])


def test_markdown_needs_no_input_and_a_working_offsite_url_is_requested_once(tmp_path, serve):
    server = serve({"/fine": Reply("fine")}, host="127.0.0.2")
    readme = f"# Read me\n\n[old](old.md) [away]({server.url}/fine)\n\n[use](guide.md#use)\n"
    pull_request = PullRequest(tmp_path, {"README.md": readme, "guide.md": "# Use\n"}, {"guide.md": "# Usage\n"})
    done = pull_request.check({})
    assert (done.status, annotated(done, "error")) == (1, [("README.md", "5")])
    assert server.paths.count("/fine") == 1


def test_inputs_stay_text(tmp_path):
    name = "-a $(touch made) b"
    pull_request = PullRequest(
        tmp_path, {f"{name}/a.md": "# A\n"}, {f"{name}/a.md": "# A\n\n[x](https://x.invalid/)\n"}
    )
    assert pull_request.check({"start": name, "options": "--offsite=skip\n--fail-on=warning\n"}).status == 0
    assert not list(tmp_path.rglob("made"))
    assert not [step for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")]


@pytest.mark.parametrize("why", ["its build failed", "start is no relative path"])
def test_without_a_base_to_compare_with_every_problem_counts(tmp_path, folder, why):
    pull_request = PullRequest(tmp_path, {"README.md": "# Soon\n"}, BASE)
    elsewhere = {"start": str(folder({"index.html": "<a href=old.html>old</a>"}))}
    done = pull_request.check(elsewhere if "start" in why else SITE | {"build": f"test -d docs\n{SITE['build']}"})
    assert done.status == 1
    assert f"the base branch was not checked: {why}" in done.stdout


def test_a_build_that_fails_fails_the_job(tmp_path):
    assert PullRequest(tmp_path, BASE, {"generate.py": GENERATOR + "raise SystemExit(3)"}).check(SITE).status == 3
