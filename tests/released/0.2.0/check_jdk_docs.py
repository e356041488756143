"""Checks the JDK's documentation on disk, and lists its broken links and its orphans.

python examples/check_jdk_docs.py /usr/share/doc/openjdk-17-jre-headless/api
"""

import argparse
import sys

import linkspider


def main() -> int:
    parser = argparse.ArgumentParser(description="Checks a folder of Javadoc pages.")
    parser.add_argument("folder")
    try:
        result = linkspider.crawl(parser.parse_args().folder, offsite="skip", checks="broken,orphan", out="reports/jdk")
    except linkspider.LinkspiderError as error:
        print(error, file=sys.stderr)
        return 2
    for row in result.problems.query("state != 'fixed'").itertuples():
        uses = f" (on {row.pages:,} of {result.summary['pages']:,} pages)" if row.check == "broken" else ""
        print(f"{row.check} {result.site.display_url(str(row.url))}{uses}")
    print(f"The full report is {result.out / 'report.html'}")
    return 0 if result.ok else 1


if __name__ == "__main__":
    sys.exit(main())
