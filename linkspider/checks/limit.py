"""A crawl that max_urls cut short."""

from collections.abc import Iterator

from linkspider.checks import Finding
from linkspider.checks.advice import ADVICE
from linkspider.checks.wording import counted
from linkspider.plugins import check
from linkspider.site import Site


@check("limit")
def limit(site: Site) -> Iterator[Finding]:
    if left := sum(page.skipped == "limit" for page in site.pages):
        detail = (
            f"the crawl stopped at max_urls={site.options.max_urls} and left {counted(left, 'known URL')} unchecked"
        )
        yield Finding(site.starts[0].url, detail, advice=ADVICE["limit"])
