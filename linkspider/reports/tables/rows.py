"""The columns of the tables, for CSV files, the workbook and DataFrames alike. To add a column, add a `Column`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, repeat
from typing import Any, Generic, TypeVar

from linkspider.finding import Finding
from linkspider.model.enums import State
from linkspider.model.links import LinkLabel
from linkspider.policy.fail_on import fails_the_run
from linkspider.reports.analysis import Analysis
from linkspider.site.indexing import canonical_of, is_indexable
from linkspider.site.page import Page
from linkspider.site.site import Site
from linkspider.site.structure.link_metrics import link_metrics

BATCH_SIZE = 256

Row = tuple[Any, ...]
Context = TypeVar("Context")
Item = TypeVar("Item")


@dataclass(frozen=True)
class Column(Generic[Context, Item]):
    """A column's name, and how to get its cell for an item."""

    name: str
    value: Callable[[Context, Item], object]
    dtype: str = "str"  # for pandas; "Int64" allows None


class Table(Generic[Context, Item]):
    """The items that have a row each, and the columns in their order."""

    def __init__(self, items: Callable[[Context], Iterable[Item]], *columns: Column[Context, Item]) -> None:
        self._items = items
        self.columns = columns
        self.names = tuple(column.name for column in columns)
        self.dtypes = {column.name: column.dtype for column in columns}

    def rows(self, context: Context) -> Iterator[Row]:
        """Computes a batch column by column, so that the loops run inside `map` and `zip`."""
        remaining = iter(self._items(context))
        while batch := list(islice(remaining, BATCH_SIZE)):
            yield from zip(*[map(column.value, repeat(context), batch) for column in self.columns], strict=True)

    def select(self, *names: str) -> list[Column[Context, Item]]:
        return [self.columns[self.names.index(name)] for name in names]


def _redirect_count(site: Site, page: Page) -> int:
    if page.loops:
        return len(site.hops(page))  # the last URL redirects too
    return len(site.hops(page)) - 1 if page.redirects_to else 0


def _redirect_chain(site: Site, page: Page) -> str:
    return " → ".join(f"{url} ({site.hop_name(url, status)})" for url, status in site.hops(page))


def _parent_url(page: Page) -> str:
    parent = page.tree_parent if page.section else page.parent
    return parent.url if parent else ""


def _fails(analysis: Analysis, finding: Finding) -> bool:
    return finding.state != State.FIXED and fails_the_run(finding, analysis.options)


# The status, title and type of a redirect are those of its final URL.
PAGES: Table[Site, Page] = Table(
    lambda site: site.pages,
    Column("url", lambda _, page: page.url),
    Column("verdict", lambda _, page: page.verdict.name),
    Column("reason", lambda _, page: page.verdict.reason),
    Column("status", lambda _, page: page.final.result.status or None, "Int64"),
    Column("final_url", lambda _, page: page.final.url),
    Column("redirects", _redirect_count, "int64"),
    Column("depth", lambda _, page: None if page.orphan else page.depth, "Int64"),
    Column("parent", lambda _, page: _parent_url(page)),
    Column("section", lambda _, page: page.section),
    Column("title", lambda _, page: page.title),
    Column("content_type", lambda _, page: page.final.result.content_type),
    Column("internal", lambda _, page: page.internal, "bool"),
    Column("inlinks", lambda _, page: page.inlinks, "int64"),
    Column("outlinks", lambda _, page: page.outlinks, "int64"),
    Column("canonical", canonical_of),
    Column("indexable", is_indexable, "boolean"),
    Column("linking_pages", lambda site, page: link_metrics(site).linking_pages(page), "int64"),
    Column("link_score", lambda site, page: link_metrics(site).score(page), "Int64"),
)
REDIRECTS: Table[Site, Page] = Table(
    lambda site: (page for page in site.pages if _redirect_count(site, page)),
    *PAGES.select("url", "verdict", "reason", "redirects", "final_url", "status", "inlinks", "parent"),
    Column("chain", _redirect_chain),
)
PROBLEMS: Table[Analysis, Finding] = Table(
    lambda analysis: analysis.findings + analysis.fixed,
    Column("check", lambda _, finding: finding.check),
    Column("severity", lambda _, finding: finding.severity),
    Column("url", lambda _, finding: finding.url),
    Column("detail", lambda _, finding: finding.detail),
    Column("pages", lambda _, finding: len(finding.sources), "int64"),
    Column("first_source", lambda _, finding: finding.sources[0].url if finding.sources else ""),
    Column("suggestion", lambda _, finding: finding.suggestion),
    Column("reason", lambda _, finding: finding.reason),
    Column("state", lambda _, finding: finding.state),
    Column("since", lambda _, finding: finding.since),
    Column("runs", lambda _, finding: finding.runs, "int64"),
    Column("accepted", lambda _, finding: finding.accepted),
    Column("fails", _fails, "bool"),
    Column("advice", lambda _, finding: finding.full_advice),
    Column("certainty", lambda _, finding: finding.certainty if finding.suggestion else ""),
    Column("where", lambda _, finding: finding.where),
)

# A link's row is its source, its target's cells and its label's cells, each computed once for all links that share it.
# `LinkItem` has the same fields in the same order, so a new column needs a field there too.
LINK_TARGETS: Table[Site, int] = Table(
    lambda site: site.link_counts,
    Column("target", lambda site, target: site.urls[target]),
    Column("verdict", lambda site, target: site.verdicts[target].name),
    Column("reason", lambda site, target: site.verdicts[target].reason),
    Column("status", lambda site, target: site.page_of(target).final.result.status or None, "Int64"),
)
LINK_LABELS: Table[Site, LinkLabel] = Table(
    lambda site: site.labels,
    Column("text", lambda _, label: label.text),
    Column("tag", lambda _, label: label.tag),
    Column("rel", lambda _, label: label.rel if label.qualifiers else ""),
    Column("position", lambda _, label: label.position),
)
LINK_COLUMNS = ("source", *LINK_TARGETS.names, *LINK_LABELS.names)


def link_rows(site: Site) -> Iterator[Row]:
    targets = dict(zip(site.link_counts, LINK_TARGETS.rows(site), strict=True))
    labels = list(LINK_LABELS.rows(site))
    for page in site.sources:
        source = (page.url,)
        for target, label in page.result.links:
            yield source + targets[target] + labels[label]
