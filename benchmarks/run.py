"""Runs the benchmarks, or those that are named, and prints Markdown tables. docs/speed.md says what it needs."""

import os
import subprocess
import sys

import interfaces
import peers
import rendering
import scale
from measure import ROOT, SITES, WORK

SUITES = {
    "peers": peers.run,
    "floors": peers.floors,
    "interfaces": interfaces.run,
    "repeat": interfaces.repeat,
    "shapes": scale.shapes,
    "scale": scale.sizes,
    "rendering": rendering.run,
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(SUITES):
        sys.exit(f"unknown benchmark {min(unknown)}; choose from {', '.join(SUITES)}")
    if "SITES_INSIDE" not in os.environ:  # start again where only the sites can be reached
        WORK.mkdir(exist_ok=True)
        peers.install()
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["SITES_TABLE"] = str(ROOT / "benchmarks/sites.txt")
        os.execv(SITES, [SITES, sys.executable, __file__, *names])
    with subprocess.Popen([sys.executable, ROOT / "benchmarks/made_up_server.py"], stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()
            for name in names or SUITES:
                SUITES[name]()
        finally:
            server.terminate()


if __name__ == "__main__":
    main(sys.argv[1:])
