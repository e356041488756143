import pytest
from webserver import Reply, page

from linkspider.extractors.document import parse
from linkspider.extractors.text import unlinked_text

CHECKS = ("unlinked_text", "one_url_many_texts", "one_text_many_urls")
# The shape of html_analyzer's worked example: one fault of each kind, and a link that answers 500.
EXAMPLE = """Demo

<A NAME=1 HREF="{at}/demo.html"> Description of this demo{end}

<A NAME=2 HREF="{at}/more.html"> More Info Frame{end}

<A NAME=3 HREF="{at}/more.html"> Free Text Frame{end}

<A NAME=4 HREF="{at}/even-more.html"> Free Text Frame{end}

Begin with the DESCRIPTION of this demo, which stands at the head of the list. Two of the links below it share their
address and differ in their words, whereas the last two have their words in common and go their separate ways.
"""


def details(outcome, check):
    return [row["detail"] for row in outcome.problems(check)]


@pytest.mark.parametrize("end", ["", "</A>", "<P>"])
def test_one_fault_of_each_kind(serve, crawl, end):
    other = serve({"/demo.html": Reply(status=500), "/more.html": "More", "/even-more.html": "Even more"})
    outcome = crawl(serve({"/": EXAMPLE.format(at=other.url, end=end)}).url, checks="all")
    assert sorted(row["check"] for row in outcome.rows("problems")) == sorted(["broken", *CHECKS])
    assert [details(outcome, check)[0].replace(other.url, "") for check in CHECKS] == [
        '"Description of this demo" is a link on 1 page, but plain text 1 time on /',
        'linked with 2 texts: "More Info Frame" (1 link, on /); "Free Text Frame" (1 link, on /)',
        '"Free Text Frame" links to 2 URLs: /more.html (1 link, on /); /even-more.html (1 link, on /)',
    ]


def test_alone_they_send_no_request_off_site(serve, crawl):
    other = serve({})
    outcome = crawl(serve({"/": EXAMPLE.format(at=other.url, end="</a>")}).url, checks=",".join(CHECKS))
    assert sorted(row["check"] for row in outcome.rows("problems")) == sorted(CHECKS)
    assert not other.log


def test_noise_is_left_out_and_the_rest_is_ranked(crawl, folder):
    def to(name, text):
        return f'<p><a href="{name}.html">{text}</a></p>'

    files = {f"{name}.html": page(name, title=name).body for name in ("price", "refund", "time", "jobs", "東京")}
    for number in range(12):
        following = (number + 1) % 12
        menu = to("index", "Acme Tools") + to(following, "Next") + to(following, "here") + '<a href="#top">¶</a>'
        files[f"{number}.html"] = f"<meta charset=utf-8>{menu}<p>Acme Tools has time for page {number}."
    files["index.html"] = to(0, "Begin") + to("time", "time") + to("jobs", "Careers") + to("price", "Price list")
    files["1.html"] += to("price", "price lists") + to("refund", "Refund policy") + to("jobs", "vacancies")
    files["2.html"] += to("refund", "refund policy") + to("price", "Price list") + to("東京", "東京支店案内")
    files["3.html"] += to("refund", "The refund policy") + to("price", "Price list")
    files["4.html"] += to("refund", "Refund polocy")
    files["5.html"] += "<p>Our refund\n<b>policy</b> applies.<p>詳しくは東京支店案内をご覧ください。"
    files["6.html"] += "<h2>Refund policy</h2><pre>refund policy</pre><p>refund<p>policy<p>A nonrefund policy."
    outcome = crawl(folder(files), checks="all")
    assert details(outcome, "unlinked_text") == [
        '"Refund policy" is a link on 3 pages, but plain text 1 time on /5.html',
        '"東京支店案内" is a link on 1 page, but plain text 1 time on /5.html',
    ]
    typo, synonym = outcome.problems("one_url_many_texts")
    assert '"Refund polocy" (1 link, on /4.html)' in typo["detail"] and typo["first_source"].endswith("/4.html")
    assert "vacancies" in synonym["detail"]
    assert not details(outcome, "one_text_many_urls")


def test_many_texts_are_ranked_by_the_kind_of_doubt(crawl, folder):
    places = {
        "min": ("Smallest: min", ["min()"] * 2),
        "max": ("Largest: max", ["max()"] * 3 + ["min()"]),
        "sort": ("Sorting", ["collating sequence"] * 2 + ["collation sequence"]),
        "team": ("Meet the Team", ["Staff Directory"] * 2 + ["Meet the Team"]),
        "jobs": ("Careers", ["Careers", "vacancies"]),
        "lock": ("Threads", ["global interpreter lock", "GIL"]),
        "form": ("Input", ["Input", "InputForm"]),
        "walk": ("Files", ["os.walk()", "walk()"]),
        "blob": ("Blob handles and streams", ["blob handles", "streams"]),
    }
    files = {f"{name}.html": page(name, title=title).body for name, (title, _) in places.items()}
    home = "".join(f'<a href="{name}.html">{text}</a>' for name, (_, texts) in places.items() for text in texts)
    home += '<a href="form.html#InputForm">InputForm</a>' * 3
    outcome = crawl(folder(files | {"index.html": home}), checks="one_url_many_texts")
    assert [row["advice"].split(":")[0] for row in outcome.problems("one_url_many_texts")] == [
        '"min()" mostly leads to /min.html',
        '"collation sequence" is nearly "collating sequence"',
        '"Staff Directory" reads as a title, but the page has another',
        "The wording may be intended. If it is not, use the same link text everywhere.",
    ]


def test_prose():
    html = "<nav>Menu</nav><h1>Head</h1><p>One <i>tw</i>o\n<a href=x>link</a> three<br>four <code>x</code><li>five"
    assert unlinked_text(parse(html)).split("\n") == ["One two", "three", "four", "five"]
    assert unlinked_text(parse("<frameset></frameset>")) == ""
