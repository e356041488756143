"""What is noted about a page besides its links: title, anchors, flags and hashes."""

import re
from collections.abc import Iterator
from hashlib import sha1
from urllib.parse import unquote

import turbohtml
from msgspec import json

from linkspider.extractors.anchor_qualifiers import hides_referrer
from linkspider.extractors.attribute_values import refresh_delay, refresh_url
from linkspider.extractors.document import Document, Note, ParsedDocument
from linkspider.extractors.json_ld import json_ld_things
from linkspider.extractors.named_parent import named_parent
from linkspider.extractors.page_type import page_type
from linkspider.extractors.phrases import has_phrase, unmatched_directives
from linkspider.extractors.resolver import Resolver
from linkspider.extractors.sketch import text_and_sketch
from linkspider.extractors.slips import slips_in
from linkspider.extractors.topic import topic_of
from linkspider.heuristics import wording
from linkspider.heuristics.markup import (
    MOUNT_POINTS,
    SEARCH_CRAWLERS,
    STREAMED_REDIRECT,
    has_parking_script,
    streamed_status,
)
from linkspider.model.enums import NoteTopic, PageFlag
from linkspider.model.links import LinkLabel
from linkspider.util import urls

MAX_TITLE = 500
BLANK_TEXT = 80  # characters
SHELL_LINKS = 2
SHELL_TEXT = 1_000  # characters of header and footer around an empty place for an app
NOTICE_TEXT = 3_000  # characters; a longer page is an article about maintenance
HUMAN_CHECK_TEXT = 1_000  # characters; a longer page has a form with such a question
STUB_TEXT = 400  # characters; a page with more has content of its own, whatever it refreshes to
STUB_DELAY = 10  # seconds
_MASKED_TEXT = 30_000  # a longer page is neither a soft 404 nor an empty calendar, so it is not worth masking

_VALUED_DIRECTIVE_RE = re.compile(r"max-[\w-]+\s*:\s*[\w-]*|unavailable_after\s*:(?:\s*[a-z]+day,|\s*[a-z]{3},)?[^,;]*")
_LEADING_TAG_RE = re.compile(rb"(\xef\xbb\xbf)?\s*<[a-zA-Z!?]")
_SCRIPT_TYPES_RE = re.compile(r"^\s*+(module\s*)?$|(java|ecma)script", re.IGNORECASE)
_VISIBLE_WITHOUT_TEXT = "a[href],img,svg,canvas,video,audio,frame,iframe,object,embed,input"
_ROBOTS_TAGS = f"meta:is({','.join(f'[name={name} i]' for name in SEARCH_CRAWLERS if name.isalpha())})"
_OWN_FORM = "textarea:not([name*=captcha]),input[type=email i]"  # a form with more to it than a check for robots
_MOUNT_POINTS = ",".join(MOUNT_POINTS)
_MOUNT_IDS = frozenset(selector[1:] for selector in MOUNT_POINTS if selector.startswith("#"))


