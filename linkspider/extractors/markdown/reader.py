"""One pass over a Markdown text, for its links, headings and ids."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal

from msgspec import Struct

from linkspider.extractors.markdown.bare_links import bare_links
from linkspider.extractors.markdown.dialects import blank_template_code, open_admonitions, split_mdx
from linkspider.extractors.markdown.front_matter import (
    describes_page,
    front_matter,
    front_matter_links,
    front_matter_title,
)
from linkspider.extractors.markdown.markup import read_markup
from linkspider.extractors.markdown.mistyped import mistyped_links

Dialect = Literal["gfm", "generator", "mdx", "notebook"]

_CUSTOM_ID_RE = re.compile(r"\{(?::|/\*)? *(?:\.[\w-]+ +)*#([^\s{}]++)[^{}]*+\}")
_LONE_RETURN_RE = re.compile(r"\r(?!\n)")
_AFTER_FENCE_RE = re.compile(r"(?:```|~~~)[ \t]++(?=\r?$)", re.MULTILINE)
_HEADING_TAG_RE = re.compile(r"<(/?)h[1-6](?=[\s>])", re.IGNORECASE)
_TAG_RE = re.compile(r"<[^<>]*>")
_INLINE_TAG_RE = re.compile(r"</?(a|code|pre|kbd|script|style)[\s>]", re.IGNORECASE)


class MarkdownLink(Struct, gc=False):
    """Its offsets are in bytes. But for an inline link or a reference, they are those of its destination."""

    href: str
    text: str
    tag: str
    start: int
    end: int
    form: Literal["", "inline", "reference", "mistyped"] = ""
    label: str = ""  # of a reference
    text_end: int = 0


class Markdown:
    """What a text holds. `text` is without front matter and JSX, and has each character at its original offset."""

    def __init__(self, text: str, dialect: Dialect = "gfm") -> None:
        if "\r" in text:
            text = _LONE_RETURN_RE.sub("\n", text)
        if "\t" in text:  # pulldown-cmark closes no code block with a fence that a tab follows, and GitHub does
            text = _AFTER_FENCE_RE.sub(lambda found: found[0].replace("\t", " "), text)
        self.front_matter = front_matter(text)
        # What is taken out becomes ASCII, so up to there bytes and characters have the same offsets.
        text = "\n" * len(self.front_matter) + text[len(self.front_matter) :]
        self.written = text
        self.is_generated = dialect in ("generator", "mdx") or describes_page(self.front_matter)
        if self.is_generated:
            text = open_admonitions(blank_template_code(text))
        self.text, self.jsx_tags = split_mdx(text) if dialect == "mdx" else (text, [])
        self.source = self.text.encode()
        self._options = _options(dialect)
        self.title = front_matter_title(self.front_matter)
        self.links = [
            MarkdownLink(href, key, "a", start, end) for href, start, end, key in front_matter_links(self.front_matter)
        ]
        self.mistyped: list[MarkdownLink] = []
        self.headings: list[str] = []
        self.ids: list[str] = []
        self.undefined: list[tuple[int, int]] = []  # the spans of references that have no definition
        self._words: list[str] = []  # the text so far, of which links and headings take their part
        self._open_links: list[tuple[MarkdownLink, int]] = []  # each with the number of words before it
        self._raw_link: tuple[MarkdownLink, int] | None = None  # an <a> that is not closed yet
        self._heading_start = 0  # the number of words before it
        self._raw_heading: int | None = None  # the same, for an <h2> that is not closed yet
        self._footnotes: dict[str, int] = {}  # the number that each is shown as
        self._is_raw_code = False
        self._bare_end = 0  # of the last bare link
        self._limit = len(self.source)  # of the next
        self._read_jsx()
        self._read_events()

    def definitions(self) -> dict[str, tuple[int, int]]:
        """The span of each reference's definition, by its label in folded case."""
        import pyromark

        found = pyromark.reference_definitions(self.text, options=self._options)
        return {label.casefold(): (each["span"]["start"], each["span"]["end"]) for label, each in found.items()}

    def _events(self) -> Iterator[tuple[Any, Any]]:
        import pyromark

        return pyromark.events_with_range(
            self.text, options=self._options, merge_text=True, broken_link_callback=self._note_undefined
        )

    def _note_undefined(self, reference: Any) -> None:
        if reference["link_type"] != "Shortcut":  # [word] alone is more often no link
            self.undefined.append((reference["span"]["start"], reference["span"]["end"]))

    def _read_events(self) -> None:
        events, previous = self._events(), {"end": 0}
        for event, place in events:
            if "Text" in event:
                self._read_text(event["Text"], place)
            elif type(event) is str:  # a line break or a rule
                self._words.append("\n")
            elif "End" in event:
                self._close(_name(event["End"]), previous)
            elif "Start" in event:
                self._open(event["Start"], place, events)
            elif "Code" in event:
                self._words.append(event["Code"])
            elif "InlineHtml" in event:
                self._read_inline_html(place["start"], place["end"])
            elif "InlineMath" in event:
                self._words.append(f"${event['InlineMath']}$")
            elif "FootnoteReference" in event:
                number = self._footnotes.setdefault(event["FootnoteReference"].casefold(), len(self._footnotes) + 1)
                self._words.append(str(number))
            previous = place
        self._close_raw_link()

    def _read_text(self, text: str, place: dict[str, int]) -> None:
        self._words.append(text)
        if "://" in text or "www." in text:
            self._read_bare_links(place["start"], place["end"])
        if ("](" in text or ")[" in text) and not self._is_raw_code and not self._open_links:
            for href, start, end in mistyped_links(self.source, place["start"], place["end"]):
                self.mistyped.append(MarkdownLink(href, "", "a", start, end, "mistyped"))
        if self.is_generated and "{" in text:  # to GitHub, {#name} is text
            self.ids += _CUSTOM_ID_RE.findall(text)

    def _open(self, tag: Any, place: dict[str, int], events: Iterator[tuple[Any, Any]]) -> None:
        match name := _name(tag):
            case "Link" | "Image":
                link = self._add_link(tag[name], "a" if name == "Link" else "img", place)
                self._open_links.append((link, len(self._words)))
            case "Heading":
                self._heading_start = len(self._words)
            case "TableCell":
                self._limit = place["end"]
            case "HtmlBlock":
                self._read_html_block(events)
            case "CodeBlock":
                while "End" not in next(events)[0]:
                    pass
            case "FootnoteDefinition":
                self.ids += [f"fn-{tag[name]}", f"fnref-{tag[name]}"]

    def _close(self, name: str, previous: dict[str, int]) -> None:
        match name:
            case "Paragraph" | "Item":
                self._close_raw_link()
                self._is_raw_code = False
            case "Link" | "Image":
                link, start = self._open_links.pop()
                link.text += "".join(self._words[start:])
                link.text_end = link.start if previous["start"] == link.start else previous["end"]
                if name == "Image":
                    del self._words[start:]
                    self._name_outer_link(link.text)
            case "Heading":
                self.headings.append("".join(self._words[self._heading_start :]))
            case "Table":
                self._limit = len(self.source)

    def _read_inline_html(self, start: int, end: int) -> None:
        markup = self.source[start:end].decode()
        is_end = markup.startswith("</")
        added = [] if is_end and self._raw_heading is None else self._read_markup(markup, start)
        if not (known := _INLINE_TAG_RE.match(markup)):
            if added:
                self._name_outer_link(added[0].text)
        elif known[1] in "aA":
            self._close_raw_link()
            if added:
                added[0].text = ""  # its title has stood in
                self._raw_link = added[0], len(self._words)
        else:
            self._is_raw_code = not is_end

    def _close_raw_link(self) -> None:
        if self._raw_link:
            (link, start), self._raw_link = self._raw_link, None
            link.text += "".join(self._words[start:])

    def _name_outer_link(self, text: str) -> None:
        """A link that begins with an image has that image's text."""
        if outer := self._open_links[-1] if self._open_links else self._raw_link:
            link, start = outer
            if not link.text and start == len(self._words):
                link.text = text

    def _add_link(self, data: dict[str, str], tag: str, place: dict[str, int]) -> MarkdownLink:
        link = MarkdownLink(data["dest_url"], "", tag, place["start"], place["end"])
        if "\\" in link.href and ":" not in link.href:  # GitHub escapes it, so no browser takes it for a slash
            link.href = link.href.replace("\\", "%5C")
        kind = data["link_type"]
        if kind == "Inline":
            link.form = "inline"
        elif kind == "Autolink" or kind == "Email":
            link.start, link.end = link.start + 1, link.end - 1
            if kind == "Email":
                link.href = f"mailto:{link.href}"
        else:
            link.form, link.label = "reference", data["id"]
        self.links.append(link)
        return link

    def _read_bare_links(self, start: int, end: int) -> None:
        if self._open_links or self._raw_link or self._is_raw_code:
            return
        for url, begins, ends in bare_links(self.source, max(start, self._bare_end), end, self._limit):
            self.links.append(MarkdownLink(url, self.source[begins:ends].decode(), "a", begins, ends))
            self._bare_end = ends

    def _read_html_block(self, events: Iterator[tuple[Any, Any]]) -> None:
        lines = []
        for event, place in events:
            if "End" in event:
                break
            if "Html" in event:
                lines.append((place["start"], place["end"]))
        markup, start = bytearray(), lines[0][0]
        for line_start, line_end in lines:  # in a quote, the > before each line is no part of the HTML
            markup += b" " * (line_start - start - len(markup)) + self.source[line_start:line_end]
        self._read_markup(markup.decode(), start)

    def _read_jsx(self) -> None:
        """A component can mean anything by `src`, so only `href`, `id` and plain HTML count."""
        offset = counted = 0
        for start, tag in self.jsx_tags:
            offset, counted = offset + len(self.text[counted:start].encode()), start
            if component := re.match(r"<[A-Z][\w.-]*", tag):
                tag = "<a".ljust(component.end()) + tag[component.end() :]
            self._read_markup(tag, offset, is_blanked=True)

    def _read_markup(self, markup: str, offset: int, is_blanked: bool = False) -> list[MarkdownLink]:
        found = read_markup(markup)
        self.ids += found.ids
        self._add_raw_headings(markup, found.headings)
        if not found.links:
            return []
        added = []
        counted = 0
        for span, tag in sorted(found.links, key=lambda link: link[0].start):
            size = len if is_blanked else _size
            offset, counted = offset + size(markup[counted : span.start]), span.start
            added.append(MarkdownLink(span.href, span.text, tag, offset, offset + size(markup[span.start : span.end])))
        self.links += added
        return added

    def _add_raw_headings(self, markup: str, headings: list[str]) -> None:
        """One goes on in the Markdown that follows if it is inline, as in a table, or holds an empty line."""
        if self._raw_heading is None and not headings:
            return
        tags = list(_HEADING_TAG_RE.finditer(markup))
        if self._raw_heading is not None and tags:
            rest = _TAG_RE.sub("", markup[: tags[0].start()])
            self.headings.append("".join(self._words[self._raw_heading :]) + rest)
            self._raw_heading = None
        self.headings += headings
        if headings and tags and not tags[-1][1]:
            self._raw_heading = len(self._words)
            self._words.append(self.headings.pop())


def _name(tag: str | dict[str, Any]) -> str:
    """The parser gives a tag that has data as a dict with one key."""
    return tag if isinstance(tag, str) else next(iter(tag))


def _size(text: str) -> int:
    return len(text.encode())


@cache
def _options(dialect: Dialect) -> Any:
    """GitHub looks for formulas only after links, and Jupyter before."""
    from pyromark import Options

    options = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH | Options.ENABLE_TASKLISTS
    return options | Options.ENABLE_MATH if dialect == "notebook" else options
