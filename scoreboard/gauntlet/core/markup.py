"""What is a link in HTML, what only looks like one, and what it is relative to."""

from scoreboard.gauntlet.case import IMAGE, OK, Case, a, page, text

PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACw="
EMBEDDED = ["/gone.js", "/gone.gif", "/gone-button.gif", "/gone-area", "/gone-object.svg", "/gone-embed.svg"]
MEDIA = ["/gone-poster.gif", "/gone.webm", "/gone.vtt", "/gone.ogg"]

CASES = [
    Case(
        "base-late",
        "A <base> counts however far into the page it stands.",
        seen_in="scrapy/scrapy",
        routes={
            "/": page(f"<!-- {'padding ' * 640} -->", '<base href="/v2/">', a("a.html", "gone")),
            "/v2/a.html": OK,
        },
        failing={"/": ["/v2/gone"]},
        requested=["/v2/a.html"],
    ),
    Case(
        "base-first-real",
        "The first real <base href> counts: not one in inert text, one without href, or a later one.",
        routes={
            "/": page(
                '<style>/* <base href="/style/"> */</style><template><base href="/template/"></template>',
                '<base target="_self"><base href="v2/x"><base href="/second/">',
                a("a.html", "gone"),
            ),
            "/v2/a.html": OK,
        },
        failing={"/": ["/v2/gone"]},
        requested=["/v2/a.html"],
    ),
    Case(
        "html-entities",
        "Character references in an href are decoded once, and &copy=2 is not one.",
        routes={
            "/": page(a("/q?a=1&amp;b=2", "/q?a=1&copy=2", "&#47;caf&eacute;", "/g&#x6F;ne")),
            **dict.fromkeys(["/q?a=1&b=2", "/q?a=1&copy=2", "/caf%C3%A9"], OK),
        },
        failing={"/": ["/gone"]},
        requested=["/q?a=1&b=2", "/q?a=1&copy=2", "/caf%C3%A9"],
    ),
    Case(
        "html-not-links",
        "Markup in comments, scripts, text areas, templates and code samples is not a link.",
        routes={
            "/": page(
                f"<!-- {a('/no/comment')} -->",
                "<script>const sample = '<a href=\"/no/script\">x</a>';</script>",
                f"<textarea>{a('/no/textarea')}</textarea>",
                f"<template>{a('/no/template')}</template>",
                '<code>&lt;a href="/no/sample"&gt;</code>',
                a("/gone"),
            )
        },
        failing={"/": ["/gone"]},
        unrequested=["/no/*"],
    ),
    Case(
        "html-sloppy",
        "Sloppy markup yields the links that a browser finds in it.",
        routes={
            "/": page(
                "<A HREF=/gone-1>x</A><a title='a > b' href = '/gone-2'>x</a>",
                '<a href="/gone-3" href="/no/second">x<table><p><a\nhref="/gone-4">x</b></table>',
                "<!-->" + a("/gone-5") + "</body></html>" + a("/gone-6"),
            )
        },
        failing={"/": [f"/gone-{n}" for n in range(1, 7)]},
        unrequested=["/no/*"],
    ),
    Case(
        "html-frames",
        "Frames and iframes are checked, and the pages in them are read.",
        routes={
            "/": page('<frameset cols="*,*"><frame src="/menu"><frame src="/gone-frame"></frameset>'),
            "/menu": page('<iframe src="/inner"></iframe><iframe src="/gone-iframe"></iframe>'),
            "/inner": page(a("/gone")),
        },
        failing={"/": ["/gone-frame"], "/menu": ["/gone-iframe"], "/inner": ["/gone"]},
    ),
    Case(
        "html-embedded",
        "Scripts, images, image maps, objects, embeds and media all have links.",
        routes={
            "/": page(
                '<script src="/gone.js"></script><img src="/gone.gif" usemap="#m">',
                '<input type="image" src="/gone-button.gif"><map name="m"><area href="/gone-area"></map>',
                '<object data="/gone-object.svg"></object><embed src="/gone-embed.svg">',
                '<video poster="/gone-poster.gif"><source src="/gone.webm">',
                '<track default src="/gone.vtt"></video><audio src="/gone.ogg"></audio>',
            )
        },
        failing={"/": EMBEDDED + MEDIA},
    ),
    Case(
        "html-link-rel",
        "A <link> is checked, unless it is only a hint to connect.",
        seen_in="JustinBeckwith/linkinator",
        routes={
            "/": page(
                '<link rel="preconnect" href="http://$other"><link rel="dns-prefetch" href="//127.0.0.2">',
                '<link rel="stylesheet" href="/gone.css"><link rel="shortcut icon" href="/gone.ico">',
                '<link rel="canonical" href="/gone"><link rel="alternate" hreflang="fr" href="/fr/gone">',
            )
        },
        failing={"/": ["/gone.css", "/gone.ico", "/gone", "/fr/gone"]},
    ),
    Case(
        "html-srcset-commas",
        "A comma inside a srcset URL does not end it.",
        seen_in="linkchecker/linkchecker",
        routes={
            "/": page('<img srcset="/i/w_1,h_2/a.png 1x,/b.png 2x">', f'<img srcset="{PIXEL} 1x, /gone.png 2x">'),
            "/i/w_1,h_2/a.png": IMAGE,
            "/b.png": IMAGE,
        },
        failing={"/": ["/gone.png"]},
        requested=["/i/w_1,h_2/a.png", "/b.png"],
    ),
    Case(
        "html-srcset-stray-separators",
        "Spare commas and whitespace in a srcset make no candidates and hide none.",
        routes={
            "/": page(
                '<picture><source srcset=" , /a.gif,\n\t/gone-1.gif   2x"><img></picture>',
                '<img srcset="/b.gif 1x,, /gone-2.gif 2x"><img srcset="" src="/a.gif">',
            ),
            "/a.gif": IMAGE,
            "/b.gif": IMAGE,
        },
        failing={"/": ["/gone-1.gif", "/gone-2.gif"]},
        requested=["/a.gif", "/b.gif"],
    ),
    Case(
        "html-by-content-type",
        "The Content-Type says what is a page, not the file name.",
        routes={
            "/": page(a("/source.html", "/wiki/File:map.png")),
            "/source.html": text(a("/no/plain-text")),
            "/wiki/File:map.png": page(a("/gone"), type="Text/HTML;Charset=UTF-8"),
        },
        failing={"/wiki/File:map.png": ["/gone"]},
        unrequested=["/no/*"],
    ),
    Case(
        "refresh-meta",
        "A meta refresh is followed, relative to <base>.",
        seen_in="scrapy/scrapy",
        routes={
            "/": page(a("/d/p.html")),
            "/d/p.html": page('<base href="/v2/"><meta http-equiv="refresh" content="0;url=n.html">'),
            "/v2/n.html": page(a("/gone")),
        },
        failing={"/v2/n.html": ["/gone"]},
        unrequested=["/d/n.html"],
    ),
    Case(
        "refresh-header",
        "A Refresh header is followed, with or without quotes around its URL.",
        routes={
            "/": page(a("/a", "/b")),
            "/a": page(headers=["Refresh: 0; url=/new-a"]),
            "/b": page(headers=["Refresh: 0;URL='/new-b'"]),
            "/new-a": page(a("/gone-a")),
            "/new-b": page(a("/gone-b")),
        },
        failing={"/new-a": ["/gone-a"], "/new-b": ["/gone-b"]},
    ),
]
