"""Follows docs/tutorial.md, with the commands on the page."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from xml.etree import ElementTree

import pytest
from cli_runner import ROOT, command, environment, run
from wheel_builder import copy_checkout

STEPS = re.split(r"^## .*", (ROOT / "docs/tutorial.md").read_text(), flags=re.MULTILINE)[1:]
INSTALL, CRAWL, ACCEPT, FIX, CI = STEPS


def block(step, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", step, re.DOTALL))


@pytest.mark.skipif(not shutil.which("uv"), reason="needs uv")
def test_the_first_step_installs_the_command(tmp_path):
    """To need no network, uv is told to leave out the dependencies, which come from this environment."""
    project = copy_checkout(tmp_path / "project")
    shutil.copytree(ROOT / "demo", project / "demo")
    commit = "git init -q && git add . && git -c user.name=Test -c user.email=test@example.com commit -qm Project"
    subprocess.run(commit, shell=True, cwd=project, check=True)
    names = re.findall(r"^[\w.-]+", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    (tmp_path / "overrides.txt").write_text("".join(f"{name}; sys_platform == 'none'\n" for name in names))
    env = environment(
        PATH=f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}",
        PYTHONPATH=sysconfig.get_path("purelib"),
        UV_PYTHON=sys.executable,
        UV_NO_CACHE="1",
        UV_OFFLINE="1",
        UV_NO_BUILD_ISOLATION="1",
        UV_OVERRIDE="overrides.txt",
        UV_TOOL_DIR=str(tmp_path / "tools"),
        UV_TOOL_BIN_DIR=str(tmp_path / "bin"),
    )
    script = block(INSTALL, "sh").replace("REPOSITORY_URL", "project") + block(CRAWL, "sh")
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert block(CRAWL, "text").splitlines()[-1] in done.stdout + done.stderr
    assert (tmp_path / "bin/linkspider").exists()


def test_the_other_steps_do_what_they_say(tmp_path):
    def follow(step, out="reports/bakery"):
        done = [
            run(command(*shlex.split(line)[1:]), tmp_path / out, tmp_path) for line in block(step, "sh").splitlines()
        ]
        printed = (done[-1].stdout + done[-1].stderr).replace("\\", "/").splitlines()
        assert [line for line in block(step, "text").splitlines() if line not in [*printed, "..."]] == []
        return done

    home = shutil.copytree(ROOT / "demo", tmp_path / "bakery") / "index.html"

    [crawl] = follow(CRAWL)
    assert crawl.status == 1
    assert {row["check"] for row in crawl.rows("problems") if row["severity"] == "warning"} == {"orphan", "redirect"}
    assert {"report.html", "outline.html", "map.html"} <= set(crawl.reports)

    follow(ACCEPT)
    patch, write, crawl = follow(FIX)
    assert '+<p>This week: <a href="breads.html">' in patch.stdout
    assert (write.status, 'href="Breads.html"' in home.read_text()) == (0, False)
    [accepted] = [row["accepted"] for row in crawl.rows("problems") if row["accepted"]]
    assert accepted.startswith("Not written yet")

    _, job = follow(CI, "links")
    assert job.status == 0

    home.write_text(home.read_text() + '<a href="cakes.html">Cakes</a>')
    _, job = follow(CI, "links")
    assert (job.status, len(ElementTree.parse(job.out / "junit.xml").findall(".//failure"))) == (1, 1)
