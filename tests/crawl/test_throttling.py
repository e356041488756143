"""Busy, failing, slow and dead hosts. Times are compared only where load on the machine cannot fail them."""

import shlex
import threading
import time
from itertools import pairwise
from random import Random

import pytest
from cli_runner import command, run
from webserver import HANG_UP, RESET, SILENCE, Reply, links, page, redirect

FILE = Reply("content", type="text/plain")


def numbered(prefix, count):
    return [f"{prefix}{number}" for number in range(count)]


def token_bucket(rate, burst, refusal):
    lock, state = threading.Lock(), {"tokens": burst, "time": time.monotonic()}

    def answer(seen):
        with lock:
            now = time.monotonic()
            state.update(tokens=min(burst, state["tokens"] + (now - state["time"]) * rate), time=now)
            if state["tokens"] < 1:
                return refusal
            state["tokens"] -= 1
        return FILE

    return answer


def test_passing_failures_are_tried_again(serve, crawl):
    faults = {"/500": Reply(status=500), "/408": Reply(status=408), "/cut": HANG_UP, "/reset": RESET, "/mute": SILENCE}
    routes = {path: lambda seen: faults[seen.path] if seen.earlier < 2 else FILE for path in faults}
    other = serve(routes)
    site = serve({"/": links(*faults, *(other.url + path for path in faults))} | routes)
    assert list(crawl(site.url, timeout=2).verdicts().values()) == ["ok"] * 10


def test_retry_after_is_obeyed(serve, crawl):
    busy = serve({"/*": lambda seen: FILE if len(busy.log) > 1 else Reply(status=429, headers={"Retry-After": "4"})})
    site = serve({"/": links(*numbered(f"{busy.url}/", 3))})
    assert set(crawl(site.url, concurrency=1).verdicts().values()) == {"ok"}
    assert busy.log[1].time - busy.log[0].time >= 4


def test_token_buckets_are_waited_out(serve, crawl):
    refusals = [Reply(status=429), Reply(status=429, headers={"Retry-After": "1"}), Reply(status=503)]
    others = [serve({"/*": token_bucket(40, 2, refusal)}) for refusal in refusals]
    hrefs = [href for other in others for href in numbered(f"{other.url}/", 100)] + numbered("/f/", 300)
    site = serve({"/": links(*hrefs), "/f/*": token_bucket(80, 20, refusals[0])})
    assert list(crawl(site.url).verdicts().values()) == ["ok"] * 600
    assert all(len(other.log) < 170 for other in others[:2])


def test_a_host_that_turns_everything_away_is_soon_left_alone(serve, crawl):
    closed = serve({"/*": Reply(status=429, headers={"Retry-After": "7200"})})
    stubborn = serve({"/*": Reply(status=429, headers={"Retry-After": "0"})})
    picky = serve({"/search*": Reply(status=429, headers={"Retry-After": "7200"}), "/*": FILE})
    refused = numbered(f"{closed.url}/", 200) + numbered(f"{stubborn.url}/", 200) + numbered(f"{picky.url}/search", 20)
    outcome = crawl(serve({"/": links(*refused, f"{picky.url}/fine")}).url)
    assert outcome.verdicts() == dict.fromkeys(refused, "unverified/rate_limited") | {f"{picky.url}/fine": "ok"}
    assert len(closed.log) < 40 and len(stubborn.log) < 40
    assert outcome.status == 0


def test_a_few_urls_that_are_always_refused_do_not_slow_the_others(serve, crawl):
    hrefs = [f"/{'search' if number % 3 == 0 else 'f'}/{number}" for number in range(150)]
    site = serve({"/": links(*hrefs), "/f/*": FILE, "/search/*": Reply(status=429, headers={"Retry-After": "1"})})
    verdicts = crawl(site.url).verdicts(site.url)
    assert verdicts == {href: "ok" if href.startswith("/f") else "unverified/rate_limited" for href in hrefs}
    # After a pause for the whole host, the very next request comes a second later.
    pauses = [seen for seen, later in pairwise(site.log) if "search" in seen.path and later.time - seen.time >= 1]
    assert len(pauses) < 25


def test_hosts_that_refuse_each_url_once(serve, crawl):
    other = serve({"/*": lambda seen: FILE if seen.earlier else Reply(status=429, headers={"Retry-After": "0"})})
    cold = {"/f/*": lambda seen: FILE if seen.earlier else Reply(status=503)}
    site = serve({"/": links(*numbered(f"{other.url}/", 14), *numbered("/f/", 400))} | cold)
    assert list(crawl(site.url).verdicts().values()) == ["ok"] * 414


def test_dead_and_mute_hosts_get_few_requests(serve, crawl, closed_port):
    mute = serve({"/*": SILENCE})
    dying = serve({"/first": FILE, "/*": SILENCE})
    patchy = serve({"/stuck*": SILENCE, "/*": FILE})
    silent = numbered(f"{mute.url}/", 300) + numbered(f"{dying.url}/", 300) + numbered(f"{patchy.url}/stuck", 5)
    refused = numbered(f"{closed_port}/", 300)
    fine = [f"{dying.url}/first", f"{patchy.url}/last", "/next"]
    site = serve({"/": links(fine[0], *silent, *refused, *fine), "/next": links("/gone")})
    assert crawl(site.url, timeout=2).verdicts(site.url) == {
        **dict.fromkeys(silent, "unreachable/timeout"),
        **dict.fromkeys(refused, "unreachable/refused"),
        **dict.fromkeys(fine, "ok"),
        "/gone": "broken/not_found",
    }
    assert len(mute.log) < 20 and len(dying.log) < 20


