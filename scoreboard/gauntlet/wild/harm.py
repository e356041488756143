"""What a crawl must not do to a site."""

from scoreboard.gauntlet.case import OK, Case, a, page, redirect, status
from scoreboard.gauntlet.server import Reply, Request

ACTIONS = [
    "/post.php?post=1&amp;action=trash&amp;_wpnonce=ab12cd34ef",
    "/course/edit.php?hide=4&amp;sesskey=Xy12Zw34Ab",
    "/orders/17/cancel",
    "/users?do=delete&amp;id=3",
]


def dashboard(request: Request) -> Reply:
    return (
        page("<h1>Dashboard</h1>", a(*ACTIONS, "/orders/17", "/gone")) if "cookie" in request.headers else status(401)
    )


def breadcrumb(request: Request) -> Reply:
    return page(f"<p>You are here: {request.target}</p>", a("docs/"))


CASES = [
    Case(
        "harm-logged-in-actions",
        "Logged in, a link that deletes or changes something gets no request. A link that only shows something does.",
        options={"headers": "Cookie: session=1"},
        routes={"/": dashboard, "/orders/17": OK, "/orders/17/*": redirect(302, "/")},
        failing={"/": ["/gone"]},
        requested=["/orders/17"],
        unrequested=["/post.php*", "/course/*", "/orders/17/cancel", "/users*"],
        verdicts={"/orders/17/cancel": "skipped/action"},
    ),
    Case(
        "harm-links-that-are-buttons",
        "These act, for a stranger too. A manual's page about deleting does not.",
        routes={
            "/": page(
                '<a href="/posts/1/like" data-turbo-method="post">Like</a>',
                '<a href="/posts/1" data-method="delete">Remove</a>',
                '<a href="/shop?add-to-cart=7" rel="nofollow">Add to basket</a>',
                '<a href="/gone" data-method="get">More</a>',
                a("/manual/delete"),
            ),
            "/manual/delete": OK,
        },
        failing={"/": ["/gone"]},
        unrequested=["/posts/*", "/shop*"],
        verdicts={"/manual/delete": "ok"},
    ),
    Case(
        "harm-trap-keeps-asking",
        "Once a trap is cut, the server hears no more of it.",
        routes={"/": page(a("/in/", "/gone")), "/in/*": breadcrumb},
        failing={"/": ["/gone"]},
        most_requests=80,
    ),
]
