"""Slips that no request can show: empty sources, missing image maps, and links whose scheme cannot be meant."""

import re
from collections.abc import Iterator

from linkspider.checks._sources import notes_on, with_sources, without_copies
from linkspider.checks.check import check
from linkspider.checks.suggestions.suggestion import Suggestion
from linkspider.finding import Finding, Group
from linkspider.model.enums import NoteTopic, Reason
from linkspider.model.verdict import BY_REASON
from linkspider.site.site import Site
from linkspider.util import urls
from linkspider.util.grouping import group_by

# The letters of https in another number or order, as in htps and htpps; or one wrong letter, as in httos.
_MISSPELT_HTTP_RE = re.compile(r"((?=[hps]*t)(?=[hts]*p)[htps]{3,7}|htts|htt[a-z]s|http[a-z]):/+(.+)")
_LOCAL_FILE_RE = re.compile(r"file:|[a-z]:[/\\]")
_EMPTY_TEL_RE = re.compile(r"tel:(?:[/+ ]|%20)*")


@check("markup")
def markup(site: Site) -> Iterator[Finding]:
    yield from with_sources(site, _link_slips(site))
    yield from _element_slips(site)


def _link_slips(site: Site) -> Iterator[Finding]:
    # A folder without a public URL may be meant to be read from disk, where file: links work.
    is_served = not site.run.folder_url or site.scope.is_published_folder
    canonicals = {page.result.canonical for page in site.html_pages}
    for target in site.targets_by_verdict.get(BY_REASON[Reason.SCHEME], ()):
        url = site.urls[target]
        if url.startswith(urls.FETCHED_SCHEMES):
            continue  # it redirects to another scheme, such as an app's
        if misspelt := _MISSPELT_HTTP_RE.fullmatch(url):
            meant = "https" if "s" in misspelt[1] or misspelt[1].startswith("http") else "http"
            detail = f'the scheme "{misspelt[1]}" is a misspelling of {meant}'
            advice = "Correct the scheme: no browser can follow the link."
            finding = Finding(url, detail, advice=advice, reason="scheme", targets=[target])
            Suggestion.guessed(site, f"{meant}://{misspelt[2]}").give_to(finding)
            yield finding
        elif is_served and _LOCAL_FILE_RE.match(url):
            detail = "a link to a local file, which browsers do not follow from a website"
            advice = "Upload the file, and link to it there."
            finding = Finding(url, detail, advice=advice, reason="file", targets=[target])
            if target in canonicals:
                finding.group = Group(site.starts[0].url, "canonical links name local files")
                finding.advice = "Give the site's generator its public URL."
            yield finding
        elif _EMPTY_TEL_RE.fullmatch(url):
            advice = "Add the number, or remove the link."
            yield Finding(url, "the link has no phone number", advice=advice, reason="tel", targets=[target])


def _element_slips(site: Site) -> Iterator[Finding]:
    noted = ((page, note.message) for page, note in notes_on(site, NoteTopic.MARKUP) if page.links_checked)
    for message, found in group_by(noted, lambda item: item[1]).items():
        group = Group(site.starts[0].url, message)
        reason = re.findall(r"\w+", message)[0]  # the element or attribute
        advice = "Fix or remove the element. If many pages have it, look in their template."
        for page in without_copies(site, [page for page, _ in found if page.internal]):
            yield Finding(page.url, message, sources=[page], advice=advice, reason=reason, group=group)
