import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from unittest.mock import AsyncMock, Mock

import fake_dns
import psutil
import pytest
from cli_runner import Outcome, command, environment, flags
from scripted_pages import ARTICLE, SHELL, adds, script
from webserver import HANG_UP, Reply, links, page, redirect

from linkspider.crawler.render.chromium import find_browser
from linkspider.crawler.render.page_load import PageLoad
from linkspider.crawler.render.resources import Resource
from linkspider.extractors.document import Document


def test_what_scripts_add_is_found(serve, crawl):
    site = serve(
        {
            "/": links(
                "/timer", "/fetch", "/shadow#inside", "/shadow#absent", "/popup", "/history", "/fails", "/later"
            ),
            "/timer": f"{ARTICLE}<script>setTimeout(() => {{ {adds('/from-timer')} }}, 400)</script>",
            "/fetch": f"{ARTICLE}<script>fetch('/moved.json').then(r => r.json()).then(to => document.body.innerHTML "
            "+= `<a href='${to}'>made</a>`)</script>",
            "/moved.json": redirect("/data.json"),
            "/data.json": Reply('"/from-data"', type="application/json", delay=0.3),
            "/shadow": f"{ARTICLE}<div></div><script>document.querySelector('div').attachShadow({{mode: 'open'}})"
            ".innerHTML = '<a id=inside href=/from-shadow>made</a>'</script>",
            "/popup": f"<h1>Popup</h1>{ARTICLE}"
            "<script>window.open('/from-popup'); alert('hello'); confirm('sure?')</script>",
            "/history": f"{ARTICLE}<script>history.replaceState(null, '', '/deep/er/'); {adds('beside')}</script>",
            "/fails": f"{ARTICLE}<script>fetch('/no-data'); new Image().src = '/no-image'; nothing()</script>",
            "/later": f"{ARTICLE}<script type=module>import('/part.js')</script>",
            "/part.js": script(adds("/from-import")),
        }
    )
    done = crawl(site.url, render="always")
    failing = {target for target, verdict in done.verdicts(site.url).items() if verdict != "ok"}
    made = {"/from-timer", "/from-data", "/from-shadow", "/from-popup", "/deep/er/beside", "/from-import"}
    assert failing == made | {"/shadow#absent", "/no-data", "/no-image"}
    assert ["nothing is not defined" in row["detail"] for row in done.problems("script_error")] == [True]
    assert (
        min(site.counts[path] for path in ("/timer", "/fetch", "/history", "/later")) == 1
    )  # not again by the browser


def test_an_import_that_arrives_as_the_page_settles_is_run_before_the_snapshot():
    url, steps = "http://site.test/", []
    resources = Mock(load=AsyncMock(return_value=Resource(200, {}, b"")))
    load = PageLoad(url, Document(url, "text/html", b""), resources, public=False, is_shell=False)

    async def request(url, kind):
        await load.reply_to(
            {"resourceType": kind, "request": {"url": url, "method": "GET", "headers": {}}}, AsyncMock()
        )

    async def evaluate(source, *arguments):
        if not steps:
            await request(url, "Document")
            await request(url + "part.js", "Script")
        steps.append("settle" if "settle" in source else "snapshot")
        snapshot = {"html": "", "url": url, "navigatedTo": "", "opened": [], "images": []}
        return "settled" if "settle" in source else json.dumps(snapshot)

    load.timeout = 60
    asyncio.run(load.run(AsyncMock(evaluate=evaluate, scripts_on_the_way=set())))
    assert steps == ["settle", "settle", "snapshot"]


def test_work_that_is_scheduled_by_messages_is_waited_for(serve, crawl):
    """As React does it: many short tasks that change nothing, and then the result."""
    source = f"""const channel = new MessageChannel(); let left = 200;
        channel.port1.onmessage = () => {{
            for (const end = performance.now() + 5; performance.now() < end; );
            if (left--) channel.port2.postMessage(0); else {{ {adds("/made")} }}
        }};
        channel.port2.postMessage(0)"""
    site = serve({"/": f"{ARTICLE}<script>{source}</script>"})
    assert crawl(site.url, render="always").verdicts(site.url) == {"/made": "broken/not_found"}


