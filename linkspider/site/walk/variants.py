"""Samples the many URLs that lead to one page: filters, sort orders, sessions, reply and edit views, and metadata.

The links of a form (see variant_forms.py) are requested a few at a time. The sampling ends when several in a row
work, turn out to be copies, and lead to nothing new. Until then it goes on, so pages that are real, or that fail, are
all requested.
"""

from collections import deque
from collections.abc import Callable, Generator
from dataclasses import dataclass, field

from linkspider.heuristics.files import without_index_file
from linkspider.heuristics.parameters import names_a_view, page_path
from linkspider.model.enums import DocumentKind, PageFlag
from linkspider.model.links import LinkLabel, Qualifier
from linkspider.site.page import Page
from linkspider.site.walk.action_trials import FollowRedirects
from linkspider.site.walk.scope import Scope
from linkspider.site.walk.variant_forms import Kind, VariantForm, may_be_variant, narrows, tool_form, variant_form
from linkspider.store.crawl_data import NO_URL, CrawlData, FetchResult
from linkspider.util import urls

SAMPLE = 5
FILTERS = 3  # further ones that a filtered list offers; an article may offer a language or a print view


@dataclass
class _Series:
    """The links of one form."""

    waiting: deque[Page] = field(default_factory=deque)
    streak: int = 0  # of the latest samples, which added nothing
    sampled: int = 0


class VariantSampler:
    def __init__(
        self,
        data: CrawlData,
        scope: Scope,
        pages: dict[int, Page],
        request: Callable[[Page], Generator[int, None, None]],
        follow_redirects: FollowRedirects,
    ) -> None:
        self.unrequested: dict[int, VariantForm] = {}  # by URL id
        self._data = data
        self._scope = scope
        self._pages = pages
        self._request = request
        self._follow_redirects = follow_redirects
        self._series: dict[VariantForm, _Series] = {}
        self._open: dict[VariantForm, _Series] = {}  # those with links that wait
        self._linked_from_samples: set[object] = set()
        self._first_with_content: dict[int | tuple[str, int], int] = {}
        self._home: FetchResult | None = None

    def note_page(self, page: Page) -> None:
        """Sets `looks_like_variant`. Pages must come in the order of the walk, which begins with the home page."""
        self._home = self._home or page.result
        # The home page's canonical link may name the URL that redirects to it.
        page.looks_like_variant = self._looks_like_variant(page.id, page.result) and page.result is not self._home

    def form_of(self, url: str, labels: list[LinkLabel], source: Page) -> VariantForm | None:
        """None if one of the links to the URL must be requested."""
        if source.looks_like_variant and tool_form(url) in self._series:
            return tool_form(url)
        if not all(may_be_variant(url, label, source.url) for label in labels):
            return None
        forms = [variant_form(url, label, source) for label in labels]
        return forms[0] if all(forms) else None

    def add(self, link: Page, form: VariantForm) -> None:
        self.unrequested[link.id] = form
        series = self._series.setdefault(form, _Series())
        if series.streak < SAMPLE:
            series.waiting.append(link)
            self._open[form] = series

    def sample(self) -> Generator[int, None, None]:
        """Requests what is due of the links that were added. Yields the URLs whose results it needs."""
        while self._open:
            batch = [(form, link) for form, series in self._open.items() for link in self._next_links(series)]
            for _, link in batch:
                del self.unrequested[link.id]
                link.is_sample = True
                yield from self._request(link)
            for form, link in batch:
                series = self._series[form]
                series.sampled += 1
                adds_nothing = not link.skipped and self._adds_nothing(
                    link, form, (yield from self._follow_redirects(link.id))
                )
                series.streak = series.streak + 1 if adds_nothing else 0
            self._open = {
                form: series for form, series in self._open.items() if series.waiting and series.streak < SAMPLE
            }

    def _next_links(self, series: _Series) -> list[Page]:
        """Batches grow while the pages prove to be real, so that a long series takes few rounds."""
        size = SAMPLE - series.streak if series.streak else max(SAMPLE, series.sampled)
        links: list[Page] = []
        while series.waiting and len(links) < size:
            link = series.waiting.popleft()
            if link.id in self.unrequested:  # or another link has led to it meanwhile
                links.append(link)
        return links

    def _adds_nothing(self, link: Page, form: VariantForm, hops: list[int]) -> bool:
        result = self._data.results[hops[-1]]
        if not result or not result.succeeded or result.error:
            return False
        if form.kind == Kind.DATA:
            return True
        if len(hops) > 1 and not form.path and hops[-1] in self._pages:
            return True  # such as ?lang=de, which leads back
        if result.kind != DocumentKind.HTML:
            return False
        link.looks_like_variant = self._looks_like_variant(
            hops[-1], result
        )  # even if it is out of scope, and will not be read
        may_add_nothing = link.looks_like_variant or form.kind == Kind.DAY or self._is_same_list(link, form, result)
        return may_add_nothing and not self._leads_to_something_new(hops[-1], result)

    def _is_same_list(self, link: Page, form: VariantForm, result: FetchResult) -> bool:
        """A list that is sorted or filtered once more need not say that it is a copy."""
        if not link.parent or link.parent.result.heading_hash != result.heading_hash:
            return False
        if form.kind == Kind.SORT_ORDER:
            return True
        targets = map(self._data.urls.__getitem__, set(result.links.target_ids))
        return form.is_combined and sum(narrows(url, link.url) for url in targets) >= FILTERS

    def _looks_like_variant(self, url_id: int, result: FetchResult) -> bool:
        url, home = self._data.urls[url_id], self._home or result
        path = page_path(url)
        # Most pages have a content of their own, and a key without the path takes a quarter of the memory.
        first = self._first_with_content.setdefault(result.content_hash, url_id)
        if first != url_id and page_path(self._data.urls[first]) != path:
            first = self._first_with_content.setdefault((path, result.content_hash), url_id)
        has_parameters = "?" in url or path != urls.path(url)
        if first != url_id and has_parameters and not result.flags & PageFlag.APP_SHELL:
            return True
        if result.flags & PageFlag.NOINDEX:
            # A staging site says it everywhere, so there it takes a second sign.
            lacks_canonical = has_parameters and result.canonical == NO_URL and home.canonical != NO_URL
            if not home.flags & PageFlag.NOINDEX or lacks_canonical or names_a_view(url):
                return True
        if result.canonical == NO_URL:
            return False
        canonical = self._data.urls[result.canonical]
        if not canonical.startswith("http") or _address(canonical) == _address(url):
            return False
        # Some sites name their home page as every page's canonical one.
        return _address(canonical) != ("", "") or result.heading_hash == home.heading_hash

    def _leads_to_something_new(self, url_id: int, result: FetchResult) -> bool:
        data = self._data
        sample = Page(url_id, data.urls[url_id], 0, None, internal=True, looks_like_variant=True, result=result)
        found = False
        for target, label_id in result.links:
            target_id = data.defragmented_ids[target]
            if target_id in self._pages:
                continue
            url, label = data.urls[target_id], data.labels[label_id]
            key = url.partition("?")[0] if label.loaded else target_id  # a query may only defeat caches
            if key in self._linked_from_samples or self._scope.reason_to_skip(url):
                continue
            if Qualifier.ACTION in label.qualifiers or (
                self._scope.is_internal(url) and self.form_of(url, [label], sample)
            ):
                continue
            self._linked_from_samples.add(key)
            found = True
        return found


def _address(url: str) -> tuple[str, str]:
    """Without the origin, since a preview's canonical links lead to the public site."""
    return without_index_file(urls.path(url)).rstrip("/"), url.partition("#")[0].partition("?")[2]
