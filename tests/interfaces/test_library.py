import asyncio
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pandas
import pytest
from cli_runner import environment, run
from webserver import links, page, redirect

import linkspider
from linkspider import LinkspiderError, OptionError, OutputError, StartError, StoreError


@pytest.fixture
def site(serve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    home = page(links("/a", "/gone", "/old", "mailto:a@example.com"), title="Главная")
    return serve({"/": home, "/a": page(links("/", "/b#no")), "/b": page("b"), "/old": redirect("/b")})


def test_frames_equal_the_csv_files(site, capfd):
    result = linkspider.crawl(site.url)
    for name in ("pages", "links", "problems"):
        saved = pandas.read_csv(result.out / f"{name}.csv", dtype=str, keep_default_na=False)
        assert getattr(result, name).to_csv(index=False) == saved.to_csv(index=False)
    assert list(result.links.query("status == 404")["target"]) == [f"{site.url}/gone"]
    assert result.pages["depth"].max() == 1
    assert [page.section for page in result.hierarchy[0].children][:2] == ["1.1", "1.2"]
    assert not result.ok
    assert capfd.readouterr() == ("", "")


def test_empty_frames_keep_their_columns_and_types(site, serve):
    full, empty = linkspider.crawl(site.url), linkspider.crawl(serve({"/": "alone"}).url, checks="broken")
    assert empty.ok
    for name in ("links", "problems"):
        assert getattr(empty, name).empty
        assert dict(getattr(empty, name).dtypes) == dict(getattr(full, name).dtypes)


def test_again_and_again_in_a_loop_and_in_threads(site):
    async def as_in_jupyter():
        return linkspider.crawl(site.url)

    first = asyncio.run(as_in_jupyter())
    with ThreadPoolExecutor() as pool:
        others = list(pool.map(lambda out: linkspider.crawl(site.url, out=out), ["one", "two"]))
    site.routes["/gone"] = "back"
    last = linkspider.crawl(site.url)
    assert all(other.links.equals(first.links) for other in others)
    assert (first.summary["verdicts"]["broken"], last.summary["verdicts"]["broken"]) == (2, 1)
    assert first.write("sitemap", out="later")  # its store has been replaced since


def test_from_a_folder_with_its_own_pipelines_module(site, tmp_path):
    (tmp_path / "pipelines.py").write_text("def href():\n    return '/mine'")
    script = f"""
import linkspider, pipelines
mine = linkspider.extractor("mine")(lambda document: [(pipelines.href(), "", "a")])
print(linkspider.crawl("{site.url}", plugins=mine, depth=0).links.target.iloc[-1], pipelines.href())"""
    assert run([sys.executable, "-c", script], tmp_path, tmp_path).stdout == f"{site.url}/mine /mine\n"


def test_load_needs_no_request_and_writes_any_report(site, tmp_path):
    crawled = linkspider.crawl(site.url, reports="none", out="out")
    site.log.clear()
    loaded = linkspider.load("out")
    assert loaded.pages.equals(crawled.pages) and loaded.problems.equals(crawled.problems)
    assert linkspider.load(tmp_path / "out", fail_on="never").ok
    mine = linkspider.report("mine")(lambda results, folder: (folder / "mine.txt").write_text("mine"))
    files = loaded.write("junit, sarif", mine, out=tmp_path / "more")
    assert files == [tmp_path / "more" / name for name in ("junit.xml", "mine.txt", "results.sarif")]
    assert all(file.stat().st_size for file in files)
    assert site.paths == []


def test_errors_are_of_one_family(site, tmp_path):
    (tmp_path / "file").write_text("")
    result = linkspider.crawl(site.url, reports="none")
    failing = linkspider.report("failing")(lambda results, folder: 1 / 0)
    for call, error, message in [
        (lambda: linkspider.crawl(site.url, dept=1), OptionError, "did you mean depth"),
        (lambda: linkspider.crawl(), OptionError, "start"),
        (lambda: linkspider.crawl(7), OptionError, "start"),
        (lambda: linkspider.crawl(f"{site.url}/gone"), StartError, "404"),
        (lambda: linkspider.crawl(site.url, out="file/out"), OutputError, "cannot write"),
        (lambda: linkspider.load("nowhere"), StoreError, "no stored crawl"),
        (lambda: linkspider.load(None), OptionError, "folder"),
        (lambda: linkspider.load(result.out, depth=1), OptionError, "new crawl"),
        (lambda: result.write("xslx"), OptionError, "did you mean xlsx"),
        (lambda: result.write(print), OptionError, "reports"),
        (lambda: result.write(failing), LinkspiderError, "failing failed: ZeroDivisionError"),
    ]:
        with pytest.raises(error, match=message):
            call()
    assert result.errors == []


def test_starts_can_be_any_iterable(site):
    column = pandas.Series([f"{site.url}/a", f"{site.url}/b"])
    assert len(linkspider.crawl(column, depth=0).site.starts) == 2


def test_an_interrupted_call_raises_and_can_be_resumed(serve, tmp_path):
    asked, released = threading.Event(), threading.Event()
    site = serve({"/": links("/slow"), "/slow": lambda seen: asked.set() or (released.wait(120) and "slow")})
    script = (
        f"import linkspider\ntry: linkspider.crawl('{site.url}', out='out')\nexcept KeyboardInterrupt: print('stop')"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, env=environment(), stdout=-1) as process:
        assert asked.wait(120)
        process.send_signal(signal.SIGINT)
        assert process.communicate()[0] == b"stop\n"
    released.set()
    resumed = linkspider.crawl(site.url, out=tmp_path / "out")
    assert resumed.ok and resumed.summary["left_out"] == {"resumed_pages": 1}
    assert site.counts["/"] == 2  # the second is the sample for a deploy
