"""Crawls sites whose right answers are known, and fails if a score is worse than the recorded one."""

import argparse
import os
import shutil
import subprocess
import sys
from fnmatch import filter as matching
from pathlib import Path

from scoreboard import results
from scoreboard.checkout import OWN, checkout_path
from scoreboard.gauntlet.case import SUITES
from scoreboard.score import Score, score_site, score_suite

HERE = Path(__file__).resolve().parent
NAMES = [*SUITES, *sorted(path.stem for path in HERE.glob("sites/*.sh"))]
LINE = "{:20}{:>10}{:>7}{:>6}{:>15}{:>14}"


def measure(name: str, checkout: Path, out: Path, log: Path) -> Score:
    if out.exists():
        shutil.rmtree(out)  # or it would be a further run of the same site
    out.mkdir(parents=True)
    python = [sys.executable, "-m"]
    if name in SUITES:
        command = [*python, "scoreboard.gauntlet", name, "--checkout", str(checkout), "--out", str(out)]
    else:
        command = [str(HERE / "sites/run"), name, *python, "scoreboard.crawl", str(checkout), str(out)]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])  # the scripts' python3 is ours
    with log.open("wb") as file:
        subprocess.run(command, cwd=OWN, env=os.environ | {"PATH": path}, stdout=file, stderr=file, check=False)
    return score_suite(out) if name in SUITES else score_site(out)


def line(name: str, score: Score) -> str:
    requests = f"{score.requests / score.pages:.2f}" if score.requests and score.pages else None
    cells = [
        f"{score.faults - len(score.missed)}/{score.faults}",
        score.false,
        score.idle,
        f"capped {requests}" if score.capped else requests,
        f"{score.placed}/{score.with_parent}" if score.with_parent else None,
    ]
    return LINE.format(name, *("-" if cell is None else cell for cell in cells))


def arguments(words: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m scoreboard", description=__doc__, epilog=", ".join(NAMES))
    parser.add_argument("names", nargs="*", metavar="NAME", help="sites, or patterns such as 'wordpress-*'; else all")
    parser.add_argument("--quick", action="store_true", help="the gauntlet, which installs nothing")
    parser.add_argument("--update", action="store_true", help="record these scores, whether better or worse")
    parser.add_argument("--checkout", type=checkout_path, default=OWN, metavar="DIR", help="whose linkspider to run")
    parser.add_argument("--out", type=Path, default=OWN / "reports/scoreboard", metavar="DIR", help="a folder for each")
    parser.add_argument("--results", type=Path, default=HERE / "results.json", metavar="FILE", help="recorded scores")
    args = parser.parse_args(words)
    patterns = [*SUITES * args.quick, *args.names] or ["*"]
    if unknown := [pattern for pattern in patterns if not matching(NAMES, pattern)]:
        parser.error(f"there is no site {unknown[0]}; the sites are {', '.join(NAMES)}")
    args.names = [name for name in NAMES if any(matching([name], pattern) for pattern in patterns)]
    return args


def main(words: list[str] | None = None) -> int:
    args = arguments(words)
    recorded = results.load(args.results)
    status, remarks = 0, []
    print(LINE.format("site", "found", "false", "idle", "requests/page", "right parent"), flush=True)
    for name in args.names:
        log = args.out / f"{name}.log"
        try:
            score = measure(name, args.checkout, args.out.resolve() / name, log)
        except (OSError, ValueError) as error:
            status = 2
            remarks += [f"{name} could not be scored: {error}", *quoted(log)]
            continue
        print(line(name, score), flush=True)
        old = recorded.get(name)
        losses = list(results.losses(old, score)) if old else []
        remarks += [f"WORSE: {name} {loss}" for loss in losses]
        if args.update:
            results.save(args.results, results.load(args.results) | {name: score})
        elif old is None:
            status = max(status, 1)
            remarks.append(f"{name} has no recorded score; record it with --update")
        elif losses:
            status = max(status, 1)
            remarks += quoted(log) if name in SUITES else [f"    see {args.out / name / 'score.txt'}"]
        elif any(results.losses(score, old)):
            remarks.append(f"better: {name}; record that with --update")
    print(*remarks, sep="\n")
    return status


def quoted(log: Path) -> list[str]:
    return [f"    {text}" for text in log.read_text(errors="replace").splitlines()[-40:]] if log.exists() else []


if __name__ == "__main__":
    sys.exit(main())
