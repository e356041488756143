"""Whether the #fragment of a link names an anchor in its page."""

import re
from collections.abc import Set
from urllib.parse import unquote

from linkspider.extractors.markdown.link_targets import SOURCE_TYPE
from linkspider.extractors.plain_text import TEXT_TYPE
from linkspider.extractors.rst.format import GITHUB_RST_TYPE
from linkspider.model.enums import NoteTopic, PageFlag, Reason
from linkspider.model.verdict import BY_REASON
from linkspider.options.hosts import rule_for
from linkspider.site.page import Page
from linkspider.site.site import Site
from linkspider.store.crawl_data import NO_URL

_LINES_RE = re.compile(r"L(\d{1,9})(?:C\d+)?(?:-L?(\d{1,9})(?:C\d+)?)?")
_SPAN_RE = re.compile(r"(L?)(\d{1,9})-L?(\d{1,9})")


def finds_anchor(fragment: str, anchors: Set[str]) -> bool:
    """As a browser looks for it, and as the scripts of common sites help it."""
    if fragment in anchors:
        return True
    fragment = fragment.partition(":~:")[0]
    if fragment.lower() in ("", "top") or fragment.startswith(("!", "/", "?")):
        return True
    decoded = unquote(fragment)
    # GitHub and its kin prefix the ids in rendered Markdown, and scroll to them by script.
    return fragment in anchors or decoded in anchors or f"user-content-{decoded}" in anchors


def judge_fragments(site: Site, page: Page, targets: list[int]) -> None:
    """Sets the verdict of each target whose fragment the page lacks. The page itself works."""
    fragments = {target: site.urls[target][len(page.url) + 1 :] for target in targets}
    while page.redirects_to:  # a fragment travels along redirects until a Location brings its own
        _, has_own, own = site.urls[page.result.location].partition("#")
        if has_own:
            fragments = dict.fromkeys(targets, own)
        elif page.result.flags & (PageFlag.REFRESH_STUB | PageFlag.SCRIPTS) == PageFlag.REFRESH_STUB:
            break  # a refresh drops it, unless a script passes it on
        page = page.redirects_to
    if not page.internal and (rule := rule_for(page.url, site.run.host_rules)) and not rule.anchors:
        return
    result = page.result
    if site.run.is_markdown and page.url.startswith(site.run.folder_url) and result.kind:
        anchors = site.anchors(page)
        if doubtful := [target for target, fragment in fragments.items() if fragment not in anchors]:
            on_github = GitHubAnchors(page, anchors)
            for target in doubtful:
                if not on_github.finds(fragments[target]):
                    site.verdicts[target] = BY_REASON[Reason.MISSING_FRAGMENT]
        return
    if not result.error and not page.is_html:
        return
    anchors = site.anchors(page)
    if result.refresh != NO_URL and result.flags & PageFlag.SCRIPTS and page.links_checked:
        # The stubs that documentation tools leave for moved pages pass the fragment on by script.
        anchors |= site.anchors(site.page_of(result.refresh).final)
    if result.flags & PageFlag.RENDERED:
        fragments |= _named_by_id(fragments, anchors)
    for target, fragment in fragments.items():
        if fragment not in anchors and not finds_anchor(fragment, anchors):
            if result.flags & PageFlag.SCRIPTS and _spans_lines(fragment, anchors):
                continue
            site.verdicts[target] = BY_REASON[_reason_if_missing(page, site.urls[target] in site.seen_anchors)]
        elif not page.internal and fragment in anchors and not result.flags & PageFlag.RENDERED:
            site.found_anchors.add(site.urls[target])


def _spans_lines(fragment: str, anchors: Set[str]) -> bool:
    """As #110-114 does in rustdoc's sources, and #L5-L9 in Gitea's. A script marks them, by the anchor of each line."""
    if not (span := _SPAN_RE.fullmatch(fragment)):
        return False
    prefix, first, last = span[1], int(span[2]), int(span[3])
    return first <= last and all(f"{prefix}{line}" in anchors for line in (first, (first + last) // 2, last))


def _reason_if_missing(page: Page, was_in_html: bool) -> Reason:
    result = page.result
    if result.error:
        return Reason.TOO_LARGE if result.error == Reason.TOO_LARGE else Reason.UNREAD
    if page.is_unrendered_app or any(note.topic in (NoteTopic.RENDER, NoteTopic.UNFINISHED) for note in result.notes):
        return Reason.SCRIPTED
    # Another site's scripts can act on any fragment, as GitHub's do on #L10.
    has_unrun_scripts = result.flags & (PageFlag.SCRIPTS | PageFlag.RENDERED) == PageFlag.SCRIPTS
    if has_unrun_scripts and not page.internal and not was_in_html:
        return Reason.SCRIPTED
    return Reason.MISSING_FRAGMENT


def _named_by_id(fragments: dict[int, str], anchors: set[str]) -> dict[int, str]:
    """An app's `?id=name` is taken for an anchor only if some such name is one."""
    names = {
        target: text.partition("id=")[2] for target, text in fragments.items() if text.startswith(("id=", "/?id="))
    }
    return names if any(name and finds_anchor(name, anchors) for name in names.values()) else dict.fromkeys(names, "")


class GitHubAnchors:
    """It ignores letter case. A file's stored anchors include that of its last line, such as L120."""

    def __init__(self, page: Page, anchors: Set[str]) -> None:
        self._names = {anchor.lower().removeprefix("user-content-") for anchor in anchors}
        self._last_line = max((int(line[1]) for line in map(_LINES_RE.fullmatch, anchors) if line), default=0)
        self._is_source = page.result.content_type in (SOURCE_TYPE, GITHUB_RST_TYPE, TEXT_TYPE)

    def finds(self, fragment: str) -> bool:
        name = unquote(fragment.partition(":~:")[0]).lower().removeprefix("user-content-")
        if name in ("", "top", "readme") or name.endswith("-ov-file"):  # a tab of the repository's front page
            return True
        if lines := _LINES_RE.fullmatch(fragment):
            return name in self._names or all(0 < int(line) <= self._last_line for line in lines.groups() if line)
        return name in self._names or self._is_source  # it may be shown with headings, as reStructuredText is
