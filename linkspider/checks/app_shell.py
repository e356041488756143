"""Pages whose links are made by scripts that the crawl did not run."""

from collections.abc import Iterator

from linkspider.checks.check import check
from linkspider.finding import Finding
from linkspider.model.enums import Severity
from linkspider.site.page_identity import is_meta_refresh
from linkspider.site.site import Site
from linkspider.util.text import pluralise


@check("app_shell")
def app_shell(site: Site) -> Iterator[Finding]:
    pages = [page for page in site.html_pages if page.internal and not page.orphan and not is_meta_refresh(page)]
    if shells := [page for page in pages if page.is_unrendered_app]:
        saw_nothing = len(shells) == len(pages)
        where = "every page that was read" if saw_nothing else pluralise(len(shells), "page")
        detail = f"JavaScript generates the content of {where}, so the links there were not checked"
        if site.options.render == "never":
            detail, advice = f"{detail}; use render=auto", "Run again with render=auto."
        else:
            advice = "Find out why these pages failed to render, and run again."
        yield Finding(
            site.starts[0].url, detail, Severity.ERROR if saw_nothing else Severity.WARNING, shells, advice=advice
        )