def test_an_animation_that_leaves_the_browser_no_rest_is_no_unfinished_work(serve, crawl):
    frame = "() => { for (const end = performance.now() + 20; performance.now() < end; ); }"
    site = serve({"/": f"{ARTICLE}{links('/')}<script>setInterval({frame}, 1)</script>"})
    done = crawl(site.url, render="always")
    assert (done.status, done.problems("render")) == (0, [])


def test_a_page_that_does_not_finish_is_tried_again_and_then_fails_the_run(serve, crawl):
    endless = "const c = new MessageChannel(); (c.port1.onmessage = () => c.port2.postMessage(0))()"
    clock = "(async () => { for (;;) await new Promise((tick) => setTimeout(tick, 500)) })()"
    turns = iter(["true"])
    once = f"fetch('/stuck').then(r => r.json()).then(stuck => {{ if (stuck) {{ {endless} }} else {adds('/clock')} }})"
    sources = {"/endless": endless, "/once": once, "/clock": clock}
    routes = {path: f"{ARTICLE}<script>{source}</script>" for path, source in sources.items()}
    site = serve(routes | {"/": links("/endless", "/once"), "/stuck": lambda seen: Reply(next(turns, "false"))})
    done = crawl(site.url, render="always", timeout=4)
    assert [(row["url"], row["severity"]) for row in done.problems("unread")] == [(site.url + "/endless", "error")]
    assert [row["url"] for row in done.problems("render")] == [site.url + "/clock"]
    assert done.status == 1


def test_a_page_whose_script_got_no_response_is_loaded_again(serve, crawl):
    def app(seen):
        return HANG_UP if seen.earlier < 5 else script(adds("/made"))  # more often than one load asks

    site = serve({"/": f'{ARTICLE}<script src="/app.js"></script>', "/app.js": app})
    assert crawl(site.url, render="always").verdicts(site.url) == {"/app.js": "ok", "/made": "broken/not_found"}


def test_a_scripts_redirect_is_a_hop_with_real_statuses(serve, crawl):
    site = serve(
        {
            "/": links("/old", "/old#there", "/old#absent", "/to-nothing", "/circle", "/thanks", "/refresh"),
            "/old": "<script>location.replace('/middle' + location.hash)</script>",
            "/middle": redirect("/new"),
            "/new": f"{ARTICLE}<p id=there>{links('/behind')}",
            "/to-nothing": "<p>One moment</p><script>setTimeout(() => location.href = '/nothing', 200)</script>",
            "/circle": "<script>location.href = '/round'</script>",
            "/round": "<script>location.href = '/circle'</script>",
            "/thanks": ARTICLE + links(*["/"] * 6, "/beside") + "<script>location.href = '/file.zip'</script>",
            "/file.zip": Reply(b"PK", type="application/zip"),
            "/refresh": '<meta http-equiv="refresh" content="0;url=/new"><script>0</script>',
        }
    )
    done = crawl(site.url, render="auto")
    assert done.verdicts(site.url) == {
        **dict.fromkeys(["/", "/thanks", "/file.zip"], "ok"),
        "/refresh": "redirect/permanent",
        **dict.fromkeys(["/old", "/old#there"], "redirect/temporary"),
        **dict.fromkeys(["/to-nothing", "/behind", "/beside"], "broken/not_found"),
        "/old#absent": "broken/missing_fragment",
        "/circle": "broken/redirect_loop",
    }
    old = done.pages(site.url)["/old"]
    assert (old["final_url"], old["redirects"]) == (f"{site.url}/new", "2")


ROUTER = """
const views = {
  "/": `<h1>Home</h1><a href="PREFIX/guide">guide</a> <a href="PREFIX/nowhere">nowhere</a>`,
  "/guide": `<h1 id="start">Guide</h1><a href="PREFIX/guide#start">start</a> <a href="PREFIX/guide#end">end</a>
             <a href="/manual.pdf">manual</a>`,
};
const route = ("PREFIX" ? location.hash.split("#")[1] : location.pathname) || "/";
root.innerHTML = views[route] ?? "<p>There is no such thing here.</p>";
"""


