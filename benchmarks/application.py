"""linkspider against linkinator on a web application, where the server is the cost: time, and requests in its log.

    python benchmarks/application.py URL ACCESS_LOG

Run it where the application is the only host that can be reached. `python benchmarks/application.py` alone installs
linkinator, which needs the network.
"""

import csv
import sys
import time
from pathlib import Path

import peers
from measure import OUT, WORK, Contender, heading, linkspider, race, row

from linkspider.util import urls

PEER_SECONDS = 60  # on a wiki, a crawl of every URL does not end


def main(url: str, access_log: Path) -> None:
    def requests() -> int:
        return len(access_log.read_bytes().splitlines()) - logged.pop()

    def prepare() -> None:
        size = -1
        while size != (size := access_log.stat().st_size):  # a peer that was stopped leaves requests in the backlog
            time.sleep(2)
        logged.append(len(access_log.read_bytes().splitlines()))

    logged: list[int] = []
    peer_options = ["-r", "--check-fragments", "--concurrency", "32", "--skip", f"^(?!{urls.origin(url)})"]
    peer = Contender(["timeout", str(PEER_SECONDS), peers.LINKINATOR, url, *peer_options], requests, prepare)
    own = linkspider(url, "--fresh", concurrency="", found=requests, prepare=prepare)
    race(peer, own)
    with (OUT / "problems.csv").open(encoding="utf-8-sig", newline="") as file:
        problems = len(list(csv.DictReader(file)))
    columns = ["linkinator requests", "linkspider requests", "linkinator s", "linkspider s", "times as fast", "rows"]
    heading(url, *columns)
    row(peer.result, own.result, peer.seconds, own.seconds, peer.seconds / own.seconds, problems)


if __name__ == "__main__":
    WORK.mkdir(parents=True, exist_ok=True)
    peers.install()
    if sys.argv[1:]:
        main(sys.argv[1], Path(sys.argv[2]))
