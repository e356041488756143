"""The Scrapy side: the spider, its middlewares and its download handler. It observes, and does not judge."""
