"""The hyperlinks of Word, PowerPoint and Excel files (Office Open XML)."""

import posixpath
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from linkspider.errors import UnreadableFileError
from linkspider.extractors.document import OFFICE_TYPES, Document
from linkspider.extractors.document_format import DocumentFormat
from linkspider.extractors.extractor import RawLink
from linkspider.extractors.files.reading import (
    ENCRYPTED,
    Archive,
    attribute,
    formula_link,
    hyperlink,
    local_name,
    parse_xml,
    text_of,
)
from linkspider.model.enums import DocumentKind

if TYPE_CHECKING:
    from lxml.etree import _Element

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # begins an encrypted file, and one of Office 97
_WORD_PARTS = ("header", "footer", "footnotes", "endnotes", "comments")
_FIELD_RE = re.compile(r'\s*HYPERLINK\s+(?:"([^"]*)"|([^\s"\\]\S*))(?:.*?\\l\s+"([^"]*)")?', re.IGNORECASE | re.DOTALL)


class Relation(NamedTuple):
    kind: str  # the last word of its type, such as hyperlink or slide
    target: str  # the name of a part, or an address outside the file
    is_external: bool


class Part:
    """One XML file of the archive, and what it refers to."""

    def __init__(self, archive: Archive, name: str) -> None:
        self.archive, self.name = archive, name
        folder, file = posixpath.split(name)
        self.relations: dict[str, Relation] = {}
        if listed := archive.read(posixpath.join(folder, "_rels", f"{file}.rels")):
            for element in parse_xml(listed):
                target, is_external = attribute(element, "Target"), element.get("TargetMode") == "External"
                if not is_external:
                    target = posixpath.normpath(posixpath.join("/", folder, unquote(target))).lstrip("/")
                kind = attribute(element, "Type").rpartition("/")[2]
                self.relations[attribute(element, "Id")] = Relation(kind, target, is_external)

    @property
    def has_hyperlinks(self) -> bool:
        return any(kind == "hyperlink" and is_external for kind, _, is_external in self.relations.values())

    def xml(self) -> "_Element":
        return self.archive.xml(self.name)

    def related(self, kind: str) -> list["Part"]:
        names = (each.target for each in self.relations.values() if each.kind == kind and not each.is_external)
        return [Part(self.archive, name) for name in dict.fromkeys(names)]

    def part_at(self, element: "_Element") -> "Part | None":
        relation = self._relation_at(element)
        return Part(self.archive, relation.target) if relation and not relation.is_external else None

    def address_at(self, element: "_Element", anchor: str = "") -> str:
        """Empty if the element leads to no address outside the file."""
        relation = self._relation_at(element)
        is_link = relation and relation.kind == "hyperlink" and relation.is_external
        return _with_anchor(relation.target, anchor) if relation and is_link else ""

    def _relation_at(self, element: "_Element") -> Relation | None:
        ids = (str(value) for key, value in element.items() if str(key).endswith("/relationships}id"))
        return self.relations.get(next(ids, ""))


def office_links(document: Document) -> Iterator[RawLink]:
    if document.body.startswith(_COMPOUND_FILE):
        is_encrypted = "EncryptedPackage".encode("utf-16-le") in document.body
        raise UnreadableFileError(ENCRYPTED if is_encrypted else "it is in the format of Office 97")
    package = Part(Archive(document.body), "")
    if not (mains := package.related("officeDocument")):
        raise UnreadableFileError("it is damaged, or no Office file")
    main, root = mains[0], mains[0].xml()
    if local_name(root) == "presentation":
        links = _presentation_links(main, root)
    elif local_name(root) == "workbook":
        links = _workbook_links(main, root)
    else:
        links = _word_links(package, main, root)
    for href, text, kind in dict.fromkeys(links):  # a text box is stored twice, for old programs and for new
        if href.strip() and not href.startswith("#"):
            yield f"file:{href}" if href.startswith("\\\\") else href, text, kind  # a network drive is no web server


def _with_anchor(address: str, anchor: str) -> str:
    return f"{address}#{anchor}" if anchor and "#" not in address else address


def _presentation_links(main: Part, root: "_Element") -> Iterator[RawLink]:
    slides = (main.part_at(element) for element in root.iterfind("{*}sldIdLst/{*}sldId"))
    for number, slide in enumerate(slides, 1):
        if slide:
            yield from _drawing_links(slide, f"slide {number}")
            for notes in slide.related("notesSlide"):
                yield from _drawing_links(notes, f"notes of slide {number}")
    for master in main.related("slideMaster"):
        yield from _drawing_links(master, "slide master")


