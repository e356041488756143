import json
import os

import pytest
from webserver import links, page

import linkspider
from linkspider import OptionError, PluginError, StartError

OK, GONE = "ok", "broken/not_found"


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda start, **options: linkspider.crawl(start, **{"out": "out", "reports": "none"} | options)


def verdicts(result):
    found = {result.site.display_url(link.target): link.verdict for link in result.site.links()}
    return {target: f"{verdict.name}/{verdict.reason}".rstrip("/") for target, verdict in found.items()}


def orphans(result):
    return {result.site.display_url(each.url): each.reason for each in result.findings if each.check == "orphan"}


def test_files_are_served_as_by_a_web_server(folder, check):
    expected = {"/docs/": OK, "/docs": "redirect/permanent", "/Docs/": GONE, "/docs/A.html": GONE, "/empty/": GONE}
    expected |= {"/docs/a.html?v=2#here": OK, "/docs/a.html#no": "broken/missing_fragment", "/docs/a": GONE}
    expected |= {"/docs/a.html/": GONE, "/docs//a.html": OK, "/caf%C3%A9%201.html": OK, "/.well-known/x.txt": OK}
    files = {"docs/index.htm": "", "docs/a.html": "<p id=here>", "empty/x.txt": "", "café 1.html": ""}
    assert verdicts(check(folder({"index.html": links(*expected), ".well-known/x.txt": "", **files}))) == expected


def test_clean_urls(folder, check):
    expected = {"/about": OK, "/about#team": OK, "/blog": OK, "/blog/post": OK, "/v1.2": OK, "/about/": GONE}
    files = {"about.html": "<p id=team>", "blog.html": "", "blog/post.html": "", "v1.2.html": ""}
    result = check(folder({"index.html": links(*expected), **files}), clean_urls=True)
    assert (verdicts(result), orphans(result)) == (expected, {})


@pytest.mark.parametrize("path", ["/project", "/my project/", "/プロジェクト/"])
def test_base_url_with_a_path(serve, folder, check, path):
    live = serve({"/blog/": page()})
    home = live.url + path.rstrip("/")
    result = check(
        folder({"index.html": links(f"{home}/a.html", home, "/blog/"), "a.html": ""}), base_url=live.url + path
    )
    assert list(verdicts(result).values()) == [OK, "redirect/permanent", OK]
    assert orphans(result) == {}
    assert "/blog/" in live.paths and not any("a.html" in seen for seen in live.paths)


def test_base_url_can_be_a_path_alone(folder, check):
    result = check(folder({"index.html": links("/project/a.html", "/a.html"), "a.html": ""}), base_url="/project")
    assert verdicts(result) == {"/project/a.html": OK, "/a.html": GONE}


def test_nothing_outside_the_folder_is_read(folder, check, tmp_path):
    folder({"secret.html": links("leak")}, name="site-private")
    hrefs = ["out.html", "away/secret.html", "..%2Fsite-private/secret.html", "dangling.html"]
    root = folder({"index.html": links(*hrefs, "alias.html"), "v2/a.html": "a"})
    symlinks = {"out.html": "../site-private/secret.html", "away": "../site-private", "dangling.html": "nowhere"}
    for name, target in (symlinks | {"alias.html": "v2/a.html", "v2/up": ".."}).items():
        (root / name).symlink_to(target)
    os.mkfifo(root / "pipe.html")
    (tmp_path / "current").symlink_to(root)
    assert verdicts(check("current")) == {f"/{href}": GONE for href in hrefs} | {"/alias.html": OK}


def test_a_file_that_is_reached_through_a_symbolic_link_is_no_orphan(folder, check):
    root = folder({"index.html": links("latest/a.html", "v1/b.html"), "v2/a.html": "a", "v1/b.html": "b"})
    (root / "latest").symlink_to("v2")
    (root / "old").symlink_to("v1")
    assert orphans(check(root)) == {}


def test_single_files(folder, check):
    root = folder({"a.html": links("b.html"), "b.html": links("gone.html"), "c.html": links("unseen.html")})
    result = check(root / "a.html")
    assert (verdicts(result), orphans(result)) == ({"/b.html": OK, "/gone.html": GONE}, {})
    assert list(verdicts(check([root / "a.html", (root / "c.html").as_uri()], depth=0))) == ["/b.html", "/unseen.html"]


