"""Where URLs lead in a stored crawl, which need not have requested them."""

from linkspider.migration.old_walk import OldUrlWalk
from linkspider.site import files
from linkspider.site.page import Page
from linkspider.site.site import Site
from linkspider.store.crawl_data import FetchResult
from linkspider.util import urls


def stored_links(site: Site, wanted: list[str]) -> list[Page]:
    """A page for each URL. A crawl of a whole folder knows which are missing, and which its host redirects."""
    data, run = site.data, site.run
    prefixes = tuple(run.host_redirects.prefixes)
    walk = OldUrlWalk.over(data)
    for url_id in walk.visit(wanted):
        url = data.urls[url_id]
        if redirect := run.host_redirects.plain.get(url):
            status, location = redirect
            data.results[url_id] = FetchResult(status, location=data.add_url(location))
        elif _folder_lacks(site, url) and not urls.path(url).startswith(prefixes):
            data.results[url_id] = FetchResult(404)
    return list(map(walk.page_at, wanted))


def _folder_lacks(site: Site, url: str) -> bool:
    run, is_hidden = site.run, "/." in urls.path(url)  # such files are served, but not listed
    if not run.folder_url or not run.has_inventory or not site.scope.contains(url) or is_hidden:
        return False
    return not any(files.served_name(each, run.files, site.options.clean_urls) for each in (url, url.rstrip("/")))
