"""Where static HTML leaves doubt, so that `render=auto` uses the browser."""

import re
from collections import defaultdict

from linkspider.extractors.document import Document, Reading, Trait
from linkspider.site import Label, Page, Site

FEW_LINKS = 5
SAMPLE = 8  # pages

_REDIRECTS = re.compile(rb"location(\.href)?\s*=[^=]|location\.(replace|assign)\s*\(").search
_WRITES = re.compile(
    rb"innerHTML|createElement|document\.write|insertAdjacent|attachShadow|import[ (]|\.href\s*="
).search


def has_few_links(reading: Reading) -> bool:
    return sum(label.startswith(("a\t", "a ")) for label in reading.labels) <= FEW_LINKS


def doubtful_at_sight(document: Document, reading: Reading) -> bool:
    """An app's shell, or a page that may be there only to send the browser on."""
    return bool(reading.traits & (Trait.BLANK | Trait.SHELL) or (has_few_links(reading) and _REDIRECTS(document.body)))


def may_add_links(document: Document, reading: Reading) -> bool:
    return any(label.startswith("script\t") for label in reading.labels) or bool(_WRITES(document.body))


def lacking_anchors(site: Site) -> list[Page]:
    """The pages that run scripts and lack an anchor that some link asks for."""
    lacking = ("missing_fragment", "scripted")
    targets = [target for verdict, found in site.troubled.items() if verdict.reason in lacking for target in found]
    return [page for target in targets if (page := site.page_of(target).final).answer.traits & Trait.SCRIPTS]


def sample(site: Site) -> list[Page]:
    """A few pages, spread over the site and over its sets of scripts, the commonest first."""
    scripts = {id for id, label in enumerate(site.labels) if label.startswith("script\t")}
    kinds: defaultdict[frozenset[int], list[Page]] = defaultdict(list)
    for page in site.html_pages:
        if page.answer.traits & Trait.WRITES:
            links = zip(page.answer.targets, page.answer.labels, strict=True)
            kinds[frozenset(target for target, label in links if label in scripts)].append(page)
    spreads = [pages[:: -(-len(pages) // SAMPLE)] for pages in sorted(kinds.values(), key=len, reverse=True)]
    return [pages[turn] for turn in range(SAMPLE) for pages in spreads if turn < len(pages)][:SAMPLE]


def scripts_add_links(site: Site) -> bool:
    """Whether scripts have led anywhere that no link in the HTML leads."""
    scripted = {id for id, label in enumerate(site.labels) if "scripted" in Label.parse(label).marks}
    by_script: set[Page] = set()
    by_html: set[int] = set()
    for page in site.sources:
        if scripted.isdisjoint(page.answer.labels):
            by_html.update(page.answer.targets)
            continue
        for target, label in zip(page.answer.targets, page.answer.labels, strict=True):
            by_script.add(site.page_of(target)) if label in scripted else by_html.add(target)
    by_script.difference_update(map(site.page_of, by_html), site.starts)
    return any(page.skipped != "scheme" for page in by_script)