def test_without_an_index_file_every_page_is_a_start(folder, check):
    result = check(folder({"a.html": links("gone.html"), "sub/b.html": links("../a.html"), "x.png": ""}))
    assert (verdicts(result), orphans(result)) == ({"/gone.html": GONE, "/a.html": OK}, {"/x.png": "asset"})
    with pytest.raises(StartError, match="no HTML file"):
        check(folder({"notes.txt": ""}, name="bare"))


def test_a_folder_named_like_a_host_is_a_folder_if_typed_as_a_path(serve, folder, check):
    host = serve({"/": links("live")}).url.removeprefix("http://")
    root = folder({"index.html": links("gone")}, name=host)
    for start in (f"./{host}", f"{host}/", root.relative_to(root.parent)):
        assert verdicts(check(start)) == {"/gone": GONE}
    assert verdicts(check(host)) == {"/live": GONE}


def test_orphans_are_read_and_stay_orphans(folder, check):
    files = {"index.html": "home", "lost.html": links("also.html", "gone.html"), "also.html": links("/"), "x.png": ""}
    root = folder(files | {".git/config": ""})
    result = check(root)
    assert orphans(result) == {"/also.html": "page", "/lost.html": "page", "/x.png": "asset"}
    assert verdicts(result)["/gone.html"] == GONE


@pytest.mark.parametrize("limit", [{"depth": 1}, {"max_children": 1}, {"max_urls": 2}])
def test_a_crawl_that_was_cut_short_claims_no_orphan(folder, check, limit):
    files = {
        "index.html": links("a.html", "b.html"),
        "a.html": "",
        "b.html": links("c.html"),
        "c.html": links("d.html"),
    }
    assert orphans(check(folder(files | {"d.html": ""}), **limit)) == {}


def test_a_stopped_crawl_claims_no_orphan(serve, folder, scrapy_crawl):
    live = serve({"/*": lambda seen: links(f"/{len(seen.path) + int(seen.path[1:] or 0)}")})
    done = scrapy_crawl("-s", "CLOSESPIDER_PAGECOUNT=3", start=live.url, folders=f"{folder({'a.html': ''})}={live.url}")
    assert (done.summary["complete"], done.problems("orphan")) == (False, [])


def test_reports_within_the_folder_are_no_part_of_the_site(folder, check, monkeypatch):
    monkeypatch.chdir(folder({"index.html": "home", "reports/2024.html": "a page of the site"}))
    for out in ("earlier", None, None):
        assert orphans(check(".", out=out, reports="csv")) == {"/reports/2024.html": "page"}
    with pytest.raises(OptionError, match="is the folder to check"):
        check(".", out=".")


def test_folders_mapped_to_a_live_site(serve, folder, check):
    routes = {"/": links("a.php", "/static/used.png"), "/a.php": "a", "/lost.php": links("gone"), "/static/*": "image"}
    live = serve(routes)
    folder({"index.php": "<?php", "a.php": "<?php", "lost.php": "<?php"}, name="year=2024")
    folder({"used.png": "", "spare.png": ""}, name="images")
    result = check(live.url, folders={"year=2024": live.url, "images": f"{live.url}/static"})
    assert orphans(result) == {"/lost.php": "page", "/static/spare.png": "asset"}
    assert verdicts(result)["/gone"] == GONE


def test_a_mapping_function(serve, folder, check, tmp_path):
    live = serve({"/": links("/view?p=a", "/b"), "/view?p=a": "a", "/view?p=c": links("/gone"), "/b": "b", "/d/": "d"})
    folder({"a.md": "", "b.md": "", "c.md": "", "d.md": "", "draft.md": ""})
    paths = {"a": "/view?p=a", "b": "/b", "c": "/view?p=c", "d": "/d/"}
    mapping = {name: live.url + path for name, path in paths.items()}
    (tmp_path / "mapping.py").write_text(f"def url(path):\n    return {mapping}.get(path.stem)")
    for file_url in (lambda path: mapping.get(path.stem), "mapping.py:url"):
        result = check(live.url, folders="site", file_url=file_url)
        assert orphans(result) == {"/view?p=c": "page", "/d/": "page"}
        assert verdicts(result)["/gone"] == GONE


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"folders": "missing=http://127.0.0.1/"}, OptionError, "there is no folder missing"),
        ({"folders": "site"}, OptionError, "expected site=URL"),
        ({"file_url": str}, OptionError, "file_url needs folders"),
        ({"folders": "site", "file_url": lambda path: 1 / 0}, PluginError, "file_url failed on site/a.html"),
        ({"folders": "site", "file_url": str}, PluginError, "not an http or https URL"),
        ({"base_url": "/docs"}, OptionError, "give the whole public URL"),
        ({"root": "site"}, OptionError, "root is for local files"),
    ],
)
def test_a_bad_mapping_is_refused_before_any_request(serve, folder, check, options, error, message):
    live = serve({})
    folder({"a.html": ""})
    with pytest.raises(error, match=message):
        check(live.url, **options)
    assert live.paths == []


