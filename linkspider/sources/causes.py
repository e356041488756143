"""Finds the faulty links that have one cause: the sizes of an image, and what one template writes on many pages.

A link stays on its own unless there is evidence that no author wrote it. A group hides the news of its later members.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from urllib.parse import unquote

from linkspider.checks._sources import with_labels
from linkspider.checks.groups import section_pattern
from linkspider.finding import Finding, Group
from linkspider.heuristics.images import original_image
from linkspider.heuristics.markup import is_line_anchor
from linkspider.heuristics.parameters import looks_random
from linkspider.model.enums import PageFlag, Reason, VerdictName
from linkspider.model.links import LinkLabel
from linkspider.model.verdict import BY_REASON
from linkspider.site.authorship import is_derived
from linkspider.site.page import Page
from linkspider.site.site import Site
from linkspider.sources.locator import Locator
from linkspider.util import urls
from linkspider.util.grouping import group_by
from linkspider.util.text import shorten
from linkspider.util.url_pattern import ANY, MANY, REST, Pattern

CHECKS = ("broken", "unreachable", "redirect")
MAX_TEXT = 60

_NUMBER_RE = re.compile(r"\b(?=[a-f]*\d)[\da-f]{7,}\b|\d+")
_WORD_RE = re.compile(r"[^\W\d_]{3}|[^\x00-\u2e7f]")

Stamp = tuple[str, str]  # what the links of a template share: the pattern of their URLs, and their label in words


def group_by_cause(locator: Locator, findings: Iterable[Finding], known: Collection[Group]) -> None:
    """Sets their `group` and `generated`. A `known` group needs no new evidence: this run may see less of it."""
    site = locator.site
    found = [each for each in findings if each.check in CHECKS and each.targets and not each.group]
    views = [finding for finding in found if _is_view(site, finding)]
    for finding in (*views, *filter(_is_to_hash, found)):
        finding.generated = True
    _group_views(views, known)
    if not site.run.is_markdown:
        _group_templates(locator, [finding for finding in found if not finding.group], known)
    _group_sizes(locator, [finding for finding in found if finding.check == "broken" and not finding.group])


def _is_to_hash(finding: Finding) -> bool:
    return finding.reason == Reason.MISSING_FRAGMENT and looks_random(finding.url.partition("#")[2])


def _is_view(site: Site, finding: Finding) -> bool:
    """A query that only a program's own pages offer, such as the filters on a wiki's special pages."""
    if not (finding.internal and "?" in finding.url and finding.sources):
        return False
    return all(page in site.generated_pages and page.result.flags & PageFlag.NOFOLLOW for page in finding.sources)


def _group_views(views: list[Finding], known: Collection[Group]) -> None:
    def group_of(finding: Finding) -> Group:
        detail = f"only generated nofollow pages link to these views: {_meaning(finding)}"
        return Group(finding.url.partition("?")[0] + "?*", detail, True)

    for group, alike in group_by(views, group_of).items():
        if len(alike) >= MANY or group in known:
            for finding in alike:
                finding.group = group


def _group_sizes(locator: Locator, findings: list[Finding]) -> None:
    findings = [finding for finding in findings if finding.url.startswith(urls.FETCHED_SCHEMES)]
    for original, sizes in group_by(findings, lambda finding: original_image(finding.url)).items():
        resized = [finding for finding in sizes if finding.url != original]
        if any(label.tag in ("img", "source") for finding in resized for label in locator.uses(finding)):
            for finding in sizes:
                finding.group = Group(original, f"this image fails in several sizes: {_meaning(finding)}")
            for finding in resized:
                finding.detail += f"; it is a size of {locator.site.display_url(original)}"


def _group_templates(locator: Locator, findings: list[Finding], known: Collection[Group]) -> None:
    by_stamp = group_by(findings, lambda finding: _stamp_of(locator, finding))
    stamps = {stamp: alike for stamp, alike in by_stamp.items() if stamp}
    proved = {
        _at_any_depth(stamp)
        for stamp, alike in stamps.items()
        if any(_group_of(stamp, each) in known for each in alike) or _is_systematic(locator, stamp, alike)
    }
    for stamp, alike in stamps.items():
        for finding in alike if _at_any_depth(stamp) in proved else ():
            if not _is_in_sources(locator, finding):
                finding.group, finding.generated = _group_of(stamp, finding), True


def _group_of(stamp: Stamp, finding: Finding) -> Group:
    return Group(stamp[0], f"one template writes {stamp[1]}: {_meaning(finding)}", True)


def _at_any_depth(stamp: Stamp) -> Stamp:
    """The template of /wiki/* makes /wiki/** too, where there may be too few pages to prove it."""
    return stamp[0].replace(REST, ANY), stamp[1]


def _meaning(finding: Finding) -> str:
    return "redirect chain" if finding.reason == "chain" else BY_REASON[Reason(finding.reason)].meaning


def _stamp_of(locator: Locator, finding: Finding) -> Stamp | None:
    """None unless every link to it may be a template's."""
    if not finding.url.startswith(urls.FETCHED_SCHEMES) or finding.reason == Reason.INVALID_URL:
        return None
    stamps = []
    for label, pages in locator.uses(finding).items():
        if not all(_may_be_generated(finding.url, label, page) for page in pages):
            return None
        stamps.append(_stamp(locator.site, finding.url, label))
    return min(stamps, default=None)


def _stamp(site: Site, url: str, label: LinkLabel) -> Stamp:
    fragment = _NUMBER_RE.sub("*", url.partition("#")[2])
    pattern = section_pattern(site, url) + (f"#{fragment}" if fragment else "")
    return pattern, "links to lines" if _is_to_line(url, label) else _in_words(label)


def _in_words(label: LinkLabel) -> str:
    if text := shorten(_NUMBER_RE.sub("*", label.text), MAX_TEXT):
        return f'the link "{text}"'
    return f"<{label.tag} rel={label.rel}>" if label.rel else f"<{label.tag}>"


def _may_be_generated(url: str, label: LinkLabel, page: Page) -> bool:
    is_other_view = page.is_sample and urls.path(url) == urls.path(page.url)
    return label.in_template or is_other_view or _is_to_line(url, label) or _follows_from(url, page.url)


def _is_to_line(url: str, label: LinkLabel) -> bool:
    """As in a diff: its text is a number, a sign, or the name of the file. An author would use words."""
    if not is_line_anchor(url.partition("#")[2]):
        return False
    return not _WORD_RE.search(_NUMBER_RE.sub("", label.text)) or (url.endswith("#L1") and label.text in unquote(url))


def _follows_from(url: str, source_url: str) -> bool:
    """Whether it holds the name of the page that it is on, as /posts/rye/print and /de/posts/rye do on /posts/rye."""
    own = _names(source_url)
    return is_derived(url, source_url) or (bool(own) and own[-1] in _names(url))


def _names(url: str) -> list[str]:
    stems = (segment.partition(".")[0] for segment in urls.path(url).split("/"))
    return [name for name in (*stems, *(value for _, value in urls.parameters(url))) if name not in ("", "index")]


def _is_systematic(locator: Locator, stamp: Stamp, alike: list[Finding]) -> bool:
    """Many fail, and most of their kind. Where a template's link mostly works, each failure has a cause of its own."""
    site = locator.site
    if len(alike) < MANY:
        return False
    uses = [(finding.url, label) for finding in alike for label in locator.uses(finding)]
    if all(_is_to_line(url, label) for url, label in uses):
        return True
    if len({finding.sources[0] for finding in alike}) < MANY:  # such as the stylesheets that every page has
        return False
    targets, pages = _links_with(site, stamp)
    if 2 * len(alike) < len(targets):
        return False
    if all(label.in_template for _, label in uses):
        return True
    if all(page.is_sample for finding in alike for page in finding.sources):  # views, which no author writes
        return True
    # In the content, authors may have made the same slip. A template makes it on most pages of a kind.
    siblings = Counter(_kind(page) for page in site.html_pages)
    return 2 * len(pages) > sum(siblings[kind] for kind in set(map(_kind, pages)))


def _links_with(site: Site, stamp: Stamp) -> tuple[set[int], set[Page]]:
    """The targets that were requested, and all the pages that have such a link."""
    labels = {label_id: label for label_id, label in enumerate(site.labels) if _in_words(label) == stamp[1]}
    targets, pages = set(), set()
    for page in site.sources:
        for target, label in with_labels(page, labels):
            url = site.urls[target]
            is_alike = url.startswith(urls.FETCHED_SCHEMES) and _stamp(site, url, labels[label]) == stamp
            if is_alike and _may_be_generated(url, labels[label], page):
                pages.add(page)
                if site.verdicts[target].name != VerdictName.SKIPPED:
                    targets.add(target)
    return targets, pages


def _kind(page: Page) -> Pattern:
    """The same for the pages of a folder."""
    pattern = Pattern.of(page.url)
    return pattern._replace(segments=tuple(filter(None, pattern.segments))[:-1])


def _is_in_sources(locator: Locator, finding: Finding) -> bool:
    return bool(locator.sources) and any(each.link and not each.remark for each in locator.every(finding))
