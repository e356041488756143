"""The tables as pandas DataFrames. pandas is imported only here, and late: it takes as long as Scrapy to load."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import TYPE_CHECKING

from linkspider.reports.analysis import Analysis
from linkspider.reports.tables.migration import MIGRATION
from linkspider.reports.tables.rows import LINK_LABELS, LINK_TARGETS, PAGES, PROBLEMS, Row
from linkspider.site.site import Site

if TYPE_CHECKING:
    from pandas import DataFrame


def pages(site: Site) -> DataFrame:
    return _frame(PAGES.rows(site), PAGES.dtypes)


def problems(analysis: Analysis) -> DataFrame:
    return _frame(PROBLEMS.rows(analysis), PROBLEMS.dtypes)


def migration(site: Site) -> DataFrame:
    return _frame(MIGRATION.rows(site), MIGRATION.dtypes)


def links(site: Site) -> DataFrame:
    """Joined from a small table for each of source, target and label."""
    import pandas

    targets, labels = array("i"), array("i")
    for page in site.sources:
        targets.extend(page.result.links.target_ids)
        labels.extend(page.result.links.label_ids)
    sources = _frame(((page.url,) for page in site.sources), {"source": "str"})
    by_target = _frame(LINK_TARGETS.rows(site), LINK_TARGETS.dtypes)
    by_label = _frame(LINK_LABELS.rows(site), LINK_LABELS.dtypes)
    parts = [
        sources.take(sources.index.repeat([page.outlinks for page in site.sources]).to_numpy()),
        by_target.take(pandas.Index(list(site.link_counts)).get_indexer(pandas.Index(targets))),
        by_label.take(pandas.Index(labels, dtype="int64").to_numpy()),
    ]
    return pandas.concat([part.reset_index(drop=True) for part in parts], axis="columns")


def _frame(rows: Iterable[Row], dtypes: dict[str, str]) -> DataFrame:
    import pandas

    frame = pandas.DataFrame(list(rows), columns=list(dtypes))
    return frame.astype(dtypes)  # not inferred, so that an empty table has them too
