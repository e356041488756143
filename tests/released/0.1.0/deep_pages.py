"""A check for pages that take too many clicks to reach.

linkspider crawl example.com --plugins examples/deep_pages.py --fail-on error,deep_page
"""

from collections.abc import Iterator

import linkspider
from linkspider.site import Site

MOST_CLICKS = 3


@linkspider.check("deep_page")
def deep_pages(site: Site) -> Iterator[linkspider.Finding]:
    for page in site.html_pages:
        if page.depth > MOST_CLICKS and not page.orphan:
            detail = f"{page.depth} clicks from the start"
            yield linkspider.Finding(page.url, detail, advice="Link to it from a page nearer the start.")
