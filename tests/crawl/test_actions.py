"""Links that change something get no request."""

import pytest
from webserver import Reply, links, page, redirect

from linkspider.heuristics.actions import acts_for_anyone, acts_when_logged_in
from linkspider.site.walk.views import Views

FILE = Reply("content", type="text/plain")
LOGIN = {"headers": "Cookie: session=1"}


@pytest.mark.parametrize(
    ("address", "for_anyone", "logged_in"),
    [
        ("/post.php?post=1&action=trash&_wpnonce=ab12cd34ef", True, True),
        ("/course/view.php?id=4&sesskey=Xy12Zw34Ab", True, True),
        ("/shop?add-to-cart=7", True, True),
        ("/cart/add?id=7", True, True),
        ("/checkout/cart/add/uenc/aHR0/product/7/", True, True),
        ("/index.php?route=checkout/cart/add&product_id=7", True, True),
        ("/cart/add/5-blue-fern", True, True),
        ("/blog/add-to-cart/5", True, True),
        ("/blog/add-to-cart/5-button-ideas", False, True),
        ("/docs/cart/add/v2", False, False),
        ("/api/cart/add/v2", False, True),
        ("/orders/17/cancel", False, True),
        ("/users?do=delete&id=3", False, True),
        ("/index.php?title=Fern&action=purge", False, True),
        ("/list.php?hide=4", False, True),
        ("/deleteUser.do", False, True),
        ("/notifications/mark-all-read", False, True),
        ("/posts/3/unpublish/", False, True),
        ("/docs/17/delete", False, True),
        ("/posts/delete/3.html", False, True),
        ("/report.pdf?action=remove", False, True),
        ("/wp-admin/post-new.php", False, True),
        ("/flag/3?token=Zx81kQpL", False, True),
        ("/index.php?option=com_x&0123456789abcdef0123456789abcdef=1", False, True),
        ("/manual/delete", False, False),
        ("/docs/15/sql-delete.html", False, False),
        ("/docs/add-to-cart", False, False),
        ("/blog/how-to-delete-a-post", False, False),
        ("/security/csrf/", False, False),
        ("/photo.jpg?token=Zx81kQpL&expires=1", False, False),
        ("/wp-admin/edit.php?post_status=trash", False, False),
        ("/index.php?title=Fern&action=history", False, False),
        ("/admin/auth/user/1/change/", False, False),
        ("/search?q=delete&pageToken=Zx81kQpL", False, False),
        ("/oauth?client_id=7&nonce=Zx81kQpL", False, False),
    ],
)
def test_addresses(address, for_anyone, logged_in):
    url = "https://site.test" + address
    assert (acts_for_anyone(url), acts_for_anyone(url) or acts_when_logged_in(url)) == (for_anyone, logged_in)


def test_buttons_nonces_and_carts_get_no_request_from_anyone(serve, crawl):
    other = serve({})
    buttons = [
        '<a href="/like" data-turbo-method="post">Like</a>',
        '<a href="/zap" hx-delete="/zap">Zap</a>',
        '<a href="/posts/1" data-method="DELETE">Remove</a>',
        '<a href="/more" data-method="get">More</a>',
    ]
    skipped = ["/like", "/zap", "/shop?add-to-cart=7", f"{other.url}/?_wpnonce=ab12"]
    home = page(*buttons, links(*skipped[2:], "/go", "/orders/1/cancel", "/list"), '<img src="/image?nonce=ab12">')
    site = serve({"/": home, "/go": redirect("/shop?add-to-cart=8"), "/list": links("/posts/1"), "/*": FILE})
    assert crawl(site.url, checks="broken").verdicts(site.url) == {
        **dict.fromkeys([*skipped, "/go"], "skipped/action"),
        **dict.fromkeys(["/posts/1", "/more", "/orders/1/cancel", "/list", "/image?nonce=ab12"], "ok"),
    }
    assert not other.log
    assert not [path for path in site.paths if path.startswith(("/like", "/zap", "/shop"))]


def test_dead_articles_about_carts_are_found(serve, crawl):
    articles = ["/blog/add-to-cart/5-button-ideas", "/docs/cart/add/v2"]
    site = serve({"/": links(*articles)})
    assert crawl(site.url).verdicts(site.url) == dict.fromkeys(articles, "broken/not_found")


@pytest.mark.parametrize(
    ("path", "pattern"),
    [
        ("/invoices/7/l%C3%B6schen/", "/invoices/*/löschen"),
        ("/invoices/2024/void", "/invoices/*/void"),
        ("/invoices/INV-0007/void.html", "/invoices/*/void.html"),
        ("/invoices/0b9e6c1e-4f5d-4c7a-9d55-3f2a1c8e7b60/pay", "/invoices/*/pay"),
        ("/invoices/7/status/2", "/invoices/*/status/*"),
        ("/invoices/7/comments/void", "/invoices/*/comments/void"),
        ("/projects/7/issues/12/triage", "/projects/*/issues/*/triage"),
        ("/admin/pages/7/edit/", "/admin/pages/*/edit"),
        ("/admin/snippets/edit/7/", "/admin/snippets/edit/*"),
        ("/invoices/7/", ""),
        ("/invoices/7/history", ""),
        ("/invoices/7/scan.pdf", ""),
        ("/projects/7/milestones/12/comments/page/2", ""),
        ("/questions/7/why-is-my-fern-brown", ""),
        ("/admin/auth/user/1/change/", ""),
        ("/blog/2024/05/ferns", ""),
        ("/api/v2/ferns", ""),
        ("/3.11/library/", ""),
        ("/docs/15/tutorial.html", ""),
        ("/invoices/7/lines/", ""),
        ("/invoices/7/lines-reverse", "/invoices/*/lines-reverse"),
        ("/invoices/7/lines/void", "/invoices/*/lines/void"),
        ("/wikis/7/care/water", ""),
    ],
)
def test_below_an_object_only_views_are_known(path, pattern):
    views = Views(["/invoices/*/lines", "/wikis/*/**"], lambda url: "https://site.test/")
    assert views.unknown_pattern("https://site.test" + path) == pattern


