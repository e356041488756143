"""The links that are read from PDF, Office, OpenDocument and SVG files, and from web manifests."""

import json
import random
from io import BytesIO

import pytest
import xlsxwriter
from documents import encrypted_pdf, office, opendocument, pdf, word, zipped

from linkspider.extractors.document import SVG_TYPE, Document
from linkspider.extractors.files import reading
from linkspider.extractors.parser import DocumentParser
from linkspider.model.links import LinkLabel

SITE = "http://site.test"


def parse(name, body):
    kind = SVG_TYPE if name.endswith(".svg") else "application/octet-stream"
    return DocumentParser().parse(Document(f"{SITE}/files/{name}", kind, body))


def links(name, body):
    parsed = parse(name, body)
    assert not parsed.notes
    labels = map(LinkLabel.decode, parsed.labels)
    return [
        (url.removeprefix(SITE), label.text, label.place) for url, label in zip(parsed.targets, labels, strict=True)
    ]


def test_a_pdf_has_the_links_that_can_be_clicked():
    first = [("/hours", "Opening"), ("/hours", "hours"), ("", "http://only.text/a")]
    third = [("www.other.test/a", "Bare"), ("next.pdf#page=2", "Next"), ("/caf\xc3\xa9", "UTF-8")]
    assert links("download", pdf(first, [], third)) == [
        ("/hours", "Opening hours", "page 1"),
        ("http://www.other.test/a", "Bare", "page 3"),
        ("/files/next.pdf#page=2", "Next", "page 3"),
        ("/caf%C3%A9", "UTF-8", "page 3"),
    ]


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def field(*code, shown):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    return begin + "".join(f"<w:r><w:instrText>{part}</w:instrText></w:r>" for part in code) + separate + shown + end


@pytest.mark.parametrize(("pages", "places"), [(2, ["page 1", "page 2"]), (5, ["", ""])])
def test_word_has_links_as_elements_and_as_fields(pages, places):
    body = [
        f'<w:hyperlink r:id="a" w:anchor="part">{run("Two ")}{run("runs")}</w:hyperlink>' * 2,
        f'<w:hyperlink w:anchor="_Toc1">{run("A bookmark")}</w:hyperlink>{run("http://only.text/")}',
        '<w:hyperlink r:id="left"><w:del><w:r><w:delText>Deleted</w:delText></w:r></w:del></w:hyperlink>',
        '<w:hyperlink r:id="drive"><w:r><w:lastRenderedPageBreak/><w:t>Drive</w:t></w:r></w:hyperlink>',
        field(' HYPERLINK "/fi', 'eld" \\l "top" \\o "A tip"', shown=run("Field")),
        field(' HYPERLINK \\l "_Toc2"', shown=field("PAGEREF _Toc2", shown=run("3"))),
        f"<w:fldSimple w:instr=' HYPERLINK /simple'>{run('Simple')}</w:fldSimple>",
        '<w:drawing><a:hlinkClick r:id="picture"/></w:drawing>',
    ]
    targets = {"a": "/a", "left": "/left", "unused": "/unused", "drive": r"\\server\a.doc", "picture": "p.html"}
    relations = {key: ("hyperlink", target) for key, target in targets.items()} | {"end": ("footer", "footer")}
    relations["notes"] = ("comments", "comments")
    file = office(
        document=("w:document", "".join(body), relations),
        footer=("w:ftr", f'<w:hyperlink r:id="a">{run("Legal")}</w:hyperlink>', {"a": ("hyperlink", "/legal")}),
        comments=("w:comments", f'<w:hyperlink r:id="a">{run("See")}</w:hyperlink>', {"a": ("hyperlink", "/see")}),
        app=("Properties", f"<Pages>{pages}</Pages>", {}),
    )
    assert links("a.docx", file) == [
        ("/a#part", "Two runs", places[0]),
        ("file://server/a.doc", "Drive", places[1]),
        ("/field#top", "Field", places[1]),
        ("/simple", "Simple", places[1]),
        ("/files/p.html", "", places[1]),
        ("/legal", "Legal", "the footer"),
        ("/see", "See", "the comments"),
    ]


def test_slides_are_numbered_as_they_are_shown():
    text = '<a:r><a:rPr><a:hlinkClick r:id="a"/></a:rPr><a:t>{}</a:t></a:r>'
    shapes = '<cNvPr descr="Logo"><a:hlinkClick r:id="a"/></cNvPr><cNvPr><a:hlinkClick r:id="jump"/></cNvPr>'
    order = '<sldIdLst><sldId id="1" r:id="two"/><sldId id="2" r:id="one"/></sldIdLst>'
    file = office(
        main=("presentation", order, {"one": ("slide", "one"), "two": ("slide", "../x/two")}),
        one=("sld", text.format("Sign ") + text.format("up"), {"a": ("hyperlink", "/up"), "n": ("notesSlide", "n")}),
        two=("sld", shapes, {"a": ("hyperlink", "/logo"), "jump": ("slide", "one")}),
        n=("notes", text.format("Source"), {"a": ("hyperlink", "/source")}),
    )
    assert links("a.pptx", file) == [
        ("/logo", "Logo", "slide 1"),
        ("/up", "Sign up", "slide 2"),
        ("/source", "Source", "notes of slide 2"),
    ]


