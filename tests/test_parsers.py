import sys

from running import flags, run
from webserver import links

HASTY = "import linkspider.crawler.parsers as p, linkspider.cli as c; p.DEADLINE = 1; c.main()"


def test_markup_that_takes_too_long_costs_only_its_page(serve, tmp_path):
    large = "<p>words</p>" * 50_000
    site = serve(
        {"/": links("/knot", "/large"), "/knot": "<span></p>" * 400_000, "/large": large + links("/later")}
        | {"/later": large + links("/gone")}
    )
    arguments = [sys.executable, "-c", HASTY, "crawl", site.url, *flags({"out": tmp_path / "out"})]
    assert run(arguments, tmp_path / "out", tmp_path).verdicts(site.url) == {
        "/knot": "unverified/too_large",
        "/large": "ok",
        "/later": "ok",
        "/gone": "broken/not_found",
    }
