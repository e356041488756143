"""From the text of an href to the bytes of a request, as the WHATWG URL standard has it."""

from scoreboard.gauntlet.case import IMAGE, OK, Case, a, html, page

LONG = "x" * 3000
RESERVED = ["/tag:x", "/@ann", "/a,b;c=d", "/c++", "/f(x)!", "/list[0]"]
ESCAPED = ["/c%23", "/100%25", "/%7Eann", "/50%off", "/find?next=%2fhome%26x"]
SCHEMES = ["mailto:ann@mail.invalid", "tel:+15550100", "javascript:void(0)", "data:text/plain,hi", "sms:123"]
INVALID = ["http://[oops/", "http://127.0.0.2:99999/", "https://"]
HOSTS = ["http://a_b.invalid/", "http://ab--c.invalid/", "http://c.invalid/x", "http://xn--bcher-kva.invalid/"]

CASES = [
    Case(
        "url-invalid",
        "An href that cannot be parsed is broken, and the links after it are still checked.",
        seen_in="scrapy/scrapy",
        routes={"/": page(a(*INVALID, "/gone"))},
        failing={"/": [*INVALID, "/gone"]},
        verdicts=dict.fromkeys(INVALID, "broken/invalid_url"),
    ),
    Case(
        "url-whitespace",
        "Tabs and newlines are dropped, outer spaces trimmed and inner spaces escaped.",
        seen_in="raviqqe/muffet",
        routes={
            "/": page(a("/lo\nng\t.html", "  /padded ", "/two words?q=a b", "/go\r\nne")),
            **dict.fromkeys(["/long.html", "/padded", "/two%20words?q=a%20b"], OK),
        },
        failing={"/": ["/gone"]},
        requested=["/long.html", "/padded", "/two%20words?q=a%20b"],
    ),
    Case(
        "url-reserved-characters",
        "Punctuation that is legal in a path is sent as written.",
        seen_in="linkchecker/linkchecker",
        routes={"/": page(a(*RESERVED, "/gone")), **dict.fromkeys(RESERVED, OK)},
        failing={"/": ["/gone"]},
        requested=RESERVED,
    ),
    Case(
        "url-empty-segments",
        "An empty path segment is part of the URL.",
        routes={
            "/": page('<img src="img//logo.gif">', a("api///", "v1/notes", "v1//notes")),
            "/img//logo.gif": IMAGE,
            "/api///": OK,
            "/v1/notes": OK,
        },
        failing={"/": ["/v1//notes"]},
        requested=["/img//logo.gif", "/api///"],
    ),
    Case(
        "url-escapes-kept",
        "Percent signs are sent as written: not decoded, escaped again or changed in case.",
        routes={"/": page(a(*ESCAPED, "/gone")), **dict.fromkeys(ESCAPED, OK)},
        failing={"/": ["/gone"]},
        requested=ESCAPED,
    ),
    Case(
        "url-slashes-and-dots",
        "Backslashes, surplus slashes, dot segments and a shouted scheme resolve as in a browser.",
        routes={
            "/": page(
                a("\\x\\a", "/x/y/%2e%2e/b", "../../c", "http:d", "HTTP://$site/e"),
                a("//$other/f", "///$other/g", "x/./../gone"),
            ),
            **dict.fromkeys(["/x/a", "/x/b", "/c", "/d", "/e", "http://$other/f", "http://$other/g"], OK),
        },
        failing={"/": ["/gone"]},
        requested=["/x/a", "/x/b", "/c", "/d", "/e", "http://$other/f", "http://$other/g"],
    ),
    Case(
        "url-near-twins",
        "URLs that differ only in query order, an = or a final ? or ; are different URLs.",
        routes={
            "/": page(a("/q?a=1&amp;b=2", "/q?a", "/r?", "/s;", "/q?b=2&amp;a=1", "/q?a=", "/r", "/s")),
            **dict.fromkeys(["/q?a=1&b=2", "/q?a", "/r?", "/s;"], OK),
        },
        failing={"/": ["/q?b=2&a=1", "/q?a=", "/r", "/s"]},
    ),
    Case(
        "url-page-without-extension",
        "A page without an extension is not a folder.",
        seen_in="JustinBeckwith/linkinator",
        routes={"/": page(a("/d/p")), "/d/p": page(a("../x", "?tab=2", "gone")), "/x": OK, "/d/p?tab=2": OK},
        failing={"/d/p": ["/d/gone"]},
        requested=["/x", "/d/p?tab=2"],
    ),
    Case(
        "url-long",
        "A URL of 3,000 characters is checked and read like any other.",
        routes={"/": page(a(f"/p?{LONG}", f"/gone?{LONG}")), f"/p?{LONG}": page(a("/gone"))},
        failing={"/": [f"/gone?{LONG}"], f"/p?{LONG}": ["/gone"]},
    ),
    Case(
        "url-unusual-hosts",
        "Underscores, double hyphens, an empty port and umlauts are valid; these hosts merely do not exist.",
        seen_in="scrapy/scrapy",
        routes={"/": page(a(*HOSTS[:2], "http://C.invalid:/x", "http://bücher.invalid:80", "/gone"))},
        failing={"/": [*HOSTS, "/gone"]},
        verdicts=dict.fromkeys(HOSTS, "unreachable/dns"),
    ),
    Case(
        "scheme-not-http",
        "Links that no web server answers are listed as skipped.",
        routes={"/": page(a(*SCHEMES, "/gone"))},
        failing={"/": ["/gone"]},
        verdicts=dict.fromkeys(SCHEMES, "skipped/scheme"),
    ),
    Case(
        "scheme-file",
        "A file: link on a remote page is never read.",
        routes={"/": page(a("file://$folder/private.html", "/gone"))},
        files={"private.html": html(a("http://$site/leak"))},
        failing={"/": ["/gone"]},
        undecided=["file://$folder/private.html"],
        unrequested=["/leak"],
        verdicts={"file://$folder/private.html": "skipped/scheme"},
    ),
]
