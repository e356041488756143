"""Whether an interrupted run is carried on."""

from collections import Counter
from contextlib import closing
from pathlib import Path

from linkspider.errors import StoreError
from linkspider.model.enums import DocumentKind, NoteTopic, PageFlag, Reason
from linkspider.options.options import Options
from linkspider.store.crawl_data import FetchResult, RunInfo
from linkspider.store.database import Store
from linkspider.store.reader import StoreReader

# Older results would pass for today's.
STALE_HOURS = 12  # since the last one
STALE_DAYS = 7  # since the first


def resume_or_create(path: Path, run: RunInfo, fresh: bool) -> tuple[Store, str]:
    """The store to crawl into, and what to tell the user about it."""
    if not path.exists():
        return Store.create(path, run), ""
    try:
        with closing(StoreReader.open(path)) as interrupted:
            reason = "fresh=true was given" if fresh else _reason_not_to_resume(interrupted, run)
        store = None if reason else Store.open(path)
    except StoreError:
        return Store.create(path, run), "Starting afresh: the interrupted run cannot be read."
    if not store:
        return Store.create(path, run), f"Starting afresh, and not resuming the interrupted run: {reason}."
    earlier = store.data.run
    run.started, run.seconds, run.sitemaps = earlier.started, earlier.seconds, earlier.sitemaps
    store.replace_run(run)
    urls, results = store.data.urls, store.data.results
    copies = Counter(result.content_hash for result in results if result and result.kind == DocumentKind.HTML)
    stale = (
        url_id
        for url_id, result in enumerate(results)
        if result and _must_request_again(urls[url_id], result, run, copies)
    )
    store.delete_results(*stale)
    return store, f"Resuming the interrupted run: {len(results) - results.count(None):,} URLs are done already."


def same_parser_settings(one: RunInfo, other: RunInfo) -> bool:
    """Whether a document that has not changed gives the same in both runs."""
    return (one.version, one.keeps_text, one.extractors) == (other.version, other.keeps_text, other.extractors)


def _must_request_again(url: str, result: FetchResult, run: RunInfo, copies: Counter[int]) -> bool:
    """Files may have been fixed since, credentials in links were not stored, and an outage may have answered."""
    if (run.folder_url and url.startswith(run.folder_url)) or result.flags & (
        PageFlag.HAS_CREDENTIALS | PageFlag.CHALLENGE | PageFlag.NOTICE
    ):
        return True
    if result.error == Reason.ROBOTS:
        return False
    if any(note.topic in (NoteTopic.UNFINISHED, NoteTopic.EXTRACTOR) for note in result.notes):
        return True
    is_copy = result.kind == DocumentKind.HTML and copies[result.content_hash] > 1
    return bool(result.error) or not result.succeeded or not result.size or is_copy


def _reason_not_to_resume(interrupted: StoreReader, run: RunInfo) -> str:
    earlier = interrupted.run
    if not same_parser_settings(earlier, run):  # first, since another release may have other options
        return "it had other checks, other plug-ins or another release"
    if earlier.offline:
        return "it had reached its end, without a network"
    if earlier.went_down:
        return "the site went down, and may have been deployed anew"
    before, now = (Options.from_store(each.options).of_role("crawl") for each in (earlier, run))
    changed = [name for name in now if before[name] != now[name]]
    if (earlier.starts, earlier.folder_url, earlier.preview) != (run.starts, run.folder_url, run.preview):
        changed.append("start")
    if earlier.logs_in != run.logs_in:
        changed.append("login")
    if changed:
        return f"it had other options ({', '.join(changed)})"
    if run.started - max(earlier.started, interrupted.last_response_time()) > STALE_HOURS * 3600:
        return f"it stopped more than {STALE_HOURS} hours ago"
    return f"it began more than {STALE_DAYS} days ago" if run.started - earlier.started > STALE_DAYS * 86400 else ""
