"""`scrapy crawl site`, with one clear line for an error and linkspider's exit statuses."""

import argparse
import json
import logging
import sys
from contextlib import suppress

from scrapy.commands import crawl

from linkspider.crawler.parser_worker import start_spare
from linkspider.errors import LinkspiderError, OutputError, describe_error


class Command(crawl.Command):
    requires_crawler_process = False

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings
        if args != ["site"]:
            from scrapy.crawler import AsyncCrawlerProcess

            self.crawler_process = AsyncCrawlerProcess(self.settings)
            super().run(args, opts)
            return
        start_spare()

        from linkspider.launch.process import run_and_summarise
        from linkspider.reports.text.terminal import Terminal
        from linkspider.scrapy_commands._scrapyd import ScrapydReportDir

        feeds_use_stdout = "stdout:" in self.settings.getdict("FEEDS")
        terminal = Terminal(sys.stderr if feeds_use_stdout else sys.stdout, log_file=self.settings["LOG_FILE"])
        report_dir = ScrapydReportDir.of_job(opts.spargs.get("_job"), self.settings["LOG_FILE"])
        given = {name: value for name, value in opts.spargs.items() if not name.startswith("_")}  # Scrapyd's own
        try:
            if report_dir:
                report_dir.put_start()
            given = json.loads(opts.spargs.get("_options", "{}")) | given  # a site file, from `linkspider schedule`
            greeting = (
                f"When this job has ended, Scrapyd shows its reports at {report_dir.address}" if report_dir else ""
            )
            analysis = run_and_summarise(given, self.settings, terminal, greeting)
            self.exitcode = analysis.exit_status
            if report_dir:
                report_dir.put_reports(analysis.out, analysis.files)
        except (Exception, KeyboardInterrupt) as error:
            failure = _in_one_line(error)
            if report_dir:
                with suppress(OutputError):
                    report_dir.put_failure(failure)
            self.exitcode = terminal.fail(failure)


def _in_one_line(error: BaseException) -> LinkspiderError:
    """Left to Python, a fault would exit with 1, which means broken links, and say nothing in the job's log."""
    if isinstance(error, LinkspiderError):
        return error
    if isinstance(error, KeyboardInterrupt):
        return LinkspiderError("the run was interrupted")
    logging.getLogger(__name__).error("The run failed", exc_info=error)
    return LinkspiderError(f"the run failed: {describe_error(error)}")
