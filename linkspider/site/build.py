"""From a store to a site with a verdict for every link."""

from collections import defaultdict

from linkspider.site.copies import fold_copies
from linkspider.site.drift import mark_changed_pages
from linkspider.site.fragments import judge_fragments
from linkspider.site.page import Page
from linkspider.site.repository_links import judge_by_source
from linkspider.site.site import Site
from linkspider.site.uses import judge_pages_by_use, judge_targets_by_use
from linkspider.site.verdicts import judge, mark_human_checks
from linkspider.site.walk.walk import Walk
from linkspider.store.database import Store


def build_site(store: Store, walk: Walk | None = None) -> Site:
    """A crawl gives the walk that it has just finished. Otherwise one is made over the stored results."""
    site = Site(store, walk or Walk.over(store.data))
    mark_human_checks(site)
    for page in site.pages:
        page.verdict = judge(page, site)
    with store.transaction():
        mark_changed_pages(site)
    judge_pages_by_use(site)
    with_fragments: defaultdict[Page, list[int]] = defaultdict(list)
    for target, links in site.link_counts.items():
        page = site.page_of(target)
        page.inlinks += links
        site.verdicts[target] = page.verdict
        if target != page.id:
            with_fragments[page].append(target)
    with store.transaction():
        for page, targets in with_fragments.items():
            if page.verdict.works:
                judge_fragments(site, page, targets)
        if site.run.is_markdown:
            judge_by_source(site)
    judge_targets_by_use(site)
    fold_copies(site)
    return site
