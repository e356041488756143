"""Which links may be mere variants of a page, and the form that such links share.

Only links that a program made qualify: those in a page's template or metadata, those that the site marks nofollow,
those that refer to the page that they are on, and those on a copy. What an author wrote in the content never does.
"""

from enum import Enum, auto
from typing import NamedTuple
from urllib.parse import unquote

from linkspider.heuristics.lists import PAGING_PARAMETERS, SORTING_PARAMETERS, is_dated, is_day_archive
from linkspider.heuristics.parameters import VIEW_PARAMETERS, names_a_view, page_path
from linkspider.model.enums import PageFlag
from linkspider.model.links import LinkLabel, Qualifier
from linkspider.site.page import Page
from linkspider.util import urls

_VIEW_NAMES = (*VIEW_PARAMETERS, "view")  # their values are part of the form


class Kind(Enum):
    """What a sample must be, to show that the others of its form need no request."""

    VIEW = auto()  # a copy that leads to nothing new
    SORT_ORDER = auto()  # the same, and its source's heading proves it a copy
    DAY = auto()  # of a calendar: a page that leads to nothing new
    DATA = auto()  # anything that works


class VariantForm(NamedTuple):
    path: str  # empty for the path of the page that the link is on
    query: str  # the names of the parameters that vary
    is_combined: bool = False  # with other parameters
    kind: Kind = Kind.VIEW

    def __str__(self) -> str:
        if not self.query:
            return self.path
        return f"{self.path}?{'...&' if self.is_combined else ''}{self.query}"


def may_be_variant(url: str, label: LinkLabel, source_url: str) -> bool:
    """A quick test that is true of all that `variant_form` accepts, and of a little more."""
    if label.loaded:
        return _is_generated_asset(url, label, source_url)
    if "?" in url or Qualifier.METADATA in label.qualifiers or page_path(url) != urls.path(url):
        return True
    return _is_tool(url, source_url) or _is_calendar_day(url, label)


def variant_form(url: str, label: LinkLabel, source: Page) -> VariantForm | None:
    """None for a link that is always requested."""
    if label.loaded:
        return VariantForm(urls.path(url), "*", kind=Kind.DATA)
    parameters = dict(urls.parameters(url))
    if Qualifier.METADATA in label.qualifiers or (label.tag == "link" and names_a_view(url)):
        last = urls.path(url).rstrip("/").rpartition("/")[2]
        ending = last if last in ("feed", "rss", "atom", "embed") else "*"
        return VariantForm(f"<link rel={label.rel}> /{ending}", _query(parameters), kind=Kind.DATA)
    if label.tag not in ("a", "area"):
        return None
    path, own_path = page_path(url), page_path(source.url)
    is_generated = source.looks_like_variant or Qualifier.NOFOLLOW in label.qualifiers or label.in_template
    if _is_calendar_day(url, label):
        return VariantForm("/YYYY/MM/DD/", "", kind=Kind.DAY)
    if not parameters:
        return _path_form(url, source)

    if path != own_path:
        names_source = any(_names_page(value, source.url) for value in parameters.values())
        if source.looks_like_variant and source.result.flags & PageFlag.NOFOLLOW:
            return VariantForm(path, "*")
        return VariantForm(path, _query(parameters)) if is_generated or names_source else None
    given, own = set(urls.parameters(url)), set(urls.parameters(source.url))
    changed = dict(sorted(given - own))
    is_combined = not given.isdisjoint(own)
    if not is_combined and (PAGING_PARAMETERS.issuperset(changed) or is_dated("http://site/?" + url.partition("?")[2])):
        return None  # the ninth page of a list can lead to something new, though the eight before it did not
    if changed and SORTING_PARAMETERS.issuperset(changed):
        return VariantForm("", _query(changed), is_combined, Kind.SORT_ORDER)
    toggles = own <= given or given <= own
    return VariantForm("", _query(changed or parameters), is_combined) if is_generated or toggles else None


def narrows(url: str, source_url: str) -> bool:
    """Whether the URL is the source's with further parameters, as a filter's is."""
    return urls.path(url) == urls.path(source_url) and set(urls.parameters(url)) > set(urls.parameters(source_url))


def tool_form(url: str) -> VariantForm:
    return VariantForm(f"{urls.path(urls.folder(url))}*", "")


def _path_form(url: str, source: Page) -> VariantForm | None:
    if page_path(url) != urls.path(url) and page_path(source.url) != urls.path(source.url):
        return VariantForm(f"(session){page_path(url)}", "")
    if _is_tool(url, source.url):
        return tool_form(url)
    return None


def _is_generated_asset(url: str, label: LinkLabel, source_url: str) -> bool:
    """Whether a script that serves a stylesheet serves this image of it too, as load.php?image=add does."""
    return label.tag == "css" and "?" in url and urls.path(url) == urls.path(source_url)


def _is_calendar_day(url: str, label: LinkLabel) -> bool:
    """A blog's calendar links each day's number to a list of posts that the month's list has too."""
    return label.text.isdecimal() and is_day_archive(url)


def _is_tool(url: str, source_url: str) -> bool:
    """Whether it is a link such as /wiki/Special:WhatLinksHere/Fern on /wiki/Fern."""
    folder, _, name = source_url.rpartition("/")
    return (
        bool(name)
        and "." not in name
        and url.startswith(folder + "/")
        and url.endswith("/" + name)
        and url != source_url
    )


def _query(parameters: dict[str, str]) -> str:
    return "&".join(f"{name}={value if name in _VIEW_NAMES else '*'}" for name, value in sorted(parameters.items()))


def _names_page(value: str, url: str) -> bool:
    """As in ?title=Fern or ?next=/wiki/Fern, on /wiki/Fern."""
    path = unquote(urls.path(url))
    name = path.rstrip("/").rpartition("/")[2]
    return bool(name) and (value.replace(" ", "_") == name or value.partition("?")[0].endswith(path))
