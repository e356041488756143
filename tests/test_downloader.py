from scrapy import Request
from scrapy.http import Response
from webserver import links


class Mirror:
    def process_request(self, request):
        if request.url.endswith("/made"):
            return Response(request.url, body=b"See <a href=/lost>this</a>", headers={"Content-Type": "text/html"})
        return Request(request.url.replace("/far", "/near")) if request.url.endswith("/far") else None


def test_a_middlewares_own_request_or_response_answers_for_the_link(serve, scrapy_crawl):
    site = serve({"/": links("/far", "/made"), "/near": links("/gone")})
    done = scrapy_crawl("-s", 'DOWNLOADER_MIDDLEWARES={"test_downloader.Mirror": 500}', start=site.url)
    assert done.verdicts(site.url) == {"/far": "ok", "/made": "ok"} | dict.fromkeys(
        ["/gone", "/lost"], "broken/not_found"
    )
