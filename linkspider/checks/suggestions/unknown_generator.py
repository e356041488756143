"""Signs that files are written for a site whose generator is unknown: the project's own, or one kept elsewhere."""

import re
from functools import cache, cached_property
from pathlib import Path

from linkspider.checks.suggestions.paths import Paths
from linkspider.checks.suggestions.suggestion import Suggestion
from linkspider.extractors.markdown.formats import MDX_TYPE, markdown_type
from linkspider.extractors.markdown.front_matter import front_matter
from linkspider.finding import Finding
from linkspider.model.enums import Certainty, Reason
from linkspider.site.site import Site
from linkspider.util import urls

HABIT = 3  # so many links that lack a source file's extension are no slips

_TEMPLATED_LINK_RE = re.compile(r"\]\([^)\s]{0,200}\{[{%]")


class UnknownGenerator:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._is_for_a_program = cache(_is_for_a_program)

    def limit(self, finding: Finding, suggestion: Suggestion) -> Suggestion:
        """Where there are such signs, another anchor is only likely, and another path is only advice."""
        doubted = suggestion._replace(certainty=Certainty.LIKELY)
        if not self._site.run.is_markdown:  # where a source file is a download
            return doubted if _adds_source_extension(finding.url, suggestion.url) else suggestion
        if not self._may_serve(finding, suggestion.url):
            return suggestion
        if urls.path(finding.url) == urls.path(suggestion.url):
            return doubted
        action = f"Check the build, or for GitHub link to {self._site.display_url(suggestion.url)}"
        return Suggestion.withheld(action, "the link seems to be written for a generated site")

    def _may_serve(self, finding: Finding, suggested: str) -> bool:
        names_folder = urls.path(finding.url).endswith("/")  # as only a generated page's address does
        if _adds_source_extension(finding.url, suggested) and (names_folder or self._omits_extensions):
            return True
        return any(map(self._is_for_a_program, filter(None, map(self._site.file_of, finding.sources))))

    @cached_property
    def _omits_extensions(self) -> bool:
        paths = Paths(self._site)
        missing = (page for page in self._site.pages if page.internal and page.verdict.reason == Reason.NOT_FOUND)
        omitting = (page for page in missing if _adds_source_extension(page.url, paths.respelled(page.url)))
        return sum(page.inlinks for page in omitting) >= HABIT


def _adds_source_extension(url: str, suggested: str) -> bool:
    """As from /guide/ or guide.html to guide.md."""
    return bool(suggested) and _is_source(suggested) and not _is_source(url)


def _is_source(url: str) -> bool:
    path = urls.path(url)
    return bool(markdown_type(path)) or path.lower().endswith(".rst")


def _is_for_a_program(file: str) -> bool:
    """GitHub makes no use of JSX, front matter or a template's tags."""
    try:
        text = Path(file).read_text("utf-8", "replace")
    except OSError:
        text = ""
    return markdown_type(file) == MDX_TYPE or bool(front_matter(text) or _TEMPLATED_LINK_RE.search(text))
