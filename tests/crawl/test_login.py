"""Who gets the secrets, and when a login counts as failed or lost."""

import json
import signal
import subprocess
import threading
import time
from base64 import b64encode
from subprocess import PIPE
from urllib.parse import parse_qsl

import pytest
from cli_runner import command, environment, flags
from refusals import assert_refused
from webserver import Reply, links, page, redirect

import linkspider
from linkspider.crawler.login.credential_scope import CredentialScope

SECRET = "s3cr3t-v4lue"
BASIC = "Basic " + b64encode(f"ada:{SECRET}".encode()).decode()
FORM = '<form method="post" action="/login"><input name="user"><input type="password" name="pass"></form>'
LOGIN = {"login_url": "/login", "login_fields": f"user=ada\npass={SECRET}"}
COOKIE = {"headers": f"Cookie: session={SECRET}"}


class Members:
    """A site with a form login. `shut` is how it treats a stranger."""

    def __init__(self, shut=lambda seen: redirect(f"/login?next={seen.path}", 302), visits=10**6):
        self.shut = shut
        self.visits = visits  # until the session ends

    def knows(self, seen):
        return f"session={SECRET}" in seen.headers.get("cookie", "") and self.visits > 0

    def private(self, *parts, **reply):
        def answer(seen):
            if not self.knows(seen):
                return self.shut(seen)
            self.visits -= 1
            return page(*parts, **{"title": f"Private {seen.path}", **reply})

        return answer

    def login(self, seen):
        if dict(parse_qsl(seen.body.decode())).get("pass") == SECRET:
            return redirect(f"/?ticket={SECRET}", 303, **{"Set-Cookie": f"session={SECRET}; Path=/"})
        return page(FORM, title="Log in")

    def chain(self, length, **reply):
        """Each page links to the next one."""
        routes = {f"/in/{n}": self.private(links(f"/in/{n + 1}"), f"{'more ' * n}", **reply) for n in range(length)}
        return routes | {f"/in/{length}": self.private("The end"), "/login*": self.login, "/?*": "Welcome"}


def with_basic_auth(*parts):
    return lambda seen: page(*parts) if seen.headers.get("authorization") == BASIC else Reply(status=401)


def leaks(server):
    return [seen.path for seen in server.log if SECRET in str(seen) or BASIC in str(seen)]


def test_secrets_reach_the_site_and_nothing_else(serve, scrapy_crawl, tmp_path):
    other_port = serve({"/*": "Another service"})
    other_host = serve({"/*": "Another site"}, host="127.0.0.2")
    members = Members()
    away = links(f"{other_port.url}/a", f"{other_host.url}/a", "/to-port", "/to-host", "/logout", "/in/0")
    site = serve(
        members.chain(1)
        | {"/": members.private(away, '<form method="post" action="/delete"><button>Delete</button></form>')}
        | {"/to-port": redirect(f"{other_port.url}/b"), "/to-host": redirect(f"{other_host.url}/b")}
    )
    (cookies := tmp_path / "cookies.txt").write_text(
        f"127.0.0.1\tFALSE\t/\tFALSE\t0\tours\t{SECRET}\n127.0.0.2\tFALSE\t/\tFALSE\t0\ttheirs\t{SECRET}\n"
    )
    (key := tmp_path / "key").write_text(SECRET + "\n")
    outcome = scrapy_crawl(
        *("-L", "DEBUG", "-O", tmp_path / "out" / "items.jsonl"),
        start=site.url,
        auth="ada:env:PASSWORD",
        headers=f"X-Api-Key: file:{key}",
        cookies=cookies,
        reports="all",
        env={"PASSWORD": SECRET},
        **LOGIN,
    )
    assert outcome.status == 0, outcome.stderr
    assert outcome.verdicts(site.url)["/logout"] == "skipped/excluded"
    assert "/logout" not in site.paths
    assert [seen.path for seen in site.log if seen.method != "GET"] == ["/login"]
    for seen in site.log:
        assert (seen.headers["authorization"], seen.headers["x-api-key"]) == (BASIC, SECRET)
    robots = next(seen for seen in site.log if seen.path == "/robots.txt")
    assert sorted(robots.headers["cookie"].split("; ")) == [f"ours={SECRET}", f"session={SECRET}"]
    for other in (other_port, other_host):
        assert sorted(other.paths) == ["/a", "/b"]
        assert leaks(other) == []
    assert "Crawled (303) <POST" in outcome.stderr
    written = [path.read_bytes() for path in outcome.out.rglob("*") if path.is_file()]
    for content in (*written, outcome.stdout.encode(), outcome.stderr.encode()):
        assert SECRET.encode() not in content
        assert BASIC[6:].encode() not in content


