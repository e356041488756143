"""Pages behind a query. Their labels mislead or are missing, so only what they hold can tell."""

import random
from urllib.parse import parse_qsl, urlencode, urlsplit

from scoreboard.gauntlet.case import Case, a, page, status, text
from scoreboard.gauntlet.server import NOT_FOUND, Reply, Request

NAMES = ["Adams", "Baker", "Clark", "Davis", "Jones", "King", "Miller", "Smith", "Young"]


def query_of(request: Request) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(request.target).query))


def prose(seed: object) -> str:
    pick = random.Random(str(seed))
    return "<p>" + " ".join("".join(pick.choices("aeioubdgklmnprst", k=6)) for _ in range(60)) + "</p>"


def canonical(href: str) -> str:
    return f'<link rel="canonical" href="{href}">'


def nav(*hrefs: str) -> str:
    return f"<nav>{a(*hrefs)}</nav>"


def letters(request: Request) -> Reply:
    people = (f"/{name}" for name in NAMES if name[0] == query_of(request).get("letter", "A"))
    return page(
        canonical("/team"), nav(*(f"/team?letter={chr(65 + n)}" for n in range(26))), "<h1>Team</h1>", a(*people)
    )


def products(request: Request) -> Reply:
    query = query_of(request)
    number = int(query.get("page", 1))
    items = range(30) if query.get("cat") == "new" else range(number * 3 - 3, number * 3)
    pager = (f"/list?cat=all&page={n}" for n in range(2, 41) if query.get("cat") == "all")
    return page(
        canonical(f"/list?cat={query.get('cat')}"), "<h1>Shop</h1>", a(*(f"/item/{n}" for n in items)), nav(*pager)
    )


MENU = nav(*(f"/category.php?id={n}" for n in range(12)))
SWITCH = nav(*(f"/p{n}" for n in range(15)), "?lang=de", "?lang=fr")


def translated(request: Request) -> Reply:
    path = urlsplit(request.target).path
    if not path[2:].isdigit():
        return NOT_FOUND
    return page(canonical(path), SWITCH, prose(request.target), a("/gone.pdf") * (request.target == "/p9?lang=de"))


def table(request: Request) -> Reply:
    query = query_of(request)
    choices = [{"sort": column} for column in "abcd"] + [
        {name: n} for name in "wxyz" if name not in query for n in "123"
    ]
    views = ("/table?" + urlencode(sorted((query | choice).items())) for choice in choices)
    return page(
        f"<h1>Rows where {query}</h1>", prose(request.target), a(*views, f"/table.csv?{urlencode(query)}", "/row")
    )


CASES = [
    Case(
        "lists-empty-letters",
        "Five empty letters of an A to Z say nothing about the rest.",
        routes={
            "/": page(a("/team")),
            "/team*": letters,
            **{f"/{name}": page(prose(name), a("/gone.pdf") * (name == "Young")) for name in NAMES},
        },
        failing={"/Young": ["/gone.pdf"]},
    ),
    Case(
        "lists-first-pages-known",
        "Another list has shown the products of the first ten pages. The later pages still lead to others.",
        routes={
            "/": page(a("/list?cat=new", "/list?cat=all")),
            "/list*": products,
            **{f"/item/{n}": page(prose(n), a("/gone") * (n == 100)) for n in range(120)},
        },
        failing={"/item/100": ["/gone"]},
    ),
    Case(
        "lists-careless-canonical",
        "Twelve different pages of a menu all name the bare script as canonical. The last has a dead link.",
        routes={
            "/": page(MENU),
            "/category.php": page(MENU),
            **{
                f"/category.php?id={n}": page(canonical("/category.php"), MENU, prose(n), a("/gone") * (n == 11))
                for n in range(12)
            },
        },
        failing={"/category.php?id=11": ["/gone"]},
    ),
    Case(
        "lists-translations",
        "A translation has text and links of its own, whatever its canonical link says.",
        routes={"/": page(a("/p0")), "/p11?lang=fr": status(500), "/p*": translated},
        failing={"/p9?lang=de": ["/gone.pdf"], "/p11": ["/p11?lang=fr"]},
        undecided=["/p11?lang=fr"],
    ),
    Case(
        "lists-unlabelled-table",
        "One table has 1,280 views and as many exports, with no canonical link or noindex, and each has other words.",
        routes={"/": page(a("/table")), "/table.csv*": text("a,b"), "/table*": table, "/row": page(a("/gone"))},
        failing={"/row": ["/gone"]},
        most_requests=300,
    ),
]
