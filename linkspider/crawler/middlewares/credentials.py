"""Adds credentials to a request, and only for the origin that they belong to."""

from base64 import b64encode
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler

from linkspider import urls
from linkspider.crawler.requests import Fetch, job_of


class CredentialsMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._credentials = job_of(crawler).credentials

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        if self._credentials and (login := self._credentials.get(urls.origin(request.url))):
            login += ":" * (":" not in login)
            if request.url.startswith("ftp:"):
                Fetch.of(request).ftp_login = login
            else:
                request.headers["Authorization"] = b"Basic " + b64encode(login.encode())
