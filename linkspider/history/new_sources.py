"""Finds the pages that have begun to link to a URL that was known to be dead."""

from array import array

from linkspider.checks._sources import is_site_wide, links_to
from linkspider.finding import Finding
from linkspider.heuristics.lists import is_archive
from linkspider.history.state import TrackedFinding, checksums, visibility_key
from linkspider.site.page import Page
from linkspider.site.site import Site


def new_sources(site: Site, finding: Finding, earlier: TrackedFinding) -> list[Page]:
    """Only where an author wrote the link: every new page has the template's, and archives repeat old posts."""
    if finding.check not in ("broken", "unreachable") or not earlier.runs:
        return []
    if earlier.visibility != visibility_key(site.run) or (site.saw_whole_site and not earlier.saw_whole_site):
        return []  # it may have been there unseen
    known = set(array("I", earlier.sources))
    if is_site_wide(site, len(known)):
        return []
    targets = set(finding.targets)
    pages = zip(finding.sources, checksums(page.url for page in finding.sources), strict=True)
    new = (page for page, checksum in pages if checksum not in known and not is_archive(page.url))
    return [page for page in new if _links_in_content(site, page, targets)]


def _links_in_content(site: Site, page: Page, targets: set[int]) -> bool:
    labels = (site.labels[label] for _, label in links_to(page, targets))
    return any(not label.in_template and label.tag not in ("link", "script") for label in labels)