def _drawing_links(part: Part, place: str) -> Iterator[RawLink]:
    """Of texts, shapes and pictures. A text is split into runs wherever its look changes, and each has the link."""
    texts: dict[str, str] = {}
    for click in part.xml().iter("{*}hlinkClick") if part.has_hyperlinks else ():
        if href := part.address_at(click):
            owner = click.getparent()
            assert owner is not None
            if local_name(owner) == "rPr":
                texts[href] = texts.get(href, "") + "".join(map(text_of, owner.itersiblings("{*}t")))
            elif local_name(owner) == "cNvPr":
                texts.setdefault(href, attribute(owner, "descr"))
    return (hyperlink(href, text, place) for href, text in texts.items())


def _workbook_links(main: Part, root: "_Element") -> Iterator[RawLink]:
    for element in root.iterfind("{*}sheets/{*}sheet"):
        if sheet := main.part_at(element):
            place = f"sheet {attribute(element, 'name')}"
            yield from _cell_links(sheet, place)
            for drawing in sheet.related("drawing"):
                yield from _drawing_links(drawing, place)


def _cell_links(sheet: Part, place: str) -> Iterator[RawLink]:
    content = sheet.archive.read(sheet.name)
    if not sheet.has_hyperlinks and b"HYPERLINK(" not in content:  # as in most sheets, and in the largest
        return
    for element in parse_xml(content).iter("{*}hyperlink", "{*}f"):
        if local_name(element) == "hyperlink":
            href = sheet.address_at(element, attribute(element, "location"))
            yield hyperlink(href, attribute(element, "display"), f"{place}, {attribute(element, 'ref')}")
        elif (cell := element.getparent()) is not None:
            yield from formula_link(element.text or "", f"{place}, {attribute(cell, 'r')}".removesuffix(", "))


def _word_links(package: Part, main: Part, root: "_Element") -> Iterator[RawLink]:
    """Word notes where the pages broke when it saved the file. Those are trusted if they give its count of pages."""
    page_breaks = set(root.iter("{*}lastRenderedPageBreak"))
    page_breaks = page_breaks or {each for each in root.iter("{*}br") if attribute(each, "type") == "page"}
    counts = [part.xml().findtext("{*}Pages") for part in package.related("extended-properties")]
    knows_pages = counts == [str(len(page_breaks) + 1)]
    for href, text, page in _text_links(main, root, page_breaks):
        yield hyperlink(href, text, f"page {page}" if knows_pages else "")
    for kind in _WORD_PARTS:
        for part in main.related(kind):
            yield from (hyperlink(href, text, f"the {kind}") for href, text, _ in _text_links(part, part.xml(), set()))


def _text_links(part: Part, root: "_Element", page_breaks: set["_Element"]) -> Iterator[tuple[str, str, int]]:
    """The address, text and page of each. A link without content cannot be clicked: it is left over from an edit."""
    page = 1
    fields: list[_Field] = []
    for element in root.iter():
        name = local_name(element)
        if element in page_breaks:
            page += 1
        elif name in ("hyperlink", "fldSimple"):
            href = part.address_at(element, attribute(element, "anchor")) or _field_address(attribute(element, "instr"))
            text = "".join(map(text_of, element.iter("{*}t")))
            if text or next(element.iter("{*}drawing", "{*}pict"), None) is not None:
                yield href, text, page + _begins_with_break(element, page_breaks)
        elif name == "hlinkClick":
            yield part.address_at(element), "", page
        elif name == "fldChar" and attribute(element, "fldCharType") == "begin":
            fields.append(_Field([], []))
        elif not fields:
            continue
        elif name == "instrText":
            fields[-1].code.append(element.text or "")
        elif name in ("t", "drawing", "pict"):
            fields[-1].shown.append(element.text or "")
        elif name == "fldChar" and attribute(element, "fldCharType") == "end" and (field := fields.pop()).shown:
            yield _field_address("".join(field.code)), "".join(field.shown), page


class _Field(NamedTuple):
    """The older way to write a link: a code, and what is shown for it, each in any number of runs."""

    code: list[str]
    shown: list[str]


def _field_address(code: str) -> str:
    found = _FIELD_RE.match(code)
    return _with_anchor((found[1] or found[2] or "").replace("\\\\", "\\"), found[3] or "") if found else ""


def _begins_with_break(link: "_Element", page_breaks: set["_Element"]) -> bool:
    return next(link.iter("{*}t", "{*}lastRenderedPageBreak"), None) in page_breaks


OFFICE = DocumentFormat("office", DocumentKind.FILE, tuple(OFFICE_TYPES.values()), tuple(OFFICE_TYPES), office_links)
