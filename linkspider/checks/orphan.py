"""Orphans: pages and files that cannot be reached by links from a start URL."""

from collections.abc import Callable, Iterator

from linkspider.checks._nofollow import behind_nofollow
from linkspider.checks.check import check
from linkspider.finding import Finding, Group
from linkspider.heuristics.files import CHUNK_ENDINGS, is_bundle, is_download, is_script_data, is_well_known
from linkspider.heuristics.lists import is_generated_list, is_pagination
from linkspider.heuristics.pages import is_error_page
from linkspider.model.enums import PageFlag, Reason, Severity
from linkspider.site import files
from linkspider.site.page import Page
from linkspider.site.page_identity import is_meta_refresh, normalised_url, saw_every_link
from linkspider.site.site import Site
from linkspider.util import urls
from linkspider.util.text import pluralise

_PAGE_ADVICE = "Link to it, or remove it if it is no longer wanted."
_ASSET_ADVICE = "Remove it, unless a script loads it or another site links to it."


def _is_not_orphan(site: Site, page: Page | None) -> bool:
    """An orphan can go unreported here because the sitemap check reports it."""
    return not (page and page.orphan)


@check("orphan", can_confirm_fix=_is_not_orphan)
def orphan(site: Site) -> Iterator[Finding]:
    if saw_every_link(site):
        exempt = _exempt(site)
        found = [*_files(site, exempt), *_pages_without_files(site, exempt), *_pages_behind_nofollow(site)]
        _group_generated(site, found)
        unread = sum(map(_may_hold_links, site.pages)) if found else 0
        for finding in sorted(found, key=lambda finding: (finding.reason == "asset", finding.url)):
            if unread:
                finding.detail += f" (but {pluralise(unread, 'linked page')} could not be read for links)"
            yield finding


def _group_generated(site: Site, orphans: list[Finding]) -> None:
    """What a generator has left, or a script loads, is one row for each folder. An author's page or download is not."""
    scripts = {urls.folder(url) for url in site.reached_files if url.endswith((".js", ".mjs"))}
    only_scripts = scripts - {urls.folder(page.url) for page in site.html_pages if not page.orphan}
    for finding in orphans:
        folder, page = urls.folder(finding.url), site.page(finding.url)
        if finding.reason == "asset" and not is_download(finding.url):
            finding.group = Group(folder, "no internal link points to these scripts, styles or data files")
        elif (
            folder in only_scripts and page and page.is_html and not page.title and page.result.flags & PageFlag.SCRIPTS
        ):
            finding.group = Group(folder, "no link points into this folder, but a script in it may load its pages")
            finding.severity, finding.advice = Severity.NOTE, _ASSET_ADVICE
        finding.generated = bool(finding.group)


def _may_hold_links(page: Page) -> bool:
    if page.redirects_to or page.orphan or not page.internal or not page.is_navigation:
        return False
    return page.verdict.reason in (
        Reason.EXCLUDED,
        Reason.ACTION,
        Reason.ROBOTS,
        Reason.LOGIN,
        Reason.FORBIDDEN,
        Reason.RATE_LIMITED,
        Reason.SERVER_ERROR,
    )


def _files(site: Site, exempt: set[Page]) -> Iterator[Finding]:
    known = site.run.files
    if not site.run.has_inventory:
        return
    used_paths = set(map(site.file_of, exempt)) | {*map(known.get, site.reached_files), *site.run.rewritten_files}
    page_by_path = {site.file_of(page): page for page in reversed(site.pages) if page.orphan}
    is_loaded_by_script = _script_files(site)
    for name in known.keys() - site.reached_files:
        path, plain = known[name], name.removesuffix(".gz").removesuffix(".br")
        if path in used_paths or _needs_no_link(name) or (plain != name and plain in known):
            continue
        if is_loaded_by_script(name):
            continue
        page = page_by_path.get(path)
        url = page.url if page else files.url_of(name)
        if site.scope.contains(url) and not site.scope.reason_to_skip(url):
            yield _finding(url, page, f"the file {path}", files.is_page(name))


def _script_files(site: Site) -> Callable[[str], bool]:
    """Tells, by its name, a file that only a script would load: a search index, or a chunk beside a linked bundle."""
    if not any(page.result.flags & PageFlag.SCRIPTS for page in site.html_pages):
        return lambda name: False
    bundles = tuple({name.rpartition("/")[0] + "/" for name in site.reached_files if is_bundle(name)})
    return lambda name: bool(
        not files.is_page(name)
        and (is_script_data(name) or (name.startswith(bundles) and name.endswith(CHUNK_ENDINGS)))
    )


def _pages_without_files(site: Site, exempt: set[Page]) -> Iterator[Finding]:
    """Orphans that were found through the sitemap."""
    orphans = [page for page in site.html_pages if page.orphan and page.internal and page not in exempt]
    if orphans := [page for page in orphans if not (site.run.has_inventory and site.file_of(page))]:
        linked = {normalised_url(page.url) for page in site.pages if not page.orphan}
        for page in orphans:
            is_further_page = page.parent and is_pagination(page.url)  # its list's first page has the row
            is_login = page.parent and page.result.flags & PageFlag.PASSWORD  # an orphan's link has been sent there
            if normalised_url(page.url) not in linked and not is_further_page and not is_login:
                finding = _finding(page.url, page, "this page", is_page=True)
                finding.covered_by = "sitemap" if page in site.sitemap_entries else ""
                yield finding


def _pages_behind_nofollow(site: Site) -> Iterator[Finding]:
    for page in behind_nofollow(site):
        assert page.parent
        detail = f"only nofollow pages link to this page, such as {site.display_url(page.parent.url)}"
        yield Finding(page.url, detail, advice=_PAGE_ADVICE, reason="nofollow", cause="Pages behind nofollow")


def _finding(url: str, page: Page | None, what: str, is_page: bool) -> Finding:
    detail = f"only orphan pages link to {what}" if page and page.parent else f"no internal link points to {what}"
    if is_page and is_generated_list(url):
        advice = "Link to this list, or have the generator leave it out."
        return Finding(url, detail, Severity.NOTE, advice=advice, reason="page")
    if is_page:
        return Finding(url, detail, advice=_PAGE_ADVICE, reason="page")
    return Finding(url, detail, Severity.NOTE, advice=_ASSET_ADVICE, reason="asset", cause=urls.folder(url))


def _needs_no_link(url: str) -> bool:
    return is_well_known(url) or is_error_page(url)


def _exempt(site: Site) -> set[Page]:
    """The orphans that need no link, such as an error page, with all that they use; and those that only redirect."""
    orphans = [page for page in site.pages if page.orphan]
    rewritten = set(site.run.rewritten_files)
    queue = [page for page in orphans if _needs_no_link(page.url) or site.file_of(page) in rewritten]
    exempt = set(queue)
    for page in queue:
        used = {site.page_of(target) for target in page.result.links.target_ids} if page.links_checked else set()
        new = {other for other in used | {page.final} if other.orphan} - exempt
        exempt |= new
        queue += new
    return exempt | set(filter(is_meta_refresh, orphans))
