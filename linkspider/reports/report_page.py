from pathlib import Path

from linkspider.plugins import report
from linkspider.reports import Results


@report("html")
def write_report(results: Results, folder: Path) -> None:
    pass
