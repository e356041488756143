"""Starts Scrapy for one run: in this process for the commands, and in a child process for the library."""
