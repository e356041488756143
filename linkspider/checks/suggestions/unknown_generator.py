"""Links without .md, in files that nothing else shows to be a generator's."""

from functools import cached_property

from linkspider.checks.suggestions.paths import Paths
from linkspider.checks.suggestions.suggestion import Suggestion
from linkspider.extractors.repository import markup_type
from linkspider.finding import Finding
from linkspider.model.enums import Certainty, Reason
from linkspider.site.site import Site
from linkspider.util import urls

HABIT = 3  # so many links that lack a source file's extension are no slips


class UnknownGenerator:
    def __init__(self, site: Site) -> None:
        self._site = site

    def limit(self, finding: Finding, suggestion: Suggestion) -> Suggestion:
        """A wiki may serve guide.md as `guide`, and leave no other sign of itself in the files."""
        if not _adds_source_extension(finding.url, suggestion.url):
            return suggestion
        if not self._site.run.is_markdown:  # where a source file is a download
            return suggestion._replace(certainty=Certainty.LIKELY)
        if not urls.path(finding.url).endswith("/") and not self._omits_extensions:
            return suggestion
        action = f"Check the build, or for GitHub link to {self._site.display_url(suggestion.url)}"
        return Suggestion.withheld(action, "the link seems to be written for a generated site")

    @cached_property
    def _omits_extensions(self) -> bool:
        paths = Paths(self._site)
        missing = (page for page in self._site.pages if page.internal and page.verdict.reason == Reason.NOT_FOUND)
        omitting = (page for page in missing if _adds_source_extension(page.url, paths.respelled(page.url)))
        return sum(page.inlinks for page in omitting) >= HABIT


def _adds_source_extension(url: str, suggested: str) -> bool:
    """As from /guide/ or guide.html to guide.md."""
    return bool(markup_type(urls.path(suggested))) and not markup_type(urls.path(url)) if suggested else False
