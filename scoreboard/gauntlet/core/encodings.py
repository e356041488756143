"""A byte order mark beats the header, which beats <meta>. Paths go out as UTF-8, queries as the page is."""

from scoreboard.gauntlet.case import OK, Case, a, html, page
from scoreboard.gauntlet.server import Reply

BOM = "\N{ZERO WIDTH NO-BREAK SPACE}"

CASES = [
    Case(
        "encoding-bom",
        "A byte order mark overrules every declared charset.",
        routes={
            "/": Reply(BOM + html('<meta charset="windows-1252">', a("/über", "/wide")), type="text/html"),
            "/%C3%BCber": OK,
            "/wide": Reply(BOM + html(a("/über", "/gone")), encoding="utf-16-le"),
        },
        failing={"/wide": ["/gone"]},
        requested=["/%C3%BCber"],
    ),
    Case(
        "encoding-shift-jis",
        "On a page that <meta> declares Shift_JIS, the path is sent as UTF-8 and the query as Shift_JIS.",
        routes={
            "/": page(
                '<meta charset="Shift_JIS">',
                a("/表", "/find?q=東京", "/gone"),
                type="text/html",
                encoding="shift_jis",
            ),
            "/%E8%A1%A8": OK,
            "/find?q=%93%8C%8B%9E": OK,
        },
        failing={"/": ["/gone"]},
        requested=["/%E8%A1%A8", "/find?q=%93%8C%8B%9E"],
    ),
    Case(
        "encoding-windows-1252",
        "The header overrules <meta>, and the label ISO-8859-1 means windows-1252.",
        routes={
            "/": page(
                '<meta charset="utf-8">',
                a("/€", "/find?q=é", "/gone-œ"),
                type="text/html; charset=ISO-8859-1",
                encoding="cp1252",
            ),
            "/%E2%82%AC": OK,
            "/find?q=%E9": OK,
        },
        failing={"/": ["/gone-%C5%93"]},
        requested=["/%E2%82%AC", "/find?q=%E9"],
    ),
]
