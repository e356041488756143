"""Crawl a site or a folder, and write its reports."""

import argparse
import gc

from linkspider.cli.arguments import add_options, options_in
from linkspider.options.options import FIELDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s START... [options]"
    parser.add_argument("starts", nargs="*", metavar="START", help=FIELDS["start"].metadata["help"])
    add_options(parser, FIELDS)
    parser.add_argument("-v", "--verbose", action="store_true", help="show Scrapy's log too")


def run(given: argparse.Namespace) -> int:
    given.start = given.starts + (given.start or [])
    gc.set_threshold(0)  # until the crawl begins: collecting garbage takes a tenth of the imports' time

    from linkspider.crawler.parser_worker import start_spare

    start_spare()

    from linkspider.launch.process import project_settings, run_and_summarise
    from linkspider.reports.text.terminal import Terminal

    settings = project_settings()
    if given.verbose:
        settings["LOG_LEVEL"] = "DEBUG"
    return run_and_summarise(options_in(given), settings, Terminal()).exit_status
