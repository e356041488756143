"""The pages and files of the new site, among which old ones are looked for."""

from collections.abc import Iterable, Sequence

from linkspider.migration.matcher import Matcher
from linkspider.migration.old_site import is_content
from linkspider.migration.profile import Profile, profile_of
from linkspider.site.page import Page
from linkspider.site.page_identity import normalised_url
from linkspider.site.site import Site
from linkspider.store.crawl_data import NO_URL
from linkspider.util import urls


class NewPages:
    """Numbers them for the matcher. The copies of a page get its number, or each would make the others doubtful."""

    def __init__(self, site: Site, ends: Iterable[Page] = ()) -> None:
        """`ends` are where old URLs lead, which no link need do."""
        self._site = site
        self.profiles: list[Profile] = []
        self._ids: dict[object, int] = {}
        with site.store.transaction():
            for page in (*filter(self._is_candidate, site.pages), *ends):
                self.id_of(page)

    def id_of(self, page: Page) -> int:
        page = self._original(page)
        key = (normalised_url(urls.origin(page.url) + urls.path(page.url)), page.result.content_hash)
        new_id = self._ids.setdefault(key if page.is_html else page.url, len(self.profiles))
        if new_id == len(self.profiles):
            self.profiles.append(profile_of(self._site, page))
        return new_id

    def _original(self, page: Page) -> Page:
        site = self._site
        if (known := site.page(page.url)) and known.folded_into:
            return known.folded_into
        if page.result.canonical != NO_URL and (named := site.page(site.urls[page.result.canonical])):
            same_page = named.final.is_html and named.final.result.heading_hash == page.result.heading_hash
            if same_page and "?" in page.url:
                return named.final
        return page

    def _is_candidate(self, page: Page) -> bool:
        if not page.internal or page.verdict.reason or self._site.is_stand_in(page):
            return False
        return page.is_html or is_content(page.result.content_type, page.is_navigation)


def new_urls_of(gone: Iterable[str], old: Sequence[Profile], site: Site) -> dict[str, tuple[str, bool]]:
    """For each of the gone among the old pages, the URL that it has moved to, if any, and whether that is proved."""
    new = NewPages(site).profiles
    matcher = Matcher(old, new)
    old_ids = {profile.url: old_id for old_id, profile in enumerate(old)}
    matches = ((url, matcher.match(old_ids[url])) for url in gone if url in old_ids)
    return {
        url: (new[new_id].url, matcher.is_proved(old_ids[url], new_id)) for url, new_id in matches if new_id is not None
    }
