"""Counts and lists in the details of findings."""

from collections.abc import Sequence

from linkspider.site import Page, Site

PAGES_NAMED = 5


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def some(site: Site, pages: Sequence[Page]) -> str:
    named = ", ".join(site.short(page.url) for page in pages[:PAGES_NAMED])
    return named + f" and {len(pages) - PAGES_NAMED:,} more" * (len(pages) > PAGES_NAMED)
