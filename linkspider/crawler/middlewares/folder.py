"""Serves a local folder as its host would."""

import mimetypes
import os
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response

from linkspider.crawler.current_run import state_of
from linkspider.crawler.http.context import FetchError, RequestContext
from linkspider.crawler.http.responses import make_response
from linkspider.extractors.document import MAX_BYTES, OFFICE_TYPES, OPENDOCUMENT_TYPES, media_type
from linkspider.extractors.document_format import formats_by_type
from linkspider.inputs.folders.folder import Folder
from linkspider.inputs.folders.serving import answer, end_of, from_files
from linkspider.model.enums import Reason

_TYPES = {
    **mimetypes.MimeTypes().types_map[True],  # Python's own table: the system's differs between machines
    **{suffix: known.types[0] for known in formats_by_type().values() for suffix in known.suffixes},
    **OFFICE_TYPES,
    **OPENDOCUMENT_TYPES,
    ".xhtml": "application/xhtml+xml",
    ".gz": "application/gzip",
}


class FolderMiddleware:
    """Responds from disk to the URLs of a crawled folder, so that they never reach the network."""

    def __init__(self, crawler: Crawler, folder: Folder) -> None:
        state = state_of(crawler)
        self._folder = folder
        self._files = state.store.run.files

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if (folder := state_of(crawler).setup.starts.folder) is None:
            raise NotConfigured
        return cls(crawler, folder)

    def process_request(self, request: Request) -> Response | None:
        url = request.url
        if not self._folder.serves(url):
            return None
        context, found = RequestContext.of(request), answer(self._folder, url)
        leads_away = found.location and not self._folder.serves(found.location)
        if leads_away and (context.is_start or url.endswith("/robots.txt")):
            found = from_files(self._folder, url)  # or another site would be crawled in the folder's place
        elif context.is_start and (end := end_of(self._folder, found)) and end.doubt:
            own = from_files(self._folder, url)
            found = own if own.path else found  # or nothing could be checked
        if found.path:
            self._files[found.name] = found.path
            return self._serve(request, context, found.path)
        if found.doubt:
            if url.endswith("/robots.txt"):
                return Response(url, 404, request=request)
            raise FetchError(Reason.NEEDS_HOST, found.doubt)
        return Response(url, found.status, {"Location": found.location} if found.location else None, request=request)

    def _serve(self, request: Request, context: RequestContext, path: str, kind: str = "") -> Response:
        kind = kind or _TYPES.get(os.path.splitext(path)[1].lower(), "application/octet-stream")
        kind = media_type(kind, b"", request.url)
        body = b""
        try:
            with open(path, "rb", buffering=0) as file:
                context.size = os.fstat(file.fileno()).st_size
                if context.types is None or kind in context.types:
                    if context.size > MAX_BYTES:
                        context.body_error = FetchError(Reason.TOO_LARGE, f"more than {MAX_BYTES // 2**20} MiB")
                    else:
                        body = file.readall()
        except OSError as error:
            return Response(request.url, 403 if isinstance(error, PermissionError) else 404, request=request)
        return make_response(request, 200, {"content-type": kind}, body)