@pytest.mark.parametrize("prefix", ["#", ""], ids=["hash", "history"])
def test_an_apps_routes_are_pages_and_its_not_found_view_is_broken(serve, crawl, prefix):
    routes = {"/app.js": script(ROUTER.replace("PREFIX", prefix)), "/manual.pdf": Reply(status=404), "/*": SHELL}
    site = serve(routes)
    base = "/#" if prefix else ""
    assert crawl(site.url, render="auto").verdicts(site.url) == {
        **dict.fromkeys(["/app.js", f"{base}/guide", f"{base}/guide#start"], "ok"),
        f"{base}/guide#end": "broken/missing_fragment",
        f"{base}/nowhere": "broken/soft_404",
        "/manual.pdf": "broken/not_found",
    }


def articles(count, scripts):
    """Each tells the server when it is run."""
    names = [f"/{'abcdefghijklmnopqrstuvwxyz'[number]}" for number in range(count)]
    tail = '<script src="/site.js"></script>'
    routes = {name: f"<h1>About {name[1]}</h1>{ARTICLE}{tail}" for name in names}
    return routes | {"/": ARTICLE + links(*names), "/site.js": script(f"fetch('/ran'); {scripts}"), "/ran": ""}


def test_auto_renders_only_a_sample_where_scripts_add_nothing(serve, crawl):
    site = serve(articles(24, adds("/")))
    done = crawl(site.url, render="auto")
    assert (done.status, site.counts["/ran"]) == (0, 8)
    assert [done.pages(site.url)["/c"][column] for column in ("section", "inlinks")] == ["1.3", "1"]
    assert '<li id="1.3"' in (done.out / "outline.html").read_text()


def test_auto_renders_every_page_once_the_sample_shows_a_menu(serve, crawl):
    site = serve(articles(12, adds("/menu") + f"if (location.pathname == '/l') {adds('/rare')}"))
    done = crawl(site.url, render="auto")
    assert {(row["url"].removeprefix(site.url), row["pages"]) for row in done.problems("broken")} == {
        ("/menu", "12"),
        ("/rare", "1"),
    }


def test_the_browser_keeps_the_crawls_rules(serve, crawl):
    other = serve({"/*": script("")}, host="127.0.0.2")
    with socket.create_server(("127.0.0.1", 0)) as socket_server:
        site = serve(
            {
                "/robots.txt": Reply("User-agent: *\nDisallow: /hidden", type="text/plain"),
                "/": f"""{ARTICLE}<script src="{other.url}/lib.js"></script>
                    <form method=post action=/order></form><script>
                    fetch('/hidden'); fetch('/drafts/1'); fetch('/away'); fetch('/data');
                    fetch('/delete', {{method: 'DELETE'}}); fetch('/form', {{method: 'POST', body: new FormData()}});
                    navigator.sendBeacon('/beacon'); new WebSocket('ws://127.0.0.1:{socket_server.getsockname()[1]}/');
                    setTimeout(() => document.forms[0].submit(), 300)</script>""",
                "/away": redirect(f"{other.url}/landing"),
                "/data": "",
            }
        )
        crawl(site.url.replace("//", "//ann:secret@"), render="always", exclude="/drafts/", checks="broken")
        socket_server.setblocking(False)
        with pytest.raises(BlockingIOError):
            socket_server.accept()
    assert set(site.paths) == {"/robots.txt", "/", "/away", "/data"}
    assert all("authorization" in seen.headers for seen in site.log if seen.path == "/data")
    assert set(other.paths) == {"/lib.js", "/landing"}
    assert not any("authorization" in seen.headers for seen in other.log)

    other.log.clear()
    crawl(site.url, render="always", offsite="skip")
    assert other.log == []


def test_cookies_pass_between_scripts_and_the_crawl(serve, crawl):
    body = f"{ARTICLE}<script>document.cookie = 'own=2'; fetch('/data?' + document.cookie.match(/token=\\d/))</script>"
    site = serve({"/": page(body, headers={"Set-Cookie": "token=1"}), "/data?token=1": ""})
    assert crawl(site.url, render="always").status == 0
    (sent,) = [seen.headers["cookie"] for seen in site.log if seen.path == "/data?token=1"]
    assert sorted(sent.split("; ")) == ["own=2", "token=1"]


