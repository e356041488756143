"""Examples for each predicate of linkspider/heuristics. One that begins with a slash is a path on a site."""

import pytest

from linkspider.heuristics import (
    actions,
    editors,
    files,
    generators,
    hosts,
    images,
    lists,
    logins,
    markup,
    media,
    pages,
    parameters,
    wording,
)

# For each predicate: what it accepts, and what it rejects.
EXAMPLES = {
    actions.acts_for_anyone: (["/?_wpnonce=1a2b", "/shop/?add-to-cart=7"], ["/auth?client_id=a&nonce=b", "/address"]),
    actions.acts_when_logged_in: (["/posts/7/delete", "/?action=purge"], ["/docs/delete.html", "/?action=view"]),
    actions.is_manual_page: (["/docs/7/delete.html"], ["/docs/7/delete", "/posts/delete.html"]),
    actions.is_object_form: (["/admin/auth/user/7/change/"], ["/admin/auth/user/7/delete/"]),
    editors.is_edit_text: (["Edit this page", "Edit on GitHub", "Suggest an edit"], ["Edit", "How to edit this page"]),
    files.is_binary: (["/logo.PNG", "/talk.mov", "/font.ttf", "/form.docx"], ["/data.csv", "/app.js", "/README.md"]),
    files.is_download: (["/minutes.pdf", "/table.csv", "/photo.webp"], ["/theme.css", "/favicon.ico", "/2024-05/"]),
    files.is_static_file: (["/delete.png", "/remove.mjs", "/manual.pdf"], ["/delete.php", "/export.csv", "/add.json"]),
    files.is_icon: (["/favicon.ico", "/img/apple-touch-icon-180.png", "/mstile-70.png"], ["/favicons/a.png"]),
    files.is_well_known: (
        ["/robots.txt", "/.well-known/a/b", "/sitemap-0.xml.gz", "/app.js.map", "/objects.inv", "/CNAME", "/200.html"],
        ["/notes.txt", "/sitemap.html", "/old-robots.txt", "/README.html"],
    ),
    files.is_script_data: (
        ["/pagefind/a.pf_meta", "/searchindex.js", "/search/search_index.json", "/blog/_payload.json"],
        ["/app.js", "/search.png"],
    ),
    files.is_bundle: (["/main.3f9a1c7e.js", "/index-BxK2_9aQ.mjs"], ["/jquery.min.js", "/site-navigation.js"]),
    markup.names_code: (["v:map", "os.path", ".of", "get(int)", "map/2"], ["set-up", "1.2-intro", "v1.2", "faq_1"]),
    markup.is_line_anchor: (["L1", "L3-L9", "l00042", "n7", "line-12"], ["fn1", "L", "lines"]),
    media.is_dead_badge: (["404: badge not found", "david: no longer available"], ["build: failing", "Not found"]),
    media.oembed_url: (["https://youtu.be/aaaaaaaaaaa?t=1"], ["https://youtube.com.test/watch?v=aaaaaaaaaaa"]),
    wording.is_error_heading: (["404", "Shop | Seite nicht gefunden"], ["Command not found", "Studio 404", "Page 2"]),
    wording.says_denied: (["Error: permission denied", "Sorry, members only"], ["Invalid ticket", "Design index"]),
    wording.says_trouble: (["Unknown ticket", "Fehler"], ["Terrors of the deep"]),
    wording.asks_if_human: (["Verify you are human", "I'm not a robot"], ["Robots are not human"]),
    wording.is_default_page: (["Welcome to nginx!", "IIS Windows Server"], ["Installing IIS Windows Server"]),
    hosts.is_example: (["https://example.com/", "http://api.example.org:81/"], ["https://myexample.com/"]),
    hosts.is_private: (["http://wiki/", "http://nas.local./", "http://10.0.0.1/"], ["https://local.dev/"]),
    hosts.is_parking_service: (["https://sedo.com/a", "https://www.dan.com/"], ["https://jordan.com/"]),
    hosts.is_persistent: (["https://dx.doi.org/10.1/a", "https://w3id.org/a"], ["https://nodoi.org/"]),
    hosts.is_shortener: (["https://bit.ly/a", "https://go.acme.com/a"], ["https://habit.ly/a", "https://go.dev/a"]),
    hosts.has_short_code: (["/a1B2c", "/aBcdEf"], ["/about", "/docs/a1B2c"]),
    hosts.names_a_badge: (["/ci/badge.svg", "img.shields.io"], ["/badger.png"]),
    hosts.is_share_button: (
        ["/intent/tweet?url=https://a.test/", "/sharer.php?a=b&u=http%3A%2F%2Fa.test"],
        ["/share", "/search?q=https://a.test/"],
    ),
    generators.is_for_github: (["/README.md", "/.github/a.md"], ["/index.md", "/docs/README.md"]),
    hosts.is_github_template: (["/.github/ISSUE_TEMPLATE/bug.md", "/pull_request_template.md"], ["/template.md"]),
    hosts.is_github_page: (["../..", "../../issues/3", "../../../other/wiki"], ["../../docs/a.md", "../issues"]),
    lists.is_pagination: (
        [
            *("/page/6/", "/blog/page/2", "/page/2/index.html", "/page/2/?s=rye", "/page6/", "/blog/page-2/"),
            *("/rye/comment-page-2/", "/?paged=2", "/list?a=b&start=20"),
        ],
        ["/page2.html", "/page2", "/page/2/rye/", "/homepage2/", "/?p=2", "/?page=about", "/?start=2024-05"],
    ),
    lists.is_archive: (
        ["/tag/rye/", "/categories/bread/index.html", "/?cat=3", "/2024/05/", "/page6/"],
        ["/tags/", "/2024/05/rye/", "/category/bread/rye/"],
    ),
    lists.is_month_or_day: (["/2024/05/", "/2024/05/17/", "/?m=202405"], ["/2024/", "/1024/05/", "/tag/rye/"]),
    lists.is_pager_text: (["2", "Q", "»", "Next page", "← Older posts"], ["", "Reply", "2 rooms", "Moreover"]),
    lists.is_generated_index: (["/genindex-A.html", "/py-modindex.html", "/index-files/index-1.html"], ["/index.html"]),
    lists.is_generated_list: (["/tags/", "/search.html", "/index-all.html"], ["/tags/rye/", "/author/", "/research"]),
    lists.is_dated: (
        ["/events/2024-05", "/may-2024", "/day.php?d=20240517", "/view.php?time=1715904000", "/calendar/7"],
        ["/events/", "/item/2024", "http://2024-05.test/a"],
    ),
    logins.says_login: (["Log in", "sign_in"], ["blog index", "signing"]),
    logins.says_logout: (["/logout", "/users/sign_out"], ["/blog-outline"]),
    logins.is_for_logging_in: (
        ["/wp-login.php", "/oauth/start", "/?do=login"],
        ["/docs/oauth/", "https://login.test/"],
    ),
    logins.may_be_login: (["/oauth/start", "https://sso.a.test/"], ["/author/", "/?next=/login"]),
    logins.is_way_in: (["/login/?next=/a"], ["/users/7/login", "/login?user=ann"]),
    markup.is_generated_id: (["tab-3f9a1c7e", "block-48213", ":r1a:"], ["section-12", "deadbeefcafe"]),
    markup.has_parking_script: ([b'<script>window.location.href="/lander"'], [b'<a href="/lander">']),
    pages.has_home_name: (["/docs/", "/docs/Default.aspx", "/start"], ["/docs/restart"]),
    pages.is_home: (
        ["/", "/de-ch/", "/index.php", "/home", "/?utm_source=a&ref=b", "/?fbclid=a"],
        ["/start", "/docs/", "/?p=3", "/?reference=3"],
    ),
    pages.is_readme: (["README.md", "/docs/readme.mdx"], ["/old-readme.md", "/README.txt"]),
    pages.is_source_index: (["/docs/index.md", "/docs/_index.md"], ["/docs/reindex.md"]),
    pages.is_not_found_page: (["/404.html", "/de/404/", "/404/index.html"], ["/500.html", "/posts/404"]),
    pages.is_error_page: (["/404.html", "/422.html", "/403.shtml", "/50x.html", "/410/"], ["/456.html", "/1404.html"]),
    pages.names_an_error: (["/404", "/Error.aspx", "/page-not-found/"], ["/terror", "/errors/list"]),
    pages.asks_for_consent: (["https://consent.a.test/", "/action/cookieAbsent", "/agecheck/3"], ["/cookies"]),
    pages.is_tool: (
        ["/cart/", "/wiki/Special:Random", "/?s=", "/py-modindex.html"],
        ["/cartography/", "/about", "/?page_id=6"],
    ),
    pages.is_version: (["3.12", "v2", "2.x"], ["2024", "view"]),
    pages.is_edition: (["2024", "v2", "django-4.2", "pt-BR"], ["js", "guide"]),
    parameters.is_tracking: (["utm_source", "gclid", "_ga", "ref", "mc_cid"], ["id", "reference", "_route_"]),
    parameters.is_fleeting: (["PHPSESSID", "sid", "X-Amz-Expires"], ["side", "export"]),
    parameters.looks_random: (["3f9a1c7e5b2d4f6a8c0e1b3d"], ["internationalisationandmore"]),
    parameters.has_session_in_path: (["/a;jsessionid=1", "/(S(abc))/a"], ["/a;b=c", "/Rye_(grain)"]),
    parameters.names_a_view: (["/?action=history", "/?do=edit"], ["/?action=view", "/?id=edit"]),
    wording.says_not_found: (["Page Not Found", "Error 404", "Seite nicht gefunden"], ["Model 1404", "Lost and found"]),
    wording.is_challenge_title: (["Just a moment...", "Client Challenge"], ["Just a moment in Rome"]),
    wording.says_closed: (["Maintenance", "Shop\nWe'll be right back"], ["Bicycle maintenance"]),
    wording.says_parked: (["rye.com is for sale", "Buy this domain"], ["This house is for sale"]),
    wording.says_no_results: (["No matching products", "There are no results"], ["Piano records"]),
}


