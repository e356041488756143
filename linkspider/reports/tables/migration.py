"""The table of old URLs, for migration.csv, the workbook and the library."""

from linkspider.migration.comparison import outcomes_of
from linkspider.migration.old_list import ANY_ORIGIN
from linkspider.migration.outcome import Outcome
from linkspider.reports.tables.rows import Column, Table
from linkspider.site.site import Site

MIGRATION: Table[Site, Outcome] = Table(
    outcomes_of,
    Column("old_url", lambda _, outcome: outcome.old.url.removeprefix(ANY_ORIGIN)),
    Column("result", lambda _, outcome: outcome.result.value),
    Column("final_url", lambda _, outcome: outcome.final_url),
    Column("statuses", lambda _, outcome: " ".join(outcome.statuses)),
    Column("suggestion", lambda _, outcome: outcome.suggestion),
    Column("tried_url", lambda _, outcome: outcome.tried_url),
    Column("old_title", lambda _, outcome: outcome.old.profile.title),
    Column("detail", lambda _, outcome: outcome.detail),
    Column("lost_anchors", lambda _, outcome: " ".join(f"#{name}" for name in outcome.lost_anchors)),
    Column("certainty", lambda _, outcome: outcome.certainty.value if outcome.suggestion else ""),
)
