"""Spares the requests whose outcome is known already."""

from scrapy import Request
from scrapy.http import Response

from linkspider.crawler.requests import FetchError


class KnownMiddleware:
    def process_request(self, request: Request) -> Response | None:
        if host := request.meta.get("host"):
            if host.dead:
                raise FetchError(*host.dead)
            if not host.is_site and (earlier := request.meta.get("earlier")) and earlier.is_trusted:
                return Response(request.url, 304, request=request)
        return None