@pytest.mark.parametrize(
    ("root", "is_object"),
    [("/pr-123/", False), ("/preview/pr-123/", False), ("/invoice/7/", True), ("/invoices/inv-007/", True)],
)
def test_the_digits_in_the_sites_own_folder_seldom_name_an_object(serve, crawl, root, is_object):
    site = serve({root: links("gone", "orders/7/void")})
    assert crawl(site.url + root, **LOGIN).verdicts(site.url + root) == {
        "gone": "skipped/action" if is_object else "broken/not_found",
        "orders/7/void": "skipped/action",
    }


def test_unknown_words_below_an_object_are_listed_and_can_be_allowed(serve, crawl):
    unknown = [f"/invoices/7/{word}" for word in ("void", "pay", "loeschen", "supprimer", "lines")]
    shown = ["/invoices/7", "/invoices/7/history"]
    site = serve({"/": links(*shown, *unknown, "/invoices/7/delete"), **dict.fromkeys(shown, FILE)})
    first = crawl(site.url, **LOGIN)
    assert {path for path in site.paths if "/invoices/7" in path} == set(shown)
    (row,) = first.problems("action")
    assert "5 URLs" in row["detail"] and "/invoices/*/loeschen (1)" in row["detail"]

    second = crawl(site.url, **LOGIN, views="/invoices/*/lines,/invoices/*/delete")
    assert {path for path in site.paths if "/invoices/7" in path} == {*shown, "/invoices/7/lines"}
    assert second.verdicts(site.url)["/invoices/7/lines"] == "broken/not_found"
    assert "a whole path" in crawl(site.url, views="lines").stderr


def test_a_start_is_requested_whatever_it_says(serve, crawl):
    site = serve({"/": links("/orders/1/cancel", "/orders/2/cancel"), "/orders/1/cancel": "Are you sure?"})
    verdicts = crawl(site.url, site.url + "/orders/1/cancel", **LOGIN).verdicts(site.url)
    assert verdicts == {"/orders/1/cancel": "ok", "/orders/2/cancel": "skipped/action"}


def rows(href):
    names = ["ada", "bob", "cy", "di", "eve", "fay"]
    return "".join(f'<a href="{href.format(n=n, name=name)}">Frobnicate</a>' for n, name in enumerate(names))


@pytest.mark.parametrize(
    ("href", "reply"),
    [
        ("/x/frobnicate/{n}", redirect("/table?done=1", 302)),
        ("/x/{name}", redirect("/", 303)),
        ("/x?frob={n}", Reply(status=204)),
    ],
)
def test_a_link_that_sends_the_crawl_back_is_the_last_of_its_form(serve, crawl, href, reply):
    pages = [f"/item/{n}" for n in range(6)]
    routes = {"/": links("/table"), "/table*": page(rows(href), links(*pages), title="Table"), "/item/*": "An item"}
    site = serve(routes | {"/x/linkspider*": Reply(status=404), "/x*": reply})

    def acted():
        return [path for path in site.paths if path.startswith("/x") and "linkspider" not in path]

    outcome = crawl(site.url, **LOGIN)
    first = href.format(n=0, name="ada")
    assert acted() == [first]
    assert list(outcome.verdicts().values()).count("skipped/action") == 5
    assert set(pages) <= set(site.paths)
    (finding,) = outcome.problems("action")
    assert finding["url"] == site.url + first and "5 links of the same form" in finding["detail"]

    assert crawl(site.url, **LOGIN).problems("action")
    assert acted() == [first]  # the next run remembers

    crawl(site.url, **LOGIN, fresh=True)
    assert acted() == [first, first]


def test_a_start_of_the_same_form_lifts_the_suspicion(serve, crawl):
    site = serve({"/": rows("/x/{n}"), "/x/0": redirect("/", 302), "/x/linkspider*": Reply(status=404), "/x/*": "Fine"})
    assert crawl(site.url, **LOGIN).problems("action")
    assert "skipped/action" not in crawl(site.url, site.url + "/x/1", **LOGIN).verdicts().values()


def test_robots_false_is_not_advised_to_someone_who_is_logged_in(serve, crawl):
    site = serve({"/robots.txt": Reply("User-agent: *\nDisallow: /", type="text/plain"), "/": "Dashboard"})
    assert "robots=false" in crawl(site.url).stderr
    logged_in = crawl(site.url, **LOGIN).stderr
    assert "robots.txt disallows" in logged_in and "robots=false" not in logged_in
