"""Pages whose links are made by scripts that the crawl did not run."""

from collections.abc import Iterator

from linkspider.checks import Finding
from linkspider.checks.pages import is_shell, is_stub
from linkspider.checks.wording import counted
from linkspider.plugins import check
from linkspider.site import Site


@check("app_shell")
def app_shell(site: Site) -> Iterator[Finding]:
    pages = [page for page in site.html_pages if page.internal and not page.orphan and not is_stub(page)]
    if shells := list(filter(is_shell, pages)):
        saw_nothing = len(shells) == len(pages)
        where = "every page that was read" if saw_nothing else counted(len(shells), "page")
        detail = f"scripts make the content of {where}, so the links there were not checked"
        if site.options.render == "never":
            detail, advice = f"{detail}; use render=auto", "Run again with render=auto."
        else:
            advice = "See why the browser did not finish these pages, and run again."
        yield Finding(site.starts[0].url, detail, "error" if saw_nothing else "warning", shells, advice=advice)
