"""A finding as one message, for the CI reports."""

from linkspider.finding import Finding
from linkspider.reports.locations import as_written, describe_location
from linkspider.site.site import Site
from linkspider.sources.locator import IN_THEME, Location


def message(site: Site, finding: Finding, location: Location | None = None) -> str:
    parts = [f"{site.display_url(finding.url)}: {finding.detail.removesuffix('.')}.", finding.full_advice]
    if location and location.remark == IN_THEME:
        parts.append(f"It comes {describe_location(site, location)}.")
    elif location and location.link:
        parts.append(f"It is written as {as_written(location)}.")
    elif location and not location.file and finding.sources:
        parts.append(f"It is on {site.display_url(location.url)}.")
    if finding.suggestion:
        parts.append(f"Try {site.display_url(finding.suggestion)}{finding.doubt}")
    return " ".join(filter(None, parts))