def cases(accepted):
    return [
        pytest.param(predicate, example, id=str(example))
        for predicate, (yes, no) in EXAMPLES.items()
        for example in (yes if accepted else no)
    ]


def on_site(example):
    return f"https://site.test{example}" if example[:1] == "/" else example


@pytest.mark.parametrize(("predicate", "example"), cases(accepted=True))
def test_accepts(predicate, example):
    assert predicate(on_site(example))


@pytest.mark.parametrize(("predicate", "example"), cases(accepted=False))
def test_rejects(predicate, example):
    assert not predicate(on_site(example))


@pytest.mark.parametrize(
    ("function", "given", "expected"),
    [
        (files.without_index_file, "/a/index.php", "/a/"),
        (files.without_index_file, "/a/reindex.html", "/a/reindex.html"),
        (files.without_version, "/a.css?ver=6.1", "/a.css"),
        (files.without_version, "/a.js?1a2b3c", "/a.js"),
        (files.without_version, "/a.php?v=2", "/a.php?v=2"),
        (lists.without_page_number, "/blog/page/2/", "/blog/"),
        (lists.without_page_number, "/blog/page2.html", "/blog.html"),
        (lists.without_page_number, "/blog/?pg=2", "/blog/"),
        (pages.without_home_name, "/docs/start", "/docs"),
        (parameters.page_path, "https://site.test/a;jsessionid=1", "/a"),
    ],
)
def test_what_is_taken_off(function, given, expected):
    assert function(given) == expected


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("/_next/image?url=%2Fimg%2Fa.png&w=640&q=75", "/img/a.png"),
        ("/a.jpg?width=300&v=2", "/a.jpg"),
        ("/uploads/a-300x200.jpg", "/uploads/a.jpg"),
        ("/a@2x.png", "/a.png"),
        ("/a-640w.webp", "/a.webp"),
        ("/media/a.fill-80x80-c50.jpg", "/media/a.jpg"),
        ("/a_hu_0123456789abcdef.png", "/a.png"),
        ("/files/styles/large/public/a.png?itok=x", "/files/a.png"),
        ("/content/images/size/w600/a.png", "/content/images/a.png"),
        ("/media/.thumbnails/a.jpg/a-131x75.jpg", "/media/a.jpg"),
        ("/cdn-cgi/image/width=80/a.png", "/a.png"),
        ("/images/thumb/a/ab/A.png/120px-A.png", "/images/a/ab/A.png"),
        *((url, url) for url in ("/a-2.png", "/chart.png?id=7", "/300x200/a.png", "/go?url=/a", "/a-300x200.html")),
    ],
)
def test_the_original_of_an_image(given, expected):
    assert images.original_image(on_site(given)) == on_site(expected)


