"""Notices an outage that began before the first request, and that responds with pages or redirects."""

from linkspider.crawler.outages.prober import Prober
from linkspider.errors import ChangedSiteError, OutageError
from linkspider.history.baseline import Baseline
from linkspider.model.enums import NETWORK_ERRORS, PageFlag, Reason
from linkspider.site.signatures import describe_result, signature_of
from linkspider.site.site import Site
from linkspider.site.walk.soft404 import PROBE_PATH
from linkspider.store.crawl_data import FetchResult
from linkspider.util import urls

SAMPLE = 5  # former pages
MIN_SAMPLE = 3  # to outweigh a start page that works
MAX_PARKED_PAGES = 3

_GATEWAY_STATUSES = {429, 502, 503, 504, *range(520, 531)}  # from 520 on, a CDN cannot reach the server behind it


async def check_start_page(site: Site, prober: Prober) -> None:
    """Needs no earlier run. Words alone do not decide: a made-up URL must get the same page."""
    data, start = site.data, site.starts[0]
    home = start.final
    if not home.url.startswith("http") or site.run.folder_url or not home.result.succeeded:
        return
    if not home.result.size and not any(len(page.result.links) for page in site.sources):
        raise OutageError(f"{start.url} is empty")
    if home.result.flags & (PageFlag.CHALLENGE | PageFlag.NOTICE):
        made_up = data.add_url(urls.folder(start.url) + PROBE_PATH)
        end = await prober.get_final(made_up, lambda url: not site.scope.reason_to_skip(url))
        if signature_of(data, *end) == signature_of(data, home.id, home.result):
            raise _error_for(home.result)(
                f"{start.url} {describe_result(data, home.result)}, and so does any other URL"
            )


async def check_former_pages(site: Site, baseline: Baseline, prober: Prober) -> None:
    """If the site looks far smaller than last time, requests some of its pages. A 404 or redirect is no outage."""
    if not baseline.has_shrunk:
        return
    data, home = site.data, site.starts[0].final
    if home.result.flags & (PageFlag.CHALLENGE | PageFlag.NOTICE):
        raise _error_for(home.result)(f"{site.starts[0].url} {describe_result(data, home.result)}")
    if any(page is not home for page in baseline.intact):
        return
    others = [page for page in baseline.pages if page.url != home.url and not site.scope.reason_to_skip(page.url)]
    sample = others[:: max(1, len(others) // SAMPLE)][:SAMPLE]
    ids = [data.add_url(page.url) for page in sample]
    ends = [await prober.get_final(url_id, lambda url: not site.scope.reason_to_skip(url)) for url_id in ids]
    if len(ends) >= MIN_SAMPLE and all(_is_down(result) for _, result in ends):
        what = describe_result(data, ends[0][1])
        raise OutageError(f"no page of the last run works but the start: {sample[0].url} {what}")

    signatures = {signature_of(data, *end) for end in ends}
    if len(signatures) != 1 or not (same := signatures.pop()) or same.kind != "page":
        return
    if any(page.signature == same for page in sample):
        return
    is_like_home = same == signature_of(data, home.id, home.result)
    if any(url_id != end for url_id, (end, _) in zip(ids, ends, strict=True)):
        start_has_moved = all(page.url != home.url for page in baseline.pages)
        is_outage = is_like_home and start_has_moved and len(site.html_pages) <= MAX_PARKED_PAGES
        what = f"redirects to {home.url.partition('?')[0]}"
    else:
        are_still_linked = len(sample) >= MIN_SAMPLE and all(site.page(page.url) for page in sample)
        is_outage = is_like_home or are_still_linked
        what = describe_result(data, ends[0][1])
    if is_outage:
        raise ChangedSiteError(f"the pages of the last run are now one and the same: {sample[0].url} {what}")


def _error_for(notice: FetchResult) -> type[OutageError]:
    """Visitors get past a challenge, so it is never the site, however long it lasts."""
    return OutageError if notice.flags & PageFlag.CHALLENGE else ChangedSiteError


def _is_down(result: FetchResult) -> bool:
    is_challenge = bool(result.flags & PageFlag.CHALLENGE)
    return is_challenge or result.status in _GATEWAY_STATUSES or result.error in {*NETWORK_ERRORS, Reason.RATE_LIMITED}
