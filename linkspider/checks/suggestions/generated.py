"""Which of a crawl's files are a generator's sources, and which suggestions hold there."""

from collections import Counter

from linkspider.checks.suggestions.suggestion import Suggestion
from linkspider.checks.suggestions.unknown_generator import UnknownGenerator
from linkspider.extractors.markdown.formats import markdown_type
from linkspider.finding import Finding
from linkspider.inputs.folders.generators import Project, generator_sources
from linkspider.model.enums import Certainty
from linkspider.site.page import Page
from linkspider.site.site import Site, once_per_site
from linkspider.util import urls
from linkspider.util.text import pluralise

PROJECTS_NAMED = 3


@once_per_site
def projects_by_file(site: Site) -> dict[str, Project]:
    """For the files whose links were checked."""
    paths = filter(None, map(site.file_of, site.sources))
    return generator_sources(site.run.folder, paths, site.run.is_markdown) if site.run.folder else {}


def generator_notices(site: Site) -> list[str]:
    """The largest projects first."""
    counts = Counter(projects_by_file(site).values()).most_common()
    notices = [
        f"{project.generator.name} builds {pluralise(files, 'file')} here, whose links may work only in its build."
        f" To check that: {project.command()}"
        for project, files in counts[:PROJECTS_NAMED]
    ]
    if rest := counts[PROJECTS_NAMED:]:
        notices.append(f"The sources of {pluralise(len(rest), 'more generated site')} are here too.")
    return notices


def in_any_build(site: Site, finding: Finding, suggestion: Suggestion, unknown: UnknownGenerator) -> Suggestion:
    """The suggestion, as far as it holds whatever a generator makes of the link."""
    if not suggestion.url or not site.scope.is_internal(finding.url) or not site.scope.is_internal(suggestion.url):
        return suggestion
    if _names_source_file(finding.url, suggestion):
        return suggestion
    if project := next(filter(None, (_project_of(site, page) for page in finding.sources)), None):
        return Suggestion.withheld("Check the build", f"what the link means depends on {project.generator.name}")
    # The build may have the anchor, as that of something else than a heading.
    is_into_sources = "#" in finding.url and (page := site.page(finding.url)) and _project_of(site, page)
    return suggestion._replace(certainty=Certainty.LIKELY) if is_into_sources else unknown.limit(finding, suggestion)


def _project_of(site: Site, page: Page) -> Project | None:
    projects = projects_by_file(site)
    return projects.get(site.file_of(page) or "") if projects else None


def _names_source_file(url: str, suggestion: Suggestion) -> bool:
    """From Install.md to install.md. A file of another name or folder may be one that the build adds."""
    are_sources = markdown_type(urls.path(url)) and markdown_type(urls.path(suggestion.url))
    return bool(are_sources) and "#" not in url and suggestion.certainty == Certainty.PROVED
