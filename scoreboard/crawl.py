"""Crawls the site that sites/run has built, and keeps its truth and its log beside the output."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from scoreboard.checkout import crawl_command
from scoreboard.truth import parse

# No other host can be reached, and a busy machine must cause no timeout.
# With several requests at once, the order of the answers would change the count of requests.
OPTIONS = {"offsite": "skip", "timeout": "120", "concurrency": "1"}


def crawl(checkout: Path, out: Path, site: Path) -> None:
    truth = parse((site / "truth.txt").read_text())
    options = {"start": truth.folder or truth.url, "out": str(out), **OPTIONS}
    if truth.cap:
        options["max_urls"] = str(truth.cap)
    # Its exit status is not scored, since every site has faults.
    subprocess.run(crawl_command(checkout, options), cwd=checkout, check=False)
    shutil.copy(site / "truth.txt", out)
    if not truth.folder:
        shutil.copy(site / "access.log", out)


if __name__ == "__main__":
    crawl(Path(sys.argv[1]), Path(sys.argv[2]), Path(os.environ["SITE_DIR"]))
