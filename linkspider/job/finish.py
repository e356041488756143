"""The last phase of a run."""

from functools import cache, partial

from linkspider.fixing.digests import record_digests
from linkspider.history.state import HISTORY_AFTER, HISTORY_BEFORE, History
from linkspider.job import output_dir
from linkspider.job.analysis import analyse
from linkspider.job.forks import Forks
from linkspider.job.previous_run import record_seen_anchors, set_aside, site_names
from linkspider.job.response_cache import record_compactness
from linkspider.job.state import CrawlState
from linkspider.job.stored_checks import record_checks
from linkspider.job.unchanged import UnchangedFiles
from linkspider.reports.analysis import Analysis
from linkspider.reports.report import Report
from linkspider.reports.summary_json import write_summary
from linkspider.store.serialize import pack


def finish(state: CrawlState, reports: list[Report]) -> Analysis:
    """Runs the checks, writes the reports, makes this crawl the folder's last one, and sends the mail."""
    setup, store, site = state.setup, state.store, state.ensure_site()
    names = site_names(site, setup.out)
    previous = state.previous
    is_same_site = previous is not None and previous.is_of(names)
    history = previous.history if previous and is_same_site else History()
    history.site = sorted(names)
    unchanged = UnchangedFiles(site, setup.out, None if setup.options.fresh or not previous else previous.store)
    if previous:
        previous.store.close()  # Windows replaces no file that is open

    reports = [unchanged.reusing(report) for report in reports]
    with Forks(site, setup.out, state.owns_process) as forks:
        analysed = cache(partial(analyse, site, setup.options, setup.plugins, setup.out, history))
        # Of the findings, the files about the whole site show only which are accepted.
        accepted = analysed() if setup.plugins.ignore_rules else Analysis(site, setup.options, setup.out, [], [])
        reports = forks.start_writing(reports, ("links.csv", "outline.html"), accepted)
        reports = forks.start_writing(reports, ("graph.json", "map.html"), accepted)
        analysis = analysed()
        if {"csv", "html"} & {report.name for report in reports}:
            analysis.locator.read_ahead(analysis.findings, forks.map)
        analysis.notices += state.notices
        if previous and not is_same_site and store.run.is_conclusive:
            kept = f"those in {setup.out} were of another site. Its crawl is kept as {set_aside(setup.out)}"
            analysis.notices.append(f"Nothing is remembered of earlier runs: {kept}.")
        store.set_meta(HISTORY_BEFORE, pack(history))
        record_checks(store, analysis.checks)
        record_digests(analysis.locator, analysis.findings)
        output_dir.write_files(analysis, reports, setup.out, remove_stale=True)

    if store.run.is_conclusive:
        store.set_meta(HISTORY_AFTER, pack(analysis.history))
        unchanged.record(analysis)
        record_compactness(site)
        record_seen_anchors(site)
        store.publish()

    if setup.mailer and (failure := setup.mailer.send_summary(analysis)):
        analysis.errors.append(failure)
        with output_dir.staging(setup.out) as stage:
            write_summary(analysis, stage)
    return analysis


def conclude(state: CrawlState) -> Analysis:
    """For when the pipelines have run. Without ReportsPipeline, a run still has its summary and its history."""
    if state.failure:
        raise state.failure
    return state.analysis or finish(state, reports=[])
