"""What the spider yields, to feeds (`-O file.jsonl`) and to any item pipeline."""

from dataclasses import dataclass


@dataclass(slots=True)
class PageItem:
    """One URL's answer, as it arrives. Each hop of a redirect chain has its own, with the next in `location`."""

    url: str
    status: int | None
    error: str
    location: str | None
    content_type: str
    title: str
    size: int
    seconds: float


@dataclass(slots=True)
class LinkItem:
    """One link as it stands in a page or stylesheet. These come last, since a verdict needs the whole crawl."""

    source: str
    target: str
    verdict: str
    reason: str
    status: int | None
    text: str
    tag: str