def test_a_slow_host_does_not_hold_up_the_site(serve, crawl):
    reached = threading.Event()
    slow = serve({"/": lambda seen: FILE if reached.wait(60) else Reply(status=404)})
    site = serve({"/": links(slow.url, "/a"), "/a": links("/last"), "/last": lambda seen: reached.set() or FILE})
    assert crawl(site.url, timeout=100).status == 0


@pytest.mark.parametrize("outage", [HANG_UP, Reply(status=502)], ids=["cut", "bad gateway"])
def test_a_restart_of_the_site_raises_no_alarm(serve, crawl, outage):
    def answer(seen):
        is_down = len(site.log) > 30 and site.counts["/robots.txt"] < 10  # through two health checks
        return outage if is_down else FILE if seen.path.startswith("/f/") else Reply(status=404)

    site = serve({"/": links(*numbered("/f/", 200)), "/*": answer})
    assert list(crawl(site.url).verdicts().values()) == ["ok"] * 200


def test_concurrency_rises_on_the_site_and_not_on_other_hosts(serve, crawl):
    slow = Reply(type="text/plain", delay=0.3)
    other = serve({"/*": slow})
    site = serve({"/": links(*numbered("/f/", 150), *numbered(f"{other.url}/", 16)), "/f/*": slow})
    assert crawl(site.url).status == 0
    assert other.most_in_flight <= 4 < site.most_in_flight <= 32


def test_crawl_delay_spaces_requests_and_no_others(serve, crawl):
    rules = Reply("User-agent: *\nCrawl-delay: 0.5\nDisallow: /no/", type="text/plain")
    site = serve({"/robots.txt": rules, "/": links(*numbered("/no/", 1_000), "/a", "/b"), "/a": FILE, "/b": FILE})
    assert crawl(site.url, concurrency=8).summary["verdicts"]["skipped"] == 1_000
    assert all(later.time - seen.time >= 0.5 for seen, later in pairwise(site.log[1:]))


def test_random_faults_leave_the_verdicts_of_a_clean_run(serve, crawl, tmp_path):
    head = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
    faults = [
        RESET,
        SILENCE,
        Reply(status=503),
        Reply(raw=b"\x00\xff garbage"),
        Reply(raw=head[:25]),
        Reply(raw=head + b"Content-Length: 5000\r\n\r\n<a href=/invented>"),
        Reply(raw=head + b"Transfer-Encoding: chunked\r\n\r\n5\r\n<p>ab\r\nnonsense"),
        Reply("<a href=/invented>", headers={"Content-Encoding": "gzip"}),
    ]
    random, paths = Random(1), numbered("/p/", 300)
    site, other = serve({}), serve({})
    targets = [*paths, *(f"{path}#lost" for path in paths[:20]), *(other.url + path for path in paths[:60]), "/no"]
    routes = {path: page(links(*random.sample(targets, 5))) for path in ["/", *paths[:270]]}
    routes |= {path: redirect(random.choice(paths)) for path in paths[40:55]}
    routes["/robots.txt"] = Reply("User-agent: *\nDisallow: /no", type="text/plain")

    def faulty(seen):
        luck = Random(f"{seen.path} {seen.earlier}")
        return luck.choice(faults) if luck.random() < 0.05 else routes.get(seen.path, Reply(status=404))

    site.routes = other.routes = routes
    clean = crawl(site.url, out=tmp_path / "clean")
    site.routes = other.routes = {"/*": faulty}
    assert crawl(site.url, timeout=2).rows("links") == clean.rows("links")
    assert len(clean.rows("links")) > 1_000


def test_a_low_limit_on_open_files_means_fewer_connections(serve, tmp_path):
    other = serve({"/*": Reply(type="text/plain", delay=0.5)})
    hosts = [f"http://host{number}.localhost:{other.port}/" for number in range(600)]
    arguments = shlex.join(command("crawl", serve({"/": links(*hosts)}).url, "--out", tmp_path))
    outcome = run(["sh", "-c", f"ulimit -n 256 && exec {arguments}"], tmp_path, tmp_path)
    assert outcome.verdicts() == dict.fromkeys(hosts, "ok")


def test_verbose_tells_of_retries_pauses_and_hosts_that_are_down(serve, cli, closed_port):
    busy = serve({"/*": lambda seen: FILE if seen.earlier else Reply(status=429, headers={"Retry-After": "1"})})
    site = serve({"/": links(f"{busy.url}/a?token=s3cret", *numbered(f"{closed_port}/", 8))})
    log = cli("crawl", site.url, "-v").stderr
    told = "\n".join(line for line in log.splitlines() if "[linkspider." in line)
    assert f"Retrying {busy.url}/a in " in told
    assert f"Pausing requests to {busy.url} for 1 s" in told
    assert f"Slowing down to concurrency 2 for {busy.url}" in told
    assert f"{closed_port} is down (refused)" in told
    assert "s3cret" not in log
    assert "Retrying" not in cli("crawl", site.url).stderr
