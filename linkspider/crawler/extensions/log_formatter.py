"""Scrapy's log lines for responses and items."""

import logging
import re
from typing import Any

from scrapy.crawler import Crawler
from scrapy.logformatter import LogFormatter

from linkspider.util.redaction import hide, tokens_in

_URL_RE = re.compile(r"(?:https?|ftp)://[^\s<>]*[^\s<>'\"),]")


class QuietLogFormatter(LogFormatter):
    """Makes no log record for each response and item, unless the log would show it."""

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Any:
        if not is_verbose(crawler):
            return cls()
        for name in ("scrapy.core.engine", "scrapy.core.scraper"):
            logging.getLogger(name).addFilter(_hide_tokens)
        return LogFormatter()

    def crawled(self, *arguments: Any, **named: Any) -> Any:
        return None

    def scraped(self, *arguments: Any, **named: Any) -> Any:
        return None


def is_verbose(crawler: Crawler) -> bool:
    return crawler.settings["LOG_LEVEL"] in ("DEBUG", logging.DEBUG)


def _hide_tokens(record: logging.LogRecord) -> bool:
    """Scrapy's debug lines show whole URLs, with parameters such as `token`."""
    message = record.getMessage()
    if tokens := tokens_in(_URL_RE.findall(message)):
        record.msg, record.args = hide(message, tokens), ()
    return True
