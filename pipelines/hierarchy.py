from pipelines.base import JobPipeline


class HierarchyPipeline(JobPipeline):
    """Works out each page's depth, parent, section number and verdict from the whole crawl."""

    def conclude(self) -> None:
        site = self.job.site
        self.spider.crawler.stats.set_value("linkspider/pages", len(site.html_pages))
        self.spider.crawler.stats.set_value("linkspider/verdicts", site.verdict_counts)