@pytest.mark.parametrize(
    ("predicate", "arguments", "expected"),
    [
        (pages.means_home, ("https://site.test/index.html", "https://site.test/en/"), True),
        (pages.means_home, ("https://site.test/rye", "https://site.test/"), False),
        (logins.leads_to_login, ("https://site.test/a", "https://site.test/enter?to=/a", True, ""), True),
        (logins.leads_to_login, ("https://site.test/a", "https://site.test/b", True, "Rye"), False),
        (hosts.is_github_wiki, ("rye.wiki", ["Home.md"]), True),
        (hosts.is_github_wiki, ("rye", ["Home.md", "_sidebar.md"]), False),
        (markup.is_red_link, ("/w?title=Rye&redlink=1", set()), True),
        (markup.is_red_link, ("/rye", {"wiki", "missing"}), True),
        (markup.is_red_link, ("/rye", {"new", "missing"}), False),
        (markup.is_challenge, (202, {"x-amzn-waf-action": "challenge"}, b""), True),
        (markup.is_challenge, (403, {}, b"//ct.captcha-delivery.com/c.js"), True),
        (markup.is_challenge, (200, {}, b"/_Incapsula_Resource"), False),
    ],
)
def test_predicates_of_several_things(predicate, arguments, expected):
    assert predicate(*arguments) == expected
