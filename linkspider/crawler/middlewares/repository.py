"""Serves a folder of Markdown as GitHub would."""

from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response

from linkspider.crawler.current_run import state_of
from linkspider.crawler.http.context import FetchError, RequestContext
from linkspider.crawler.middlewares.folder import FolderMiddleware
from linkspider.extractors.document import MARKDOWN_TYPE
from linkspider.extractors.markdown.climbing import is_above_root
from linkspider.extractors.markdown.formats import GENERATED_TYPE
from linkspider.inputs.folders.markdown_repository import MarkdownRepository
from linkspider.model.enums import Reason
from linkspider.store.projects import is_source


class RepositoryMiddleware(FolderMiddleware):
    """It comes before FolderMiddleware, and leaves that nothing to answer."""

    _folder: MarkdownRepository

    def __init__(self, crawler: Crawler, folder: MarkdownRepository) -> None:
        super().__init__(crawler, folder)
        self._run = state_of(crawler).store.run
        self._is_listed = folder.whole and not folder.part

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not state_of(crawler).store.run.is_markdown:
            raise NotConfigured
        return super().from_crawler(crawler)

    def process_request(self, request: Request) -> Response | None:
        if not self._folder.serves(request.url):
            return None
        if not (found := self._folder.look_up(request.url)):
            if self._folder.is_wiki and is_above_root(request.url):
                raise FetchError(Reason.NEEDS_HOST, "GitHub has the repository's own pages above its wiki")
            if not self._is_listed:
                self._run.repository_files, self._is_listed = self._folder.all_names(), True
            if self._folder.would_ignore(request.url):
                self._run.ignored_urls.append(request.url)
            return Response(request.url, 404, request=request)
        if not found.path:
            return Response(request.url, 200, request=request)
        self._files[found.name] = found.path
        kind = found.media_type
        if kind == MARKDOWN_TYPE and is_source(request.url, self._run.projects):
            kind = GENERATED_TYPE
        return self._serve(request, RequestContext.of(request), found.path, kind)
