from pipelines.base import JobPipeline


class ReportsPipeline(JobPipeline):
    """Runs the checks and writes the reports."""

    def conclude(self) -> None:
        self.job.write_reports(may_fork=True)  # the process is the crawl's own
        self.spider.crawler.stats.set_value("finish_reason_error", self.job.results.exit_status > 0)
