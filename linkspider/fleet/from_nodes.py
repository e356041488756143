"""Reads sites' outcomes from their Scrapyd nodes."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from msgspec import DecodeError, json

from linkspider.fleet.job_record import JobRecord, record_path, reports_path
from linkspider.fleet.node import Jobs, NodeError, ScrapydNode
from linkspider.fleet.site_files import SiteFile
from linkspider.fleet.status import LINKED_FILES, SiteOutcome, SiteStatus, describe_age, is_stale, judge


def read_from_nodes(placed: dict[ScrapydNode, list[SiteFile]], max_age: timedelta) -> list[SiteStatus]:
    with ThreadPoolExecutor(len(placed)) as pool:
        by_node = pool.map(lambda node: _read_node(node, placed[node], max_age), placed)
        return [status for statuses in by_node for status in statuses]


def _read_node(node: ScrapydNode, sites: list[SiteFile], max_age: timedelta) -> list[SiteStatus]:
    try:
        # Jobs begin and end while the records are read, so they are listed both before and after.
        before = node.jobs()
        records = {site: _read_record(node, site) for site in sites}
        after = node.jobs()
        return [_status(node, site, record, before, after, max_age) for site, record in records.items()]
    except NodeError as error:
        return [SiteStatus(site.name, SiteOutcome.NODE_DOWN, f"{node} {error}", node.name) for site in sites]


def _read_record(node: ScrapydNode, site: SiteFile) -> JobRecord | None:
    """None if it is damaged."""
    try:
        return json.decode(node.read(record_path(site.key)) or b"{}", type=JobRecord)
    except DecodeError:
        return None


def _status(
    node: ScrapydNode, site: SiteFile, record: JobRecord | None, before: Jobs, after: Jobs, max_age: timedelta
) -> SiteStatus:
    key = site.key
    if record is None:
        return SiteStatus(site.name, SiteOutcome.ERROR, f"{node.file_url(record_path(key))} is damaged", node.name)
    job, finished = record.job, before.finished.get(key)
    if running := after.running.get(key) or before.running.get(key):
        job, outcome, detail = running, SiteOutcome.RUNNING, ""
    elif key in after.pending or key in before.pending:
        outcome, detail = SiteOutcome.PENDING, ""
    elif finished and finished > record.job:  # a later job than the one that wrote the record
        job, outcome = finished, SiteOutcome.ERROR
        detail = "the job left no result: see Scrapyd's own log, and check that this release is deployed"
    elif not record.job:
        outcome, detail = SiteOutcome.NEVER_RAN, "no job of linkspider schedule has run it on this node"
    elif not record.ended or not record.summary:
        outcome, detail = SiteOutcome.UNFINISHED, "the job was killed, or its node went down"
    else:
        outcome, detail = judge(record.summary, max_age)
    # A job that hangs keeps its site from ever being scheduled again.
    if outcome in (SiteOutcome.RUNNING, SiteOutcome.PENDING) and record.summary and is_stale(record.summary, max_age):
        outcome, detail = SiteOutcome.STALE, f"no run in {describe_age(max_age)}; a job is {outcome}"

    files = [file for file in LINKED_FILES if file in record.files]
    links = {LINKED_FILES[file]: node.file_url(f"{reports_path(key)}/{file}") for file in files}
    has_no_verdict = job and outcome not in (SiteOutcome.PASSED, SiteOutcome.FAILED)
    if has_no_verdict and node.read(log := f"site/{job}.log", "HEAD") is not None:
        links["Log"] = node.file_url(log)
    return SiteStatus(site.name, outcome, detail, node.name, record.summary, record.trend, links)
