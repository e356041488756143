"""Crawls the gauntlet's cases, and says how each that fails falls short."""

import argparse
import asyncio
import contextlib
import csv
import json
import os
import re
import shlex
import shutil
import sys
from functools import partial
from pathlib import Path

from scoreboard.checkout import OWN, checkout_path, crawl_command
from scoreboard.gauntlet.case import SUITES, Case, load
from scoreboard.gauntlet.sandbox import isolate, stop
from scoreboard.gauntlet.score import faults
from scoreboard.gauntlet.stage import TIME_LIMIT, Stage, perform

FAULTS_SHOWN = 2


def command(checkout: Path, stage: Stage, out: Path) -> list[str]:
    options = {"start": stage.url(stage.case.start), "out": str(out), "timeout": "3"}
    return crawl_command(checkout, options | {name: stage.fill(value) for name, value in stage.case.options.items()})


async def attempt(checkout: Path, folder: Path, stage: Stage) -> list[str]:
    out = folder / stage.case.name
    shutil.rmtree(out, ignore_errors=True)  # or it would be a further run of the same site
    if not await stage.execute(command(checkout, stage, out), checkout):
        return [f"expected an end within {TIME_LIMIT} s, got {len(stage.server.log)} requests and no end"]
    try:
        return [stage.shorten(fault) for fault in faults(stage, out)]
    except (OSError, ValueError, csv.Error) as error:
        last_line = stage.output.read_text(errors="replace").strip().rpartition("\n")[2]
        return [f"expected the three CSV files, got: {error}", f"last output: {last_line}"]


async def score(cases: list[Case], checkout: Path, folder: Path, jobs: int) -> dict[str, list[str]]:
    """Each case's faults, by its name."""
    results = {}
    async for case, found in perform(cases, partial(attempt, checkout, folder), jobs):
        results[case.name] = found
        if found:
            shown = found if len(cases) == 1 else found[:FAULTS_SHOWN]
            lines = [re.sub(r"(\S{80})\S{20,}", r"\1...", fault) for fault in shown]
            more = f" (and {len(found) - len(shown)} more)" if found != shown else ""
            print(f"FAIL {case.name}: {case.right}", *lines, sep="\n    ", end=f"{more}\n", flush=True)
    return results


async def serve(case: Case, checkout: Path) -> None:
    async def show(stage: Stage) -> None:
        own_users = Path("/proc/self/uid_map").read_text().split()[2] == "1"  # after `unshare -r`
        enter = f"nsenter -t {os.getpid()} -n" + (" -U --preserve-credentials" if own_users else "")
        crawl = shlex.join(command(checkout, stage, stage.scratch / "out"))
        print(f"{case.name}: {case.right}\nIt can be reached from its own namespace only. In {checkout}:")
        print(f"  {enter} env SSL_CERT_FILE={stage.authority} {crawl}")
        print("Requests follow. Ctrl-C ends it.", flush=True)
        while True:
            await asyncio.sleep(0.1)
            while stage.server.log:
                print(stage.shorten(stage.server.log.pop(0)), flush=True)

    async for _ in perform([case], show, jobs=1):
        pass


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scoreboard.gauntlet", description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("--only", default="*", metavar="GLOB", help="case names; one case shows all its faults")
    parser.add_argument("--serve", action="store_true", help="serve the first of them until interrupted")
    parser.add_argument("--checkout", type=checkout_path, default=OWN, metavar="DIR", help="whose linkspider to run")
    parser.add_argument("--out", type=Path, default=OWN / "reports/gauntlet", metavar="DIR")
    parser.add_argument("--jobs", type=int, default=2, metavar="N")
    args = parser.parse_args()
    isolate()

    cases = load(args.suite, args.only)
    if not cases:
        stop(f"no case of {args.suite} matches {args.only}")
    if args.serve:
        with contextlib.suppress(KeyboardInterrupt):
            asyncio.run(serve(cases[0], args.checkout))
        return 0
    args.out.mkdir(parents=True, exist_ok=True)
    results = asyncio.run(score(cases, args.checkout, args.out.resolve(), max(args.jobs, 1)))
    (args.out / "faults.json").write_text(json.dumps(results, indent=1))
    passed = sum(not found for found in results.values())
    print(f"{args.suite}: {passed} of {len(cases)} cases pass")
    return 0 if passed == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
