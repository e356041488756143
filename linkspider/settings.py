"""Scrapy's settings. Users give options (linkspider/options); these only wire the parts together."""

from scrapy.settings import default_settings

BOT_NAME = "linkspider"
SPIDER_MODULES = ["linkspider.crawler.spider"]
COMMANDS_MODULE = "linkspider.commands"

SCHEDULER = "linkspider.crawler.scheduler.PassThroughScheduler"
DOWNLOADER = "linkspider.crawler.downloader.DirectDownloader"
DOWNLOAD_HANDLERS = {
    **dict.fromkeys(default_settings.DOWNLOAD_HANDLERS_BASE),  # so no page can have a local file read
    **dict.fromkeys(["http", "https", "ftp"], "linkspider.crawler.handler.CurlDownloadHandler"),
}

# Scrapy's own middlewares drop, merge, follow or retry requests in ways that lose a link's verdict.
DOWNLOADER_MIDDLEWARES_BASE = {
    "linkspider.crawler.middlewares.folder.FolderMiddleware": 100,
    "linkspider.crawler.middlewares.known.KnownMiddleware": 150,
    "linkspider.crawler.middlewares.addresses.AddressMiddleware": 200,
    "linkspider.crawler.middlewares.robots.RobotsMiddleware": 300,
    "linkspider.crawler.middlewares.credentials.CredentialsMiddleware": 400,
    "linkspider.crawler.middlewares.recorder.RecorderMiddleware": 950,
}
SPIDER_MIDDLEWARES_BASE: dict[str, int] = {}

# As the base, these stay in place when `-s ITEM_PIPELINES=...` adds a user's own.
ITEM_PIPELINES_BASE = {
    "pipelines.store.StorePipeline": 0,
    "pipelines.hierarchy.HierarchyPipeline": 1,
    "pipelines.reports.ReportsPipeline": 2,
}

# The consoles are left out: they listen on a port and run Python.
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
EXTENSIONS_BASE = {
    "scrapy.extensions.closespider.CloseSpider": 0,
    "scrapy.extensions.feedexport.FeedExporter": 0,
    "linkspider.crawler.progress.Progress": 0,
}

# linkspider.crawler.hosts decides how many requests are in flight, and the parser how many answers wait.
CONCURRENT_REQUESTS = 0
RESPONSE_MAX_ACTIVE_SIZE = 0

FEED_EXPORTERS = {
    **dict.fromkeys(["jsonl", "jsonlines", "jl"], "linkspider.crawler.feeds.JsonLinesExporter"),
    "csv": "linkspider.crawler.feeds.CsvExporter",
}
FEED_EXPORT_ENCODING = "utf-8"

LOG_FORMATTER = "linkspider.crawler.logs.QuietLogFormatter"
LOG_LEVEL = "WARNING"
LOG_VERSIONS: list[str] = []
WARN_ON_GENERATOR_RETURN_VALUE = False