def describe_page(document: Document, parsed: ParsedDocument) -> None:
    """Fills in `parsed`. This takes scripts and styles out of the tree, so it comes after the extractors."""
    dom = document.dom
    things = json_ld_things(dom)
    parsed.named_parent = named_parent(document, parsed, things)
    parsed.page_type = page_type(dom, things)
    for template in dom.select("template"):  # no fragment reaches into a shadow root
        template.clear()
    anchors = [node.attr("id") for node in dom.select("[id]")] + [node.attr("name") for node in dom.select("a[name]")]
    parsed.anchors = json.encode(list(filter(None, anchors))).decode()
    parsed.title = urls.hide_credentials(_title(dom)[:MAX_TITLE])
    scripts = [node for node in dom.select("script") if _SCRIPT_TYPES_RE.search(node.attr("type") or "")]
    images, heading_nodes = dom.select("img"), dom.select("h1")
    heading = next(filter(None, (node.text.strip() for node in heading_nodes)), "")
    refresh = _refresh(dom) or document.refresh_header
    parsed.flags |= _meta_flags(dom)
    if dom.select_one("input[type=password i]"):
        parsed.flags |= PageFlag.PASSWORD
    if parsed.flags & PageFlag.LINKS_EXTRACTED:
        parsed.notes += [Note(NoteTopic.MARKUP, fault) for fault in dict.fromkeys(slips_in(dom, images, scripts))]

    script_text = " ".join(node.text for node in dom.select("script")) if document.text_directives else ""
    may_stream = any("/_next/" in (node.attr("src") or "") for node in scripts)

    body = dom.select_one("body")  # before the tree changes, which discards its index
    for node in [*dom.select("script"), *dom.select("style"), *dom.select("noscript")]:
        node.extract()
    text, parsed.sketch = text_and_sketch(body, heading_nodes)
    headings = f"{parsed.title}\n{heading[:MAX_TITLE]}"
    loads_script = any("src" in node.attrs for node in scripts)
    parsed.flags |= _emptiness_flags(dom, text, loads_script, bool(heading))
    parsed.flags |= _wording_flags(document, parsed.title, headings, text)
    if heading:
        parsed.flags |= PageFlag.HEADING
    if scripts:
        parsed.flags |= PageFlag.SCRIPTS
    if _LEADING_TAG_RE.match(document.body):
        parsed.flags |= PageFlag.MARKUP
    if loads_script and not _MOUNT_IDS.isdisjoint(anchors):
        parsed.flags |= PageFlag.APP_MOUNT
    if may_stream:
        _note_streamed_error(parsed, document)
    if document.is_offsite:
        parsed.topic = topic_of(" ".join(body.strings) if body else "")
    if document.text_directives and not parsed.flags & (PageFlag.APP_SHELL | PageFlag.CHALLENGE):
        missing = unmatched_directives(f"{text} {script_text}", document.text_directives)  # a script may show its data
        parsed.notes += [Note(NoteTopic.TEXT_FRAGMENT, directive) for directive in missing]
    _note_refresh_stub(parsed, document, refresh, text, may_stream and bool(dom.select_one(STREAMED_REDIRECT)))
    _set_hashes(parsed, document.url, headings, text, [node.attr("src") or "" for node in images])


def _wording_flags(document: Document, title: str, headings: str, text: str) -> int:
    flags = 0
    if wording.says_not_found(headings):
        flags |= PageFlag.NOT_FOUND_WORDS
    if wording.is_challenge_title(title):
        flags |= PageFlag.CHALLENGE
    if document.not_found_text and has_phrase(f"{title}\n{text}", document.not_found_text):
        flags |= PageFlag.NOT_FOUND_TEXT
    if len(text) < HUMAN_CHECK_TEXT and wording.asks_if_human(f"{title}\n{text}"):
        flags |= 0 if document.dom.select_one(_OWN_FORM) else PageFlag.HUMAN_CHECK
    if len(text) < NOTICE_TEXT:
        if flags & PageFlag.NOT_FOUND_WORDS and wording.is_error_heading(headings):
            flags |= PageFlag.ERROR_HEADING
        if wording.says_trouble(headings) and not wording.says_denied(headings):
            flags |= PageFlag.TROUBLE_WORDS
        if wording.says_closed(headings):
            flags |= PageFlag.NOTICE
        if wording.says_parked(headings) or has_parking_script(document.body):
            flags |= PageFlag.PARKED | PageFlag.NOTICE
        if wording.says_no_results(text):
            flags |= PageFlag.NO_RESULTS
    return flags


def _note_streamed_error(parsed: ParsedDocument, document: Document) -> None:
    status = streamed_status(document.body)
    if status == 404:
        parsed.flags |= PageFlag.STREAMED_404
    elif status and not parsed.flags & PageFlag.HEADING:
        parsed.flags |= PageFlag.STREAMED_500
    elif status:  # the page has content of its own, and may catch the error
        parsed.notes.append(Note(NoteTopic.MARKUP, "streamed content is missing: the server failed while making it"))


def _title(dom: turbohtml.Document) -> str:
    """An image in SVG can have one too."""
    node = dom.select_one(":is(head,body)>title")
    return " ".join(node.text.split()) if node else ""


def _refresh(dom: turbohtml.Document) -> str:
    """The content of a <meta> that refreshes with or without scripts."""
    nodes = dom.select(":not(noscript)>meta[http-equiv=refresh i]")
    return next(filter(None, (node.attr("content") for node in nodes)), "")


def _meta_flags(dom: turbohtml.Document) -> int:
    flags = 0
    for node in dom.select(_ROBOTS_TAGS):
        flags |= robots_flags(node.attr("content") or "")
    if any(hides_referrer(node.attr("content")) for node in dom.select("meta[name=referrer i]")):
        flags |= PageFlag.NO_REFERRER
    return flags


