"""The part after the #."""

from scoreboard.gauntlet.case import OK, Case, a, page, redirect, text
from scoreboard.gauntlet.server import Reply

PDF = Reply(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n" + bytes(range(256)), type="application/pdf")

CASES = [
    Case(
        "fragment-top",
        "An empty fragment and #top, in any case, need no element.",
        seen_in="w3c/link-checker",
        routes={"/": page(a("#", "#top", "#TOP", "/p#top", "#bottom")), "/p": OK},
        failing={"/": ["/#bottom"]},
        verdicts={"/#": "ok", "/#TOP": "ok", "/#bottom": "broken/missing_fragment"},
    ),
    Case(
        "fragment-targets",
        "Any real element's id is a target, and the name of an <a>; case matters.",
        seen_in="raviqqe/muffet",
        routes={
            "/": page(a("/p#old", "/p#Intro", "/p#shape", "/p#intro", "/p#q", "/p#comment", "/p#inert")),
            "/p": page(
                '<a name="old"></a><h2 id=Intro>x</h2><svg><g id="shape"/></svg><input name="q">',
                '<!-- <p id="comment"> --><template><p id="inert"></template>',
            ),
        },
        failing={"/": ["/p#intro", "/p#q", "/p#comment", "/p#inert"]},
    ),
    Case(
        "fragment-escapes",
        "A fragment is tried as written, then percent-decoded; + is not a space.",
        routes={
            "/": page(a("/p#x%20y", "/p#two words", "/p#日本", "/p#q%26a", "/p#two+words")),
            "/p": page('<p id="x%20y"><p id="two words"><p id="日本"><p id="q&amp;a">'),
        },
        failing={"/": ["/p#two+words"]},
        verdicts={"/p#two%20words": "ok", "/p#%E6%97%A5%E6%9C%AC": "ok"},
    ),
    Case(
        "fragment-not-html",
        "No id is looked for in a PDF or a text file, but the file must be there.",
        seen_in="sphinx-doc/sphinx",
        routes={
            "/": page(a("/m.pdf#page=3", "/notes.txt#line=10", "/gone.pdf#page=3")),
            "/m.pdf": PDF,
            "/notes.txt": text("notes"),
        },
        failing={"/": ["/gone.pdf#page=3"]},
        verdicts={"/m.pdf#page=3": "ok", "/gone.pdf#page=3": "broken/not_found"},
    ),
    Case(
        "fragment-found-late",
        "A fragment is checked even when its page was fetched long before the link was found.",
        seen_in="JustinBeckwith/linkinator",
        routes={
            "/": page(a("/t", "/slow")),
            "/t": page('<h2 id="here">x</h2>'),
            "/slow": page(a("/t#here", "/t#nope"), delay=1),
        },
        failing={"/slow": ["/t#nope"]},
    ),
    Case(
        "fragment-text-directive",
        "A :~:text= directive is not an id.",
        routes={
            "/": page(a("/p#:~:text=quick%20fox", "/p#story:~:text=quick,fox", "/p#nope")),
            "/p": page('<p id="story">The quick fox sleeps.</p>'),
        },
        failing={"/": ["/p#nope"]},
    ),
    Case(
        "fragment-routes",
        "Fragments that begin with ! or / are routes for a script, not ids.",
        routes={
            "/": page(a("/app#!/users/7", "/app#!inbox", "/app#/settings", "/gone#/settings")),
            "/app": page("<main></main><script>document.title = location.hash</script>"),
        },
        failing={"/": ["/gone#/settings"]},
    ),
    Case(
        "fragment-across-redirects",
        "A fragment travels along a chain of redirects until a Location brings its own.",
        routes={
            "/": page(a("/one#here", "/renamed#anything", "/one#absent")),
            "/one": redirect(302, "/two"),
            "/two": redirect(307, "http://$other/end"),
            "/renamed": redirect(308, "http://$other/end#here"),
            "http://$other/end": page('<h2 id="here">x</h2>'),
        },
        failing={"/": ["/one#absent"]},
        verdicts={"/one#here": "redirect/temporary", "/one#absent": "broken/missing_fragment"},
    ),
    Case(
        "fragment-offsite",
        "Fragments are checked off-site too, but the links of that page are not.",
        routes={
            "/": page(a("http://$other/p#here", "http://$other/p#nope")),
            "http://$other/p": page('<h2 id="here">x</h2>', a("/no/further")),
        },
        failing={"/": ["http://$other/p#nope"]},
        unrequested=["http://$other/no/*"],
    ),
]
