from scrapy import Request
from webserver import links


class Mirror:
    def process_request(self, request):
        return Request(request.url.replace("/far", "/near")) if request.url.endswith("/far") else None


def test_a_middlewares_own_request_answers_for_the_one_it_replaces(serve, scrapy_crawl):
    site = serve({"/": links("/far"), "/near": links("/gone")})
    done = scrapy_crawl("-s", 'DOWNLOADER_MIDDLEWARES={"test_downloader.Mirror": 500}', start=site.url)
    assert done.verdicts(site.url) == {"/far": "ok", "/gone": "broken/not_found"}