def robots_flags(directives: str) -> int:
    """From <meta name="robots"> or the X-Robots-Tag header."""
    words = set(_directives_for_search(directives.lower()))
    flags = 0
    if words & {"noindex", "none"}:
        flags |= PageFlag.NOINDEX
    if words & {"nofollow", "none"}:
        flags |= PageFlag.NOFOLLOW
    return flags


def _directives_for_search(directives: str) -> Iterator[str]:
    """What follows a crawler's name, as in "GPTBot: noindex", is for it alone, up to the ; that ends a header."""
    for header in _VALUED_DIRECTIVE_RE.sub("", directives).split(";"):
        crawler = ""
        for word, colon in re.findall(r"([\w*-]+)\s*(:?)", header):
            if colon:
                crawler = word
            elif crawler in SEARCH_CRAWLERS:
                yield word


def _note_refresh_stub(parsed: ParsedDocument, document: Document, refresh: str, text: str, is_streamed: bool) -> None:
    """A streamed redirect stands in the site's whole layout, which had been sent by then."""
    if not (href := refresh_url(refresh)) or refresh_delay(refresh) > STUB_DELAY:
        return
    if not is_streamed and len(" ".join(text.split())) > STUB_TEXT:
        return
    target = Resolver(document.base, document.query_encoding).resolve(href)
    page = target.partition("#")[0]
    links = zip(parsed.targets, map(LinkLabel.decode, parsed.labels), strict=True)
    if not is_streamed and any(label.clicked and url.partition("#")[0] != page for url, label in links):
        return  # a splash page, whose other links must be checked
    if page.startswith(("http://", "https://")) and page != document.url:
        parsed.refresh = target
        parsed.flags |= PageFlag.REFRESH_STUB
        if refresh_delay(refresh) == 0:
            parsed.flags |= PageFlag.INSTANT_REFRESH


def _emptiness_flags(dom: turbohtml.Document, text: str, loads_script: bool, has_heading: bool) -> int:
    flags = 0
    if len(text) < _MASKED_TEXT and len("".join(text.split(None, BLANK_TEXT))) < BLANK_TEXT:
        flags |= PageFlag.BLANK
        if not text.strip() and not dom.select_one(_VISIBLE_WITHOUT_TEXT):
            flags |= PageFlag.EMPTY
        is_filled = has_heading or dom.select_one("input[type=password i]")
        if loads_script and not is_filled and len(dom.select("a[href],frame,iframe")) <= SHELL_LINKS:
            flags |= PageFlag.APP_SHELL
    mount = dom.select_one(_MOUNT_POINTS) if loads_script and len(text) < SHELL_TEXT else None
    if mount and len(mount.text.strip()) < BLANK_TEXT and not mount.select_one("a[href],img"):
        flags |= PageFlag.APP_SHELL
    return flags


def _set_hashes(parsed: ParsedDocument, url: str, headings: str, text: str, images: list[str]) -> None:
    words, pictures = f"{parsed.title}\n{text}".encode(), "\n".join(images).encode()
    address = url[len(urls.origin(url)) :]
    parsed.content_hash = parsed.template_hash = _hash(words + pictures)
    if len(text) < _MASKED_TEXT:
        if parsed.flags & (PageFlag.NOT_FOUND_WORDS | PageFlag.TROUBLE_WORDS):
            headings, words = _strip_url(headings, address), _strip_url(words.decode(), address).encode()
        parsed.template_hash = _hash(_masked(words, address) + pictures)
    parsed.heading_hash = _hash(_masked(headings.encode(), address))


def _masked(text: bytes, address: str) -> bytes:
    """Without what differs between two copies of one template: the address asked for, numbers and spacing."""
    if len(address) > 1:
        for spelling in dict.fromkeys([address, unquote(address)]):
            text = text.replace(spelling.encode(), b"")
    return text.translate(None, b"0123456789 \t\r\n")


def _strip_url(text: str, address: str) -> str:
    """A "not found" page may quote just the last part of the address: "Sorry, old-prices was not found"."""
    for spelling in (address, unquote(address)):
        text = text.replace(spelling, "") if len(address) > 1 else text
    path = unquote(address.partition("?")[0])
    name = path.rstrip("/").rpartition("/")[2]
    for part in (path, path[1:], name, name.rpartition(".")[0]):
        if len(part) > 2:
            text = re.sub(rf"(?<!\w){re.escape(part)}(?!\w)", "", text)
    return text


def _hash(content: bytes) -> int:
    return int.from_bytes(sha1(content, usedforsecurity=False).digest()[:7])