def test_cookies_for_a_domain_stay_with_the_site(serve, crawl, tmp_path):
    site = serve({"/a": "The blog"})
    site.routes["/"] = Members().private(links(f"http://blog.shop.localhost:{site.port}/a"))
    exported = [{"domain": ".shop.localhost", "hostOnly": False, "name": "session", "value": SECRET}]
    (cookies := tmp_path / "cookies.json").write_text(json.dumps(exported))
    assert crawl(f"http://www.shop.localhost:{site.port}/", cookies=cookies).status == 0
    assert "/a" in site.paths
    assert "/a" not in leaks(site)


def test_start_that_moves_to_www(serve, crawl):
    inside = with_basic_auth(links("/a"))
    site = serve({"/a": with_basic_auth("A")})
    home = f"http://www.shop.localhost:{site.port}"
    site.routes["/"] = lambda seen: inside(seen) if seen.headers["host"].startswith("www.") else redirect(home)
    assert crawl(f"http://ada:{SECRET}@shop.localhost:{site.port}/").verdicts(home) == {"/a": "ok"}


def test_start_that_moves_to_another_port(serve, crawl):
    other = serve({"/": "Another service"})
    outcome = crawl(serve({"/": redirect(other.url)}).url, auth=f"ada:{SECRET}")
    assert_refused(outcome, f"leads to {other.url}/, which gets no credentials")
    assert other.log == []


@pytest.mark.parametrize(
    ("start", "location", "trusted"),
    [
        ("http://example.com/", "https://example.com/", True),
        ("http://example.com/", "https://www.example.com/en/", True),
        ("https://www.example.com/", "https://example.com/", True),
        ("http://localhost:8080/", "https://localhost:8443/", True),
        ("https://example.com/", "http://example.com/", False),
        ("https://example.com/", "https://example.com:8443/", False),
        ("https://example.com/", "https://docs.example.com/", False),
        ("https://example.com/", "https://example.com.example.org/", False),
        ("https://example.com/", "mailto:ada@example.com", False),
    ],
)
def test_where_a_start_can_take_the_secrets(start, location, trusted):
    origins = CredentialScope([start])
    origins.note_redirect(start + "some-page", location)
    assert location not in origins
    origins.note_redirect(start, location)
    assert (location in origins) == trusted


def test_wrong_basic_auth(serve, crawl):
    site = serve({"/": with_basic_auth("Home")})
    assert_refused(crawl(site.url, auth="ada:guess"), f"the login was refused, or has expired: {site.url}/ answers 401")
    assert site.paths == ["/"]


@pytest.mark.parametrize(
    ("expires", "host", "words"),
    [(1_600_000_000, "127.0.0.1", "expired on 2020-09-13"), (0, "example.com", "none of the 1 is for 127.0.0.1")],
)
def test_useless_cookies_are_refused_before_any_request(serve, crawl, tmp_path, expires, host, words):
    site = serve({"/": "Home"})
    (cookies := tmp_path / "cookies.txt").write_text(f"{host}\tFALSE\t/\tFALSE\t{expires}\tsession\t{SECRET}\n")
    assert_refused(crawl(site.url, cookies=cookies), words)
    assert site.log == []


def test_form_is_sent_as_a_browser_sends_it(serve, crawl):
    members = Members()
    forms = """<base href="/deep/"><form action="/search"><input name="user"></form>
        <form method="post" action="/join"><input name="user"><input type="password" name="pass">
          <input type="password" name="again"></form>
        <form method="POST" action="../login" id="f"><input type="hidden" name="csrf" value="a&amp;b">
          <input name="user" value="someone"><input type="PASSWORD" name="pass"><input name="off" disabled>
          <input type="checkbox" name="stay" checked><input type="checkbox" name="news">
          <select name="realm"><option>one<option selected value="2">two</select>
          <button name="do" value="enter">Log in</button><button name="do" value="cancel">Cancel</button></form>
        <input type="hidden" name="outside" value="é" form="f">"""
    site = serve(members.chain(0) | {"/": members.private("Home"), "/form": forms})
    assert crawl(site.url, **LOGIN | {"login_url": "/form"}).status == 0
    (sent,) = [seen for seen in site.log if seen.method == "POST"]
    preset = [("csrf", "a&b"), ("stay", "on"), ("realm", "2"), ("do", "enter"), ("outside", "é")]
    assert parse_qsl(sent.body.decode(), keep_blank_values=True) == [*preset, ("user", "ada"), ("pass", SECRET)]
    assert (sent.headers["origin"], sent.headers["referer"]) == (site.url, f"{site.url}/form")