def test_a_workbook_names_sheet_and_cell():
    with xlsxwriter.Workbook(file := BytesIO()) as book:
        book.add_worksheet("Plain").write_string("A1", "http://only.text/")
        sheet = book.add_worksheet("Prices & fees")
        sheet.write_url("B4", f"{SITE}/fees#2027")
        sheet.write_url("B5", "internal:Plain!A1")
        sheet.write_formula("C1", '=HYPERLINK("/formula", "Here")')
        sheet.write_formula("C2", '=HYPERLINK("/item/" & A1)')
    assert links("a.xlsx", file.getvalue()) == [
        ("/formula", "Here", "sheet Prices & fees, C1"),
        ("/fees#2027", "", "sheet Prices & fees, B4"),
    ]


def a(href, text="Text"):
    return f'<text:a xlink:href="{href}">{text}</text:a>'


def test_opendocument_links_are_relative_to_the_file_as_a_folder():
    deleted = f"<text:tracked-changes>{a('/deleted')}</text:tracked-changes>"
    first = f"<text:p>{a('../b.odt')}{a('#Heading')}{a('Pictures/a.png')}{a('/empty', '')}</text:p>"
    rest = f'<text:p><text:soft-page-break/>{a("/two")}</text:p><text:p text:style-name="P1">{a("/three")}</text:p>'
    style = '<style:style style:name="P1"><style:paragraph-properties fo:break-before="page"/></style:style>'
    assert links("a.odt", opendocument("text", deleted + first + rest, style, pages=3)) == [
        ("/files/b.odt", "Text", "page 1"),
        ("/two", "Text", "page 2"),
        ("/three", "Text", "page 3"),
    ]
    assert {place for *_, place in links("a.odt", opendocument("text", first + rest, pages=9))} == {""}


def test_opendocument_slides_and_sheets():
    slides = f'<draw:page/><draw:page>{a("/a")}<presentation:event-listener xlink:href="/shape"/></draw:page>'
    assert links("a.odp", opendocument("presentation", slides)) == [
        ("/a", "Text", "slide 2"),
        ("/shape", "", "slide 2"),
    ]
    cells = f"""{a("/a")}<table:table-cell table:formula='of:=HYPERLINK("/b";"B")'/>"""
    book = opendocument("spreadsheet", f'<table:table table:name="Fees">{cells}</table:table>')
    assert links("a.ods", book) == [("/a", "Text", "sheet Fees"), ("/b", "B", "sheet Fees")]


def test_an_svg_file_has_what_a_browser_shows():
    picture = """<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>
        <svg xmlns="&ns;" xmlns:xlink="http://www.w3.org/1999/xlink">
        <style>@import "fonts.css"; a { fill: url(#shade) }</style> <use href="#own"/> <image href="data:,"/>
        <a xlink:href="/a"><text>To A</text></a> <image href="photo.png"/> <!-- <a href="/comment"/> -->
        <switch><a systemLanguage="de" href="/de"/><g/><a href="/fallback"/></switch></svg>"""
    assert [link[:2] for link in links("a.svg", picture.encode())] == [
        ("/files/fonts.css", ""),
        ("/a", "To A"),
        ("/files/photo.png", ""),
        ("/de", ""),
    ]


def test_an_entity_does_not_read_a_local_file(tmp_path):
    (tmp_path / "private").write_text("private words")
    picture = f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]><svg><a href="/a">&e;</a></svg>'
    parsed = parse("a.svg", picture.encode())
    assert parsed.notes and "private words" not in repr(parsed)


def test_a_manifest_names_icons_and_pages():
    shortcut = {"url": "/new", "icons": [{"src": "new.png"}]}
    manifest = {"start_url": ".", "scope": "/app/", "icons": [{"src": "/a.png"}, 7], "shortcuts": [shortcut]}
    assert [(url, place) for url, _, place in links("site.webmanifest", json.dumps(manifest).encode())] == [
        ("/files/", "start_url"),
        ("/new", "shortcuts"),
        ("/a.png", "icons"),
        ("/files/new.png", "icons"),
    ]
    for other in ('{"icons": {"16": "extension.png"}, "main.js": {"src": "main.js"}}', "[]"):
        assert links("manifest.json", other.encode()) == []


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("a.pdf", b"", "it is empty"),
        ("a.pdf", b"%PDF-1.4 and no more", "it is damaged, or no PDF file"),
        ("a.pdf", encrypted_pdf(), "it is encrypted"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "it is encrypted"),
        ("a.docx", word("/a", "A")[:-30], "it is damaged (BadZipFile: File is not a zip file)"),
        ("a.docx", word("/a", "A" * 20_000), "it unpacks to more than 0 MiB"),
        ("a.xlsx", zipped({"a.txt": "A"}), "it is damaged, or no Office file"),
        ("a.odt", zipped({"META-INF/manifest.xml": "<manifest:encryption-data/>"}), "it is encrypted"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_gives_its_cause(name, body, cause, monkeypatch):
    monkeypatch.setattr(reading, "MAX_UNPACKED_BYTES", 10_000)
    parsed = parse(name, body)
    assert (parsed.targets, [note.message for note in parsed.notes]) == ([], [cause])


def test_a_damaged_file_is_either_read_or_named():
    chance = random.Random(1)
    samples = {"a.pdf": pdf([("/a", "A")]), "a.docx": word("/a", "A"), "a.odt": opendocument("text", a("/a"))}
    for name, sample in samples.items():
        outcomes = set()
        for _ in range(100):
            damaged = bytearray(sample)
            for _ in range(3):
                damaged[chance.randrange(len(sample))] = chance.randrange(256)
            parsed = parse(name, bytes(damaged))
            outcomes.add((parsed.kind, len(parsed.notes)))
        assert outcomes == {("file", 0), ("other", 1)}
