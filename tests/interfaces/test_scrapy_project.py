"""What a Scrapy developer expects of a Scrapy project: settings, stats, signals, pipelines and commands."""

import json
import sys

import pytest
from cli_runner import ROOT, run
from refusals import assert_refused
from webserver import Reply, links, page

CHAIN = {"/": links("/a"), "/a": page(links("/b"), title="A"), "/b": page(links("/c"), title="B"), "/c": "The end"}


def settings(**given):
    texts = {name: json.dumps(value) if isinstance(value, dict) else value for name, value in given.items()}
    return [word for name, text in texts.items() for word in ("-s", f"{name}={text}")]


def test_scrapys_own_settings_work(serve, scrapy_crawl):
    other = serve({"/": "Another site"})
    robots = Reply("User-agent: *\nDisallow: /", type="text/plain")
    site = serve(CHAIN | {"/": links("/a", other.url, "/slow"), "/slow": Reply(delay=3), "/robots.txt": robots})
    given = settings(
        DEPTH_LIMIT=1,
        USER_AGENT="Mine/1",
        DOWNLOAD_TIMEOUT=0.7,
        ROBOTSTXT_OBEY=False,
        CONCURRENT_REQUESTS_PER_DOMAIN=1,
        DEFAULT_REQUEST_HEADERS={"Accept-Language": "fi", "X-Key": "s3cret"},
    )
    outcome = scrapy_crawl(*given, start=site.url)
    assert outcome.verdicts(site.url) == {"/a": "ok", "/b": "ok", other.url + "/": "ok", "/slow": "unreachable/timeout"}
    sent = site.log[site.paths.index("/a")].headers
    assert (sent["user-agent"], sent["accept-language"], sent["x-key"]) == ("Mine/1", "fi", "s3cret")
    assert "x-key" not in other.log[0].headers
    assert "no effect" not in outcome.stderr


def test_any_option_is_a_setting_and_options_outrank_settings(serve, scrapy_crawl):
    site = serve(CHAIN)
    assert scrapy_crawl(*settings(LINKSPIDER_MAX_CHILDREN=0), start=site.url).summary["pages"] == 1
    outranked = scrapy_crawl(*settings(DEPTH_LIMIT=1), start=site.url, depth=2)
    assert outranked.summary["pages"] == 3
    assert "The setting DEPTH_LIMIT has no effect: the option depth outranks it." in outranked.stderr
    assert_refused(scrapy_crawl(*settings(LINKSPIDER_DEPT=1), start=site.url), "LINKSPIDER_DEPT", "did you mean depth")


def test_a_setting_without_effect_is_named(serve, scrapy_crawl):
    given = settings(HTTPCACHE_ENABLED=True, CONCURRENT_REQUESTS=2, DOWNLOAD_DELAY=0.01, MY_OWN="x")
    assert scrapy_crawl(*given, start=serve(CHAIN).url).summary["notices"] == [
        "The setting CONCURRENT_REQUESTS has no effect on this spider.",
        "The setting HTTPCACHE_ENABLED has no effect on this spider.",
    ]


def test_core_stats_and_downloader_signals(serve, scrapy_crawl, tmp_path):
    site = serve(CHAIN)
    scrapy_crawl(*settings(EXTENSIONS={"user_components.Monitor": 0}, STATS_FILE=tmp_path / "stats"), start=site.url)
    stats = json.loads((tmp_path / "stats").read_text())
    assert (stats["finish_reason"], stats["item_scraped_count"], stats["linkspider/pages"]) == ("finished", 4, 4)
    assert stats["start_time"] and stats["downloader/request_count"] >= 4
    assert stats["mine/downloaded"] == len(site.log)


def test_a_middleware_gets_an_html_response_and_its_changes_count(serve, scrapy_crawl):
    site = serve(
        {"/": links("/sold-out", "/teapot", "LATER"), "/sold-out": "<h1>Sold out</h1>", "/teapot": Reply(status=418)}
    )
    outcome = scrapy_crawl(*settings(DOWNLOADER_MIDDLEWARES={"user_components.Rewriter": 543}), start=site.url)
    assert outcome.verdicts(site.url) == {
        "/sold-out": "broken/not_found",
        "/teapot": "ok",
        "/added": "broken/not_found",
    }


@pytest.mark.parametrize("pipeline", ["hierarchy.HierarchyPipeline", "reports.ReportsPipeline", "store.StorePipeline"])
def test_each_pipeline_does_its_own_work(serve, scrapy_crawl, pipeline):
    outcome = scrapy_crawl(*settings(ITEM_PIPELINES={f"pipelines.{pipeline}": None}), start=serve(CHAIN).url)
    if pipeline.startswith("hierarchy"):
        assert (outcome.status, [row["section"] for row in outcome.rows("pages")]) == (0, [""] * 4)
    elif pipeline.startswith("reports"):
        assert (outcome.summary["pages"], set(outcome.reports)) == (4, {"crawl.sqlite"})
    else:
        assert_refused(outcome, "StorePipeline cannot be switched off")


def test_a_pipeline_before_the_store_can_change_or_drop_a_page(serve, scrapy_crawl):
    site = serve(CHAIN)
    outcome = scrapy_crawl(*settings(ITEM_PIPELINES={"user_components.Shouting": -1}), start=site.url)
    assert [row["title"] for row in outcome.rows("pages")] == ["A PAGE", "A!", "B", "A PAGE"]


def test_fetch_shell_and_another_spider_get_scrapys_own_components(serve, tmp_path):
    site = serve({"/": "<h1>Hello</h1>"})
    (spider := tmp_path / "other.py").write_text(
        f"import scrapy\nclass Other(scrapy.Spider):\n  name, start_urls = 'other', [{site.url!r}]\n"
        "  def parse(self, response): print(response.css('h1::text').get())"
    )
    for arguments in (["fetch", site.url], ["shell", site.url, "-c", "response.text"], ["runspider", str(spider)]):
        assert "Hello" in run([sys.executable, "-m", "scrapy", *arguments], tmp_path, ROOT).stdout


def test_a_users_own_crawler_process(serve, tmp_path):
    site = serve({"/": links("/gone")})
    script = (
        "from scrapy.crawler import AsyncCrawlerProcess\nfrom scrapy.utils.project import get_project_settings\n"
        "process = AsyncCrawlerProcess(get_project_settings())\n"
        f"process.crawl('site', start={site.url!r}, out={str(tmp_path)!r})\nprocess.start()"
    )
    assert run([sys.executable, "-c", script], tmp_path, ROOT).verdicts(site.url) == {"/gone": "broken/not_found"}