@pytest.mark.parametrize(
    ("login_page", "words"),
    [
        (lambda other: FORM.replace("/login", other), "which gets no password"),
        (lambda other: redirect(other, 302), "which gets no password"),
        (lambda other: lambda seen: redirect(other, 307) if seen.body else FORM, "the login was refused"),
        (lambda other: FORM.replace('method="post"', ""), "a script sends the form"),
        (lambda other: "Nothing here", "there is no login form"),
        (lambda other: lambda seen: Reply(status=403) if seen.body else FORM, "/login answers 403"),
    ],
)
def test_login_pages_that_cannot_be_used(serve, crawl, login_page, words):
    other = serve({"/*": FORM})
    site = serve({"/": Reply(status=401), "/login": login_page(other.url + "/login")})
    assert_refused(crawl(site.url, **LOGIN), words)
    assert other.log == []


SHUT = {
    "redirect": lambda seen: redirect("/login", 302),
    "in place": lambda seen: page(FORM, title="Anmelden"),
    "401": lambda seen: Reply(status=401),
    "403": lambda seen: Reply(status=403),
}


@pytest.mark.parametrize("shut", SHUT)
@pytest.mark.parametrize("home", ["public", "private"])
def test_lost_login(serve, crawl, shut, home):
    members = Members(SHUT[shut], visits=5)
    way_in = links("/login", "/in/0")
    site = serve(members.chain(8) | {"/": way_in if home == "public" else members.private(way_in)})
    outcome = crawl(site.url, **COOKIE)
    assert_refused(outcome, "the login was lost during the crawl")
    assert outcome.summary["inconclusive"] and not (outcome.out / "report.html").exists()


def test_lost_login_that_only_hides_links(serve, crawl):
    members = Members(lambda seen: page("Welcome, stranger"), visits=4)
    site = serve(members.chain(8) | {"/": members.private(links("/logout", "/in/0"))})
    assert_refused(crawl(site.url, **COOKIE), "the login was lost", "is shown as to an anonymous visitor")


def test_long_crawl_stops_soon_after_the_loss_and_resumes_without_login_pages(serve, crawl):
    def shut(seen):
        time.sleep(0.1)
        return page("Please sign in with your phone", title="Stranger")

    members, names = Members(shut, visits=30), [f"/p/{n}" for n in range(2000)]
    site = serve(members.chain(0) | {"/": members.private(links("/logout", *names)), "/p/*": members.private("A")})
    assert_refused(crawl(site.url, concurrency=2, **COOKIE), "the login was lost")
    assert len(site.log) < len(names)
    members.visits = 10**6
    pages = crawl(site.url, reports="csv", **COOKIE).pages(site.url)
    assert [pages[name]["title"] for name in names] == [f"Private {name}" for name in names]


@pytest.mark.parametrize("shut", ["redirect", "401"])
def test_expired_login_behind_a_public_start(serve, crawl, shut):
    site = serve(Members(SHUT[shut], visits=0).chain(1) | {"/": links("/about", "/in/0"), "/about": "About"})
    assert_refused(crawl(site.url, **COOKIE), f"the login does not work, or has expired: {site.url}/in/0 asks for one")


def test_site_made_of_login_pages(serve, crawl):
    site = serve({"/*": page(FORM, links("/help"), title="Anmelden")})
    assert_refused(crawl(site.url, **COOKIE), "the login does not work")


@pytest.mark.parametrize("home", ["public", "private"])
def test_no_alarm_while_the_login_holds(serve, crawl, home):
    members = Members()
    way_in = FORM + links("/login", "/password", "/staff", "/api", "/in/0")
    site = serve(
        members.chain(2)
        | {"/": way_in if home == "public" else members.private(way_in), "/password": members.private(FORM)}
        | {"/staff": members.shut, "/api": Reply(status=401)}  # beyond this user's rights
    )
    outcome = crawl(site.url, **LOGIN)
    assert outcome.status == 0, outcome.stderr
    assert outcome.verdicts(site.url)["/in/2"] == "ok"


@pytest.mark.parametrize(
    ("options", "account"), [({"headers": "Accept-Language: de"}, SHUT["redirect"]), (COOKIE, page(FORM))]
)
def test_no_alarm_on_a_public_site(serve, crawl, options, account):
    site = serve({"/": links("/account", "/login"), "/account": account, "/login": page(FORM, title="Log in")})
    assert crawl(site.url, **options).status == 0


