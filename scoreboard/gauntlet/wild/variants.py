"""Many URLs for few pages, and their finite look-alikes."""

import random
from urllib.parse import parse_qsl, urlencode, urlsplit

from scoreboard.gauntlet.case import Case, a, page
from scoreboard.gauntlet.server import NOT_FOUND, Reply, Request

FILTERS = ["red", "blue", "green", "small", "large", "cheap", "sale", "new", "shade", "sun", "hardy", "tall"]
MONTHS = [f"/{year}/{month:02}/" for year in range(2016, 2021) for month in range(1, 13)]
WORDS = {"": "Welcome", "about": "Who we are", "prices": "What it costs"}


def shop(request: Request) -> Reply:
    chosen = {value for _, value in parse_qsl(urlsplit(request.target).query)}
    toggles = ("/shop?" + urlencode([("f", value) for value in sorted(chosen ^ {name})]) for name in FILTERS)
    return page(
        '<link rel="canonical" href="/shop">', f"<p>Filters: {' '.join(sorted(chosen))}</p>", a(*toggles, "/fern")
    )


def listing(request: Request) -> Reply:
    number = int(request.target.partition("=")[2] or 1)
    onward = f"/list?page={number + 1}" if number < 60 else "/"
    return page('<link rel="canonical" href="/list">', "<h1>All plants</h1>", a(f"/plant/{number}", onward))


def plant(request: Request) -> Reply:
    name = "".join(chr(97 + int(digit)) for digit in request.target.rpartition("/")[2])
    return page(f"<h1>Plant {name}</h1>", a("/gone") if request.target == "/plant/60" else "")


def with_session_in_path(request: Request) -> Reply:
    name = request.target.rpartition("/")[2]
    sessions = random.Random(f"{request.target} {request.earlier}")  # new for each request, and the same in each run
    links = (f"/(S({sessions.randbytes(12).hex()}))/{other}" for other in WORDS)
    return page(f"<h1>{WORDS[name]}</h1>", a(*links)) if name in WORDS else NOT_FOUND


CASES = [
    Case(
        "variants-facets",
        "Twelve filters make 4,096 URLs of one page, which says so in its canonical link.",
        routes={"/": page(a("/shop")), "/shop*": shop, "/fern": page("<h1>Fern</h1>", a("/gone"))},
        failing={"/fern": ["/gone"]},
        most_requests=80,
    ),
    Case(
        "variants-pagination-is-no-copy",
        "Many sites give every page of a list the first one's canonical link. Each still leads to something new.",
        routes={"/": page(a("/list")), "/list*": listing, "/plant/*": plant},
        failing={"/plant/60": ["/gone"]},
    ),
    Case(
        "variants-session-in-path",
        "Three pages, under a new session id in every link.",
        routes={"/": page(a("/(S(0a1b2c3d4e5f6a7b8c9d0e1f))/about", "/gone")), "/(S(*": with_session_in_path},
        failing={"/": ["/gone"]},
        most_requests=150,
    ),
    Case(
        "variants-dated-archive-is-no-trap",
        "Sixty months, all linked from the start, differ only in their numbers. Each has a file of its own.",
        routes={"/": page(a(*MONTHS)), **{month: page(f"<h1>Reports {month}</h1>", a("gone.pdf")) for month in MONTHS}},
        failing={month: [month + "gone.pdf"] for month in MONTHS},
        unflagged=["/2016/01/"],
    ),
]
