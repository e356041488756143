"""Answers for a local folder as a static web server would."""

import mimetypes
import os
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response

from linkspider.crawler.requests import Fetch, Fetched, FetchError, job_of
from linkspider.extractors.document import MAX_BYTES
from linkspider.job.folders import Folder
from linkspider.site.files import file_names

_TYPES = mimetypes.MimeTypes().types_map[True] | {  # Python's own table: the system's differs between machines
    ".xhtml": "application/xhtml+xml",
    ".shtml": "text/html",
    ".gz": "application/gzip",
}


class FolderMiddleware:
    def __init__(self, crawler: Crawler, folder: Folder) -> None:
        job = job_of(crawler)
        self._folder = folder
        self._clean_urls = job.options.clean_urls
        self._files = job.store.record.run.files

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if (folder := job_of(crawler).folder) is None:
            raise NotConfigured
        return cls(crawler, folder)

    def process_request(self, request: Request) -> Response | None:
        url = request.url
        if not self._folder.serves(url):
            return None
        fetch = Fetch.of(request)
        for name in file_names(url, self._clean_urls):
            if path := self._files.get(name) or self._folder.find(name):
                self._files[name] = path
                return self._serve(request, fetch, path)
        bare, mark, query = url.partition("?")
        if not bare.endswith("/") and any(map(self._folder.find, file_names(bare + "/", False))):
            return Response(url, 301, {"Location": f"{bare}/{mark}{query}"}, request=request)
        return Response(url, 404, request=request)

    def _serve(self, request: Request, fetch: Fetch, path: str) -> Response:
        kind = _TYPES.get(os.path.splitext(path)[1].lower(), "application/octet-stream")
        fetch.headers = {"content-type": kind}
        body = b""
        try:
            with open(path, "rb", buffering=0) as file:
                fetch.size = os.fstat(file.fileno()).st_size
                if fetch.types is None or kind in fetch.types:
                    if fetch.size > MAX_BYTES:
                        fetch.broke_off = FetchError("too_large", f"more than {MAX_BYTES // 2**20} MiB")
                    else:
                        body = file.readall()
        except OSError as error:
            return Response(request.url, 403 if isinstance(error, PermissionError) else 404, request=request)
        return Fetched(request.url, 200, body=body, request=request)