def test_browser_gets_the_saved_state(serve, crawl, tmp_path):
    app = """<script>
        fetch("/api", {headers: {"X-Token": localStorage.token}})
          .then(reply => reply.ok ? reply.text() : location.assign("/login"))
          .then(html => document.body.innerHTML = html)
        </script>"""

    def api(seen):
        return links("/a") if seen.headers["x-token"] == SECRET and Members().knows(seen) else Reply(status=401)

    site = serve({"/": app, "/api": api, "/a": "A", "/login": page(FORM, title="Log in")})

    def crawl_with(token):
        cookies = [{"name": "session", "value": SECRET, "domain": "127.0.0.1", "httpOnly": True}]
        origins = [{"origin": site.url, "localStorage": [{"name": "token", "value": token}]}]
        (state := tmp_path / "state.json").write_text(json.dumps({"cookies": cookies, "origins": origins}))
        return crawl(site.url, cookies=state, render="auto", timeout=100)

    assert crawl_with(SECRET).verdicts(site.url)["/a"] == "ok"
    assert_refused(crawl_with("stale"), "the login does not work, or has expired")


def interrupt(start, options, asked, folder):
    arguments = command("crawl", start, *flags(options | {"timeout": 200}))
    with subprocess.Popen(arguments, cwd=folder, env=environment(), stdout=PIPE, stderr=PIPE, text=True) as process:
        assert asked.wait(100)
        process.send_signal(signal.SIGINT)
        stdout, stderr = process.communicate(timeout=90)
    assert "STOPPED" in stdout, stderr
    assert "Traceback" not in stderr


def test_interruption_while_the_login_is_under_way(serve, tmp_path):
    asked, over = threading.Event(), threading.Event()
    site = serve({"/": "Home", "/login": lambda seen: asked.set() or (over.wait(100) and FORM)})
    interrupt(site.url, LOGIN, asked, tmp_path)
    over.set()


def test_interruption_while_a_neighbour_is_slow(serve, tmp_path):
    asked, over = threading.Event(), threading.Event()
    neighbour = serve({"/": lambda seen: asked.set() or (over.wait(100) and "Late")})
    site = serve({"/": Members().private(links(neighbour.url))})
    interrupt(site.url, COOKIE, asked, tmp_path)
    over.set()


def test_library_raises(serve, tmp_path):
    site = serve({"/": with_basic_auth("Home")})
    with pytest.raises(linkspider.LinkspiderError, match="the login was refused"):
        linkspider.crawl(site.url, auth="ada:guess", out=tmp_path)
    assert linkspider.crawl(site.url, headers={"Authorization": BASIC}, out=tmp_path).ok


@pytest.mark.parametrize(
    ("start", "other", "shares"),
    [
        ("shop.example.co.uk", "blog.example.co.uk", True),
        ("shop.example.co.uk", "other.co.uk", False),
        ("www.gov.uk", "tax.gov.uk", True),
        ("a.site.test", "b.site.test", True),
        ("127.0.0.1", "127.0.0.1:81", True),
        ("example.com", "example.org", False),
    ],
)
def test_cookie_domains_follow_the_public_suffix_list(start, other, shares):
    assert CredentialScope([f"http://{start}/"]).shares_cookie_domain(f"http://{other}/") == shares


def takes_auth_at_login():
    """Each page is public, and shows more to someone with the cookie that /login sets."""

    def home(seen):
        return page(links("/news", *(["/mine", "/logout"] if Members().knows(seen) else ["/login?next=/"])))

    def login(seen):
        if seen.headers.get("authorization") != BASIC:
            return Reply(status=401, headers={"WWW-Authenticate": 'Basic realm="members"'})
        return redirect("/", 302, **{"Set-Cookie": f"session={SECRET}; Path=/"})

    return {"/": home, "/login*": login, "/news": "News", "/mine": links("/gone")}


def test_auth_that_is_taken_only_at_login_holds_in_every_run(serve, crawl):
    site = serve(takes_auth_at_login())
    for _ in range(2):
        assert crawl(site.url, auth=f"ada:{SECRET}").verdicts(site.url)["/gone"] == "broken/not_found"
    refused = crawl(site.url, auth="ada:wrong")
    assert (refused.status, "the login was refused" in refused.stderr) == (2, True)


def test_a_login_link_that_leads_back_is_not_learnt_as_an_action(serve, crawl):
    site = serve(takes_auth_at_login() | {"/": links("/news"), "/news": links("/login")})
    for _ in range(2):
        assert crawl(site.url, auth=f"ada:{SECRET}").verdicts(site.url)["/login"] == "redirect/temporary"


def test_a_public_page_that_has_lost_its_logout_link_shows_a_lost_login(serve, crawl):
    site = serve(takes_auth_at_login() | {"/login*": "Members only"})
    assert crawl(site.url, **COOKIE).status == 1
    expired = {"headers": "Cookie: session=expired"}
    lost = crawl(site.url, **expired)
    assert (lost.status, "no longer has its logout link" in lost.stderr) == (2, True)
    assert crawl(site.url, **expired, fresh=True).status == 0
