"""Whether a site names its links consistently. Each check ranks its findings, the most telling first."""

from linkspider.checks.link_text.many_texts import one_url_many_texts
from linkspider.checks.link_text.many_urls import one_text_many_urls
from linkspider.checks.link_text.unlinked import unlinked_text

__all__ = ["one_text_many_urls", "one_url_many_texts", "unlinked_text"]
