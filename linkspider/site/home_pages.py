"""Which redirects to a home page mean that a page is gone."""

from linkspider.heuristics.pages import is_home, means_home
from linkspider.site.page import Page
from linkspider.util import urls


def is_sent_home(link: Page, location: str, is_permanent: bool) -> bool:
    """Whether a link to some page ends on a home page. `location` is the last redirect's target."""
    end = link.final
    if "#" in location or not is_home(end.url) or is_home(link.url) or means_home(link.url, end.url):
        return False
    if link.internal and not end.internal:
        return False  # the site's own way to another, as in /go/partner
    segments = urls.path(link.url).strip("/").split("/")
    is_deep = len(segments) > 1 or "." in segments[0]
    is_same_host = urls.host(link.url).removeprefix("www.") == urls.host(end.url).removeprefix("www.")
    # Otherwise it may be a short link, or a page such as /account that sends anonymous visitors away.
    return is_deep or (is_same_host and is_permanent)
