"""Writes a new address in the style of the old one."""

import html
import json
import posixpath
import re
from urllib.parse import quote, unquote

from linkspider.extractors.document import CSS_TYPE, MARKDOWN_TYPE
from linkspider.extractors.link_spans import ENTITY_RE
from linkspider.extractors.markdown.formats import NOTEBOOK_TYPE
from linkspider.site.files import PLACEHOLDER_ORIGIN
from linkspider.sources.source_file import RST_TYPE, shared_start
from linkspider.sources.written import WrittenLink
from linkspider.util import urls

_SCHEME_RE = re.compile(r"[a-z][a-z\d+.-]*:", re.IGNORECASE)
_NON_ASCII_RE = re.compile(r"(?:%[89A-F][\dA-F])+", re.IGNORECASE)
_ESCAPE_RE = re.compile(rf"{ENTITY_RE.pattern}|\\[^\w\s]|\\_")
_MARKUP = ' "<>\\`{|}'  # in a URL, they would end a value or a table's cell, or begin an escape, code or a template


def names_host(href: str) -> bool:
    return href.startswith("//") or bool(_SCHEME_RE.match(href))


def is_relative(href: str) -> bool:
    return not href.startswith("/") and not names_host(href)


def new_address(address: str, old: str, new: str, base: str) -> str | None:
    """`address` led to the URL `old`, perhaps by a generator's doing. None of them has a fragment."""
    is_direct = urls.resolve(base, address) == old
    if not new.startswith(urls.FETCHED_SCHEMES) or urls.origin(old) != urls.origin(new) or _SCHEME_RE.match(address):
        if new.startswith(PLACEHOLDER_ORIGIN):
            return None
        scheme, _, rest = new.partition(":")
        if address.startswith("//") and scheme in ("https", old.partition(":")[0]):
            return rest
        return new if is_direct or urls.origin(old) != urls.origin(new) else _with_new_end(address, old, new)
    changed = _with_new_end(address, old, new)
    if not is_direct or (urls.folder(old) == urls.folder(new) and changed and urls.resolve(base, changed) == new):
        return changed
    if address.startswith("//"):
        return new.partition(":")[2]
    rooted = new.removeprefix(urls.origin(new))
    if address.startswith("/"):
        return rooted
    path, mark, query = rooted.partition("?")
    return relative_path(path, urls.path(urls.folder(base)), address) + mark + query


def relative_path(path: str, folder: str, like: str) -> str:
    """From a folder. It begins with ./ if `like` does, or if it would otherwise be taken for something else."""
    parent, name = posixpath.split(path)
    way = posixpath.relpath(parent, folder)
    relative = name if way == "." else f"{way}/{name}"
    needs_dot = not relative or ":" in relative.partition("/")[0]
    return "./" + relative if needs_dot or (like.startswith("./") and not relative.startswith("../")) else relative


def _with_new_end(address: str, old: str, new: str) -> str | None:
    """Replaces the parts of the path that differ, if the address has them all."""
    old_parts, new_parts = urls.path(old).split("/"), urls.path(new).split("/")
    kept = min(shared_start(old_parts, new_parts), len(old_parts) - 1, len(new_parts) - 1)
    written = address.partition("?")[0].split("/")
    replaced = len(old_parts) - kept
    if list(map(unquote, written[-replaced:])) != list(map(unquote, old_parts[kept:])):
        return None
    return ("/".join(written[:-replaced] + new_parts[kept:]) or "./") + "".join(new.partition("?")[1:])


def spelled_like(href: str, link: WrittenLink) -> str:
    """With percent-escapes where the old one has them, and where the file's syntax needs them."""
    old = link.span.href.strip()
    if not old.isascii() or (link.content_type.startswith(MARKDOWN_TYPE) and "%" not in old):
        href = _NON_ASCII_RE.sub(_decoded, href)
    if " " in old:
        href = href.replace("%20", " ")
    unsafe = "".join(character for character in _MARKUP if character not in old)
    if link.opener != '"' and "'" not in old and link.content_type != RST_TYPE:
        unsafe += "'"
    if link.opener == "(" and (href.count("(") != href.count(")") or not _is_markdown(link)):
        unsafe += "()"
    return "".join(quote(character, safe="") if character in unsafe else character for character in href)


def escaped_like(href: str, link: WrittenLink) -> str:
    """With the entities and backslashes of the old one, and the spaces around it."""
    is_json = link.content_type.startswith(NOTEBOOK_TYPE)
    try:
        old = json.loads(f'"{link.written}"') if is_json else link.written
    except ValueError:  # it goes on in a cell's next line, which is another string
        return link.written
    escapes = {
        written[1] if written[0] == "\\" else html.unescape(written): written for written in _ESCAPE_RE.findall(old)
    }
    if link.is_value and link.content_type != CSS_TYPE and "&" not in link.span.href:
        escapes["&"] = "&amp;"
    new = old.replace(old.strip(), "".join(escapes.get(character, character) for character in href), 1)
    return json.dumps(new, ensure_ascii=link.written.isascii())[1:-1] if is_json else new


def _is_markdown(link: WrittenLink) -> bool:
    return not link.content_type.startswith((CSS_TYPE, "text/html", "application/xhtml"))


def _decoded(escapes: re.Match[str]) -> str:
    text = unquote(escapes[0])
    return text if text.isprintable() and "\N{REPLACEMENT CHARACTER}" not in text else escapes[0]
