"""`scrapy crawl site`, with one clear line for an error and linkspider's exit statuses."""

import argparse
import sys
from contextlib import closing

from scrapy.commands import crawl

from linkspider.crawler.process import run_and_tell
from linkspider.errors import LinkspiderError
from linkspider.job import Job
from linkspider.options import Options
from linkspider.reports.terminal import Terminal


class Command(crawl.Command):
    requires_crawler_process = False

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings
        if args != ["site"]:
            from scrapy.crawler import AsyncCrawlerProcess

            self.crawler_process = AsyncCrawlerProcess(self.settings)
            super().run(args, opts)
            return
        feeds_use_stdout = "stdout:" in self.settings.getdict("FEEDS")
        terminal = Terminal(sys.stderr if feeds_use_stdout else sys.stdout, log_file=self.settings["LOG_FILE"])
        try:
            given = {name: value for name, value in opts.spargs.items() if not name.startswith("_")}  # Scrapyd's own
            with closing(Job.open(Options.from_user(given))) as job:
                self.exitcode = run_and_tell(job, self.settings, terminal)
        except LinkspiderError as error:
            self.exitcode = terminal.fail(error)
