"""Prints the problems, sections and parents that differ between two output folders of the scoreboard."""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path

from scoreboard.tables import read_rows

COLUMNS = {
    "problems.csv": ("check", "reason", "severity", "url", "detail", "pages", "first_source", "suggestion", "advice"),
    "pages.csv": ("url", "section", "parent"),
}
NEW_IN_EACH_RUN = re.compile(
    r"\S*/(tmp\.|gauntlet-)\w+/"  # where a folder was built
    r"|&from=\d{14}&fromFormatted=[^&\s]*"  # the time, in MediaWiki's recent changes
    r"|(?<=~main\.)\w{8}"  # the hash of Docusaurus's runtime
)


def rows(path: Path) -> Counter[str]:
    columns = COLUMNS[path.name]
    found = read_rows(path, columns)
    return Counter(NEW_IN_EACH_RUN.sub("", " | ".join(row[column] for column in columns)) for row in found)


def main(words: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m scoreboard.diff", description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    args = parser.parse_args(words)
    tables = {path.relative_to(out) for out in (args.old, args.new) for name in COLUMNS for path in out.rglob(name)}
    if not tables:
        parser.error("neither folder holds a crawl")
    status = 0
    for table in sorted(tables):
        if not ((args.old / table).exists() and (args.new / table).exists()):
            status = 1
            print(f"{table}: in one folder only")
        elif (old := rows(args.old / table)) != (new := rows(args.new / table)):
            status = 1
            print(f"{table}:")
            for sign, changed in ("-", old - new), ("+", new - old):
                print("".join(f"  {sign} {row}\n" for row in changed.elements()), end="")
    return status


if __name__ == "__main__":
    sys.exit(main())