def test_offsite_skip_sends_nothing_to_the_public_host(serve, folder, crawl):
    public = serve({"/blog/": "There"})
    root = folder({"index.html": '<a href="/blog/">beside</a> <a href="/docs">here</a> <a href="gone">gone</a>'})
    done = crawl(root, base_url=f"{public.url}/docs/", offsite="skip")
    expected = {"/blog/": "skipped/offsite", "/docs": "redirect/permanent", "/docs/gone": "broken/not_found"}
    assert (done.verdicts(public.url), public.log) == (expected, [])


def test_files_are_checked_within_their_root(folder, check):
    files = {"index.html": links("unread.html"), "guide/a.html": links("../index.html", "/gone", "b.html")}
    root = folder(files | {"guide/b.html": links("/x.png"), "guide/c.html": links("lost"), "x.png": ""})
    own = {"/index.html": OK, "/gone": GONE, "/guide/b.html": OK}
    assert verdicts(check(root / "guide/a.html", root=root, depth=0)) == own
    assert verdicts(check(root / "guide/a.html")) == own | {"/x.png": OK}


def test_a_sub_folder_is_read_whole_and_has_no_orphans(serve, folder, check):
    public = serve({})
    files = {"index.html": links("guide/c.html"), "guide/index.html": links("../"), "guide/c.html": links("lost")}
    result = check(folder(files) / "guide", base_url=f"{public.url}/proj/")
    assert (verdicts(result), orphans(result), public.log) == ({"/proj/": OK, "/proj/guide/lost": GONE}, {}, [])


def test_a_build_needs_no_options(serve, folder, crawl):
    public = serve({})
    home, hrefs = f"{public.url}/proj/", links("/proj/guide", "/proj/about", f"{public.url}/proj/gone")
    pages = {"index.html": "", "guide/index.html": "guide", "about.html": "about", "lost/index.html": "lost"}
    files = {
        file: f'<link rel=canonical href="{home}{path}"><title>{file}</title>{hrefs}' for file, path in pages.items()
    }
    listed = "".join(f"<url><loc>{home}{path}</loc></url>" for path in pages.values())
    done = crawl(folder(files | {"sitemap.xml": f"<urlset>{listed}</urlset>"}))
    found = [(row["check"], row["url"]) for row in done.rows("problems")]
    assert (found, public.log) == ([("broken", home + "gone"), ("orphan", home + "lost")], [])
    assert f"Assumed:  published at {home} (from its canonical links); /page serves page.html" in done.stdout


def test_a_hosts_rules(folder, check):
    files = {"index.html": links("/old", "/app/a#top", "/app/a#no"), "new.html": "new", "app.html": "<p id=top>App"}
    result = check(folder(files | {"_redirects": "/old /new\n/app/* /app.html 200\n/unused /gone"}))
    expected = {"/old": "redirect/permanent", "/app/a#top": OK, "/app/a#no": "broken/missing_fragment"}
    assert (verdicts(result), orphans(result)) == (expected, {})
    [fault] = [finding for finding in result.findings if finding.check == "redirect_rule"]
    assert fault.detail.endswith("_redirects:3: it leads to /gone, which is not found")


def test_a_build_for_cloudflare_with_a_function(folder, crawl):
    pages = [f"page{letter}.html" for letter in "abcdefghij"]
    files = {name: f"<title>{name}</title>{name}" for name in [*pages, "404.html"]}
    files |= {"index.html": links(*pages, "/api/a", "/api/b#top", "/gone"), "lost.html": links("/dead")}
    middleware = {"functions/api/_middleware.js": "export const onRequest = run"}
    folder({f"site/{name}": text for name, text in files.items()} | middleware, name="repo")
    done = crawl("repo/site")
    assert "served by Cloudflare (from repo/functions)" in done.stdout.replace(os.sep, "/")
    assert done.verdicts("http://folder.invalid")["/api/b#top"] == "unverified/needs_host"
    rows = [row for row in done.rows("problems") if row["severity"] != "note" and row["check"] != "missing_title"]
    assert sorted(row["check"] for row in rows) == ["broken", "broken", "orphan", "redirect", "unverified"]
    assert [row["url"] for row in done.problems("orphan")] == ["http://folder.invalid/lost.html"]
    assert "functions may serve it" in done.problems("unverified")[0]["detail"]


