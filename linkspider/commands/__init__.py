"""Scrapy commands that this project replaces."""
