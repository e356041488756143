"""Links in CSS."""

from scoreboard.gauntlet.case import IMAGE, Case, css, page

CASES = [
    Case(
        "css-in-page",
        "URLs in style attributes and <style> elements are links of the page.",
        routes={
            "/": page(
                "<style>h1 { background: url(/gone-1.gif) }</style><h1>x</h1>",
                "<p style=\"background: url(&quot;/ok.gif&quot;), url('/gone-2.gif')\">x</p>",
            ),
            "/ok.gif": IMAGE,
        },
        failing={"/": ["/gone-1.gif", "/gone-2.gif"]},
        requested=["/ok.gif"],
    ),
    Case(
        "css-not-links",
        "A url() in a comment, a string or @namespace is not a link.",
        seen_in="wummel/linkchecker",
        routes={
            "/": page('<link rel="stylesheet" href="/s.css"><p>x</p>'),
            "/s.css": css(
                "@namespace x url(/no/namespace);",
                "p { /* background: url(/no/comment.png) */ color: red }",
                'p::before { content: "url(/no/string.png) /*" }',
                "p { background: url(/gone.png) } /* the end */",
            ),
        },
        failing={"/s.css": ["/gone.png"]},
        unrequested=["/no/*"],
    ),
    Case(
        "css-import",
        "An @import is relative to its stylesheet, ends before its conditions, and may go round in a circle.",
        routes={
            "/": page('<link rel="stylesheet" href="/theme/main.css"><p>x</p>'),
            "/theme/main.css": css(
                '@import "parts/a.css" screen, print;',
                '@import url("b.css") layer(base) supports(display: grid);',
                "@import 'gone.css';",
            ),
            "/theme/parts/a.css": css('@import "../main.css";', "p { background: url(../gone.gif) }"),
            "/theme/b.css": css("p { color: red }"),
        },
        failing={"/theme/main.css": ["/theme/gone.css"], "/theme/parts/a.css": ["/theme/gone.gif"]},
        requested=["/theme/b.css"],
    ),
    Case(
        "css-url-forms",
        "Spaces, quotes, escapes, capitals, image-set() and @font-face are all understood.",
        routes={
            "/": page('<link rel="stylesheet" href="/s.css"><h1>x</h1><p>x</p>'),
            "/s.css": css(
                r'h1 { background: url( a.gif ), url("b(1).gif"), url(c\(2\).gif), URL(gone-1.gif) }',
                'p { background: image-set("a.gif" 1x, "gone-2.gif" 2x type("image/gif")); font-family: f }',
                '@font-face { font-family: f; src: local("No Such"), url(gone.woff2) format("woff2") }',
            ),
            **dict.fromkeys(["/a.gif", "/b(1).gif", "/c(2).gif"], IMAGE),
        },
        failing={"/s.css": ["/gone-1.gif", "/gone-2.gif", "/gone.woff2"]},
        requested=["/a.gif", "/b(1).gif", "/c(2).gif"],
    ),
]
