"""A report, hosts.txt, of the other sites that a site links to, the most linked first.

linkspider crawl example.com --plugins examples/outside_hosts.py
"""

from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

import linkspider
from linkspider.reports.analysis import Analysis


@linkspider.report("hosts")
def write_hosts(results: Analysis, folder: Path) -> None:
    hosts: Counter[str] = Counter()
    for page in results.site.pages:
        if not page.internal and page.inlinks and page.verdict.reason not in ("scheme", "invalid_url"):
            hosts[urlsplit(page.url).netloc] += page.inlinks
    (folder / "hosts.txt").write_text("".join(f"{links}\t{host}\n" for host, links in hosts.most_common()), "utf-8")
