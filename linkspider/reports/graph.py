from pathlib import Path

from linkspider.plugins import report
from linkspider.reports import Results


@report("json")
def write_graph(results: Results, folder: Path) -> None:
    pass