def test_reports_point_at_a_faulty_rules_line(folder, crawl):
    folder({"index.html": "home", "_redirects": "# Moves\n/unused /gone"})
    done = crawl("site", reports="csv,sarif,github")
    [fix] = [row for row in done.rows("fixes") if row["check"] == "redirect_rule"]
    assert (fix["file"], fix["line"], fix["column"]) == (os.path.join("site", "_redirects"), "2", "")
    assert "::error file=site/_redirects,line=2,title=" in done.stdout
    [sarif] = done.out.glob("*.sarif")
    regions = [
        result["locations"][0]["physicalLocation"] for result in json.loads(sarif.read_text())["runs"][0]["results"]
    ]
    assert {"artifactLocation": {"uri": "site/_redirects"}, "region": {"startLine": 2}} in regions


@pytest.mark.parametrize(
    ("fallback", "verdict"),
    [("<div id=root></div><script src=/app.js></script>", OK), ("<h1>Page not found</h1>", "broken/soft_404")],
)
def test_a_fallback_serves_an_apps_routes_and_hides_no_missing_file(folder, check, fallback, verdict):
    files = {"index.html": links("/route") + "<img src=/gone.png>", "shell.html": f"<!doctype html>{fallback}"}
    found = verdicts(check(folder(files | {"app.js": "", "_redirects": "/* /shell.html 200"})))
    assert (found["/route"], found["/gone.png"]) == (verdict, "broken/wrong_type")


def test_a_start_is_read_though_a_rule_sends_it_where_only_the_host_can_tell(folder, check):
    rules = json.dumps({"redirects": [{"source": "/", "destination": "/preview/"}]})
    files = {"vercel.json": rules, "middleware.js": "export default function () {}", "docs/index.html": links("a.html")}
    result = check(folder(files | {"docs/a.html": "A"}) / "docs")
    assert verdicts(result) == {"/a.html": OK}


def test_no_rule_takes_the_crawl_to_another_site(serve, folder, check):
    other = serve({"/*": links("more")})
    root = folder({"index.html": links("a"), "_redirects": f"/* {other.url}/:splat 301!"})
    assert (verdicts(check(root, offsite="skip")), other.log) == ({"/a": "skipped/offsite"}, [])


def test_what_scripts_load_is_no_orphan(folder, check):
    loaded = ["js/12.ab.js", "js/lunr/de.js", "search/search_index.json", "searchindex.js", "pagefind/en.pf_meta"]
    files = dict.fromkeys([*loaded, "js/main.483a1339.js", "js/photo.png", "old.js", "tags/index.html"], "x")
    result = check(folder(files | {"index.html": "Bread. " * 99 + "<script src=js/main.483a1339.js></script>"}))
    found = {result.site.display_url(each.url): each.severity for each in result.findings if each.check == "orphan"}
    assert found == {"/js/photo.png": "note", "/old.js": "note", "/tags/index.html": "note"}


def test_many_links_without_their_last_slash_are_one_finding(folder, check):
    names = [f"page{letter}" for letter in "abcdefghij"]
    result = check(folder({"index.html": links(*names)} | {f"{name}/index.html": name for name in names}))
    assert [len(finding.members) for finding in result.findings if finding.check == "redirect"] == [10]


@pytest.mark.parametrize(("start", "public_path"), [("/", "/"), ("/proj/", "/proj/"), ("/pr-7/", "/proj/")])
def test_links_to_the_public_site_are_checked_on_a_preview_server(serve, check, start, public_path):
    public = serve({"/*": "the old site has it"})
    home = public.url + public_path
    hrefs = links(home + "new#top", home + "new#no", home + "removed", home[:-1])
    preview = serve({start: hrefs, start + "new": "<p id=top>New", start[:-1] or "/": hrefs})
    result = check(preview.url + start, base_url=home)
    expected = {start + "new#top": OK, start + "new#no": "broken/missing_fragment", start + "removed": GONE}
    assert (verdicts(result), public.log) == (expected | {start[:-1] or "/": OK}, [])
    assert linkspider.load(result.out).site.page(home + "new").url == f"{preview.url}{start}new"