def test_a_page_that_misbehaves_costs_only_itself(serve, tmp_path):
    site = serve(
        {
            "/": links("/busy#made", "/restless", "/crash", "/fine"),
            "/busy": f"{ARTICLE}{links('/beside-busy')}<script>for (;;);</script>",
            "/restless": f"{ARTICLE}<script>setInterval(() => document.body.append(new Image()), 1);"
            f"{adds('/from-restless')}</script>",
            "/crash": f"{ARTICLE}<script>const all = []; for (;;) all.push(new Array(1e7).fill(1.5))</script>",
            "/fine": f"{ARTICLE}<script>{adds('/from-fine')}</script>",
        }
    )
    out, mark = tmp_path / "out", f"mark-{os.getpid()}"
    arguments = command("crawl", site.url, *flags({"render": "always", "timeout": 6, "out": out}))
    done = subprocess.run(arguments, env=environment(LINKSPIDER_TEST=mark), capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    problems = (out / "problems.csv").read_text()
    for expected in ["/beside-busy", "/from-restless", "/from-fine", "kept the browser busy", "still changing"]:
        assert expected in problems
    assert problems.count("could not be rendered") == 2
    assert json.loads((out / "summary.json").read_text())["verdicts"]["unverified"] == 1
    left = [
        each for each in psutil.process_iter(["environ"]) if (each.info["environ"] or {}).get("LINKSPIDER_TEST") == mark
    ]
    assert psutil.wait_procs(left, timeout=10)[1] == []


def test_what_a_page_loads_or_hands_over_raises_no_false_alarm(serve, crawl):
    shared = {"Access-Control-Allow-Origin": "*"}
    modules = {"/v1/lib.js": 'import "./part.js"', "/v1/part.js": adds("/from-module")}
    routes = {path: Reply(source, type="text/javascript", headers=shared) for path, source in modules.items()}
    cdn = serve(routes | {"/lib": redirect("/v1/lib.js", **shared)}, host="127.0.0.2")
    saves = "Object.assign(document.createElement('a'), {{download: 'file', href: {}}}).click();".format
    scripts = {
        "/download": saves("'/file.zip'") + adds("/beside-download"),
        "/export": saves("URL.createObjectURL(new Blob([]))") + adds("/beside-export"),
        "/mail": "location.href = 'mailto:ann@site.test';" + adds("/beside-mail"),
        "/live": "new EventSource('/events'); new Worker('/no-worker.js')",
    }
    pages = {path: f"{ARTICLE}<script>{source}</script>" for path, source in scripts.items()}
    pages["/module"] = f'{ARTICLE}<script type=module src="{cdn.url}/lib"></script>'
    pages["/undeclared"] = Reply(ARTICLE + links("/é"), type="text/html")
    pages["/cyrillic"] = Reply(f"<meta charset=cp1251>{ARTICLE}{links('/Ж')}".encode("cp1251"), type="text/html")
    site = serve(pages | {"/": links(*pages)} | dict.fromkeys(["/file.zip", "/%C3%A9", "/%D0%96"], "There"))
    verdicts = crawl(site.url, render="always").verdicts(site.url)
    assert {verdicts[path] for path in [*pages, "/file.zip"]} == {"ok"}
    broken = {target for target, verdict in verdicts.items() if verdict.startswith("broken")}
    assert broken == {"/beside-download", "/beside-export", "/beside-mail", "/from-module", "/no-worker.js"}


def test_a_public_page_cannot_have_the_browser_ask_a_private_address(serve, scrapy_crawl):
    inside = serve({"/*": script("")}, host=fake_dns.PRIVATE)
    body = f"""{ARTICLE}<script src="{inside.url}/lib.js"></script><iframe src="{inside.url}/frame"></iframe>
        <script>fetch('{inside.url}/data'); fetch('/away')</script>"""
    site = serve({"/": body, "/away": redirect(inside.url)})
    done = scrapy_crawl("-s", fake_dns.SETTING, start=site.url, render="always")
    assert (inside.log, done.verdicts()[f"{inside.url}/data"]) == ([], "skipped/private")


def kill_browser(crawling):
    for child in psutil.Process(crawling.pid).children():
        for browser in child.children():
            browser.kill()


@pytest.mark.parametrize(
    "disturb",
    [kill_browser, subprocess.Popen.terminate, lambda crawling: os.killpg(crawling.pid, signal.SIGTERM)],
    ids=["browser killed", "stopped", "group stopped"],
)
def test_pages_that_are_cut_off_in_the_browser_are_rendered_again(serve, crawl, tmp_path, disturb):
    asked, disturbed = threading.Event(), threading.Event()

    def data(seen):
        asked.set()
        disturbed.wait()
        return Reply(delay=0.5)

    pages = {
        f"/{n}": f"{ARTICLE}<script>fetch('/data').then(() => {{ {adds(f'/from-{n}')} }})</script>" for n in "abcd"
    }
    site, out = serve(pages | {"/": links(*pages), "/data": data}), tmp_path / "out"
    arguments = command("crawl", site.url, *flags({"render": "always", "out": out}))
    with subprocess.Popen(arguments, env=environment(), stderr=subprocess.PIPE, start_new_session=True) as crawling:
        assert asked.wait(120)
        disturb(crawling)
        disturbed.set()
        assert b"Traceback" not in crawling.communicate()[1]
    done = Outcome(1, "", "", out) if disturb is kill_browser else crawl(site.url, render="always")
    assert (len(done.problems("broken")), done.problems("render")) == (4, [])


def test_without_a_browser_only_rendering_is_refused(serve, crawl, tmp_path):
    site = serve({"/": links("/")})
    bare = {"PATH": str(tmp_path), "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path)}
    refused = crawl(site.url, render="auto", env=bare)
    assert (refused.status, site.log) == (2, [])
    assert "playwright install chromium" in refused.stderr
    assert crawl(site.url, env=bare).status == 0


def test_the_browser_is_not_taken_from_the_folder_that_is_checked(folder, monkeypatch):
    installed = find_browser()
    stranger = folder({"chromium-headless-shell": "", "chromium": ""})
    for program in stranger.iterdir():
        program.chmod(0o755)
    monkeypatch.chdir(stranger)
    monkeypatch.setenv("PATH", os.curdir, prepend=os.pathsep)  # as Windows searches
    assert find_browser() == installed


def test_a_program_that_is_no_browser_is_named(serve, crawl):
    refused = crawl(serve({"/": SHELL}).url, render="auto", browser="false")
    assert refused.status == 2
    assert "would not start" in refused.stderr


def test_playwright_may_run_in_a_thread_of_its_own_as_on_windows(serve, scrapy_crawl):
    source = f"document.cookie += '2'; fetch('/data').then(() => {{ {adds('/made')} nothing() }})"
    site = serve({"/": page(f"{ARTICLE}<script>{source}</script>", headers={"Set-Cookie": "token=1"}), "/data": ""})
    checks_threads = {"PYTHONASYNCIODEBUG": "1"}
    done = scrapy_crawl("-s", "_PLAYWRIGHT_THREADED_LOOP=True", start=site.url, render="always", env=checks_threads)
    assert (done.verdicts(site.url), len(done.problems("script_error"))) == ({"/made": "broken/not_found"}, 1)
    assert [seen.headers["cookie"] for seen in site.log if seen.path == "/data"] == ["token=12"]


@pytest.mark.parametrize(
    ("variable", "path"),
    [
        ("PROGRAMFILES(X86)", "Microsoft/Edge/Application/msedge.exe"),
        ("PROGRAMFILES", "Google/Chrome/Application/chrome.exe"),
        ("LOCALAPPDATA", "Google/Chrome/Application/chrome.exe"),
        ("HOME", "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"),
        ("HOME", "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="the machine's own browsers would be found first")
def test_a_browser_is_found_where_windows_and_macos_install_it(folder, monkeypatch, variable, path):
    root = folder({path: ""})
    (root / path).chmod(0o755)
    for name in ("PATH", "PLAYWRIGHT_BROWSERS_PATH", variable):
        monkeypatch.setenv(name, str(root))
    assert find_browser() == str(root / path)
