"""A large site's files are written by forked processes."""

import pytest
from webserver import links

from linkspider.job.forks import LINKS, MIN_ITEMS


@pytest.mark.parametrize("accepts", [True, False])
def test_they_are_the_files_that_one_process_writes(folder, crawl, cli, tmp_path, accepts):
    pages = {f"{number}.html": "\n" * number + links(f"/lost-{number}.html") for number in range(MIN_ITEMS)}
    site = folder(pages | {"index.html": links("0.html", "gone.html") * LINKS.start + links(*pages)})
    ignore = tmp_path / "ignore.toml"
    ignore.write_text('[[ignore]]\nurl = "http://folder.invalid/gone.html"\nreason = "Comes next week"\n')
    done = crawl(site, ignore_file=ignore) if accepts else crawl(site)
    assert [row["line"] for row in done.rows("fixes") if "lost-49" in row["url"]] == ["50"]
    cli("report", tmp_path / "out", "--out", tmp_path / "again")
    for name in ("links.csv", "graph.json", "map.html", "outline.html", "fixes.csv"):
        assert (tmp_path / "out" / name).read_bytes() == (tmp_path / "again" / name).read_bytes()
    assert ("Comes next week" in (tmp_path / "out/graph.json").read_text()) == accepts
    assert not list((tmp_path / "out").glob(".linkspider-forked*"))
