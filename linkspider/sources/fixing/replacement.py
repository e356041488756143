"""What to write in the place of one link."""

import os
import posixpath
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from linkspider.extractors.markdown.climbing import ABOVE_ROOT
from linkspider.extractors.scanned import LinkSyntax
from linkspider.finding import Finding
from linkspider.model.enums import VerdictName
from linkspider.sources.fixing.style import (
    escaped_like,
    is_relative,
    names_host,
    new_address,
    relative_path,
    spelled_like,
)
from linkspider.sources.locator import Location, Locator
from linkspider.sources.source_file import RST_TYPE, SOURCE_TYPES, SourceFile
from linkspider.sources.written import WrittenLink
from linkspider.util import urls

_NO_WAY = "there is no sure way to write the new address there"


class Replacement(NamedTuple):
    href: str = ""
    written: str = ""  # the same, with the file's escapes
    obstacle: str = ""  # why there is none


def replacement_at(locator: Locator, finding: Finding, location: Location) -> Replacement:
    """For a finding that has a suggestion."""
    link = location.link
    if location.remark:
        return Replacement(obstacle=location.remark)
    if link is None or location.target is None:
        return Replacement(obstacle="the link was not found in a file")
    if link.shown != link.written:
        return Replacement(obstacle="it holds a password")
    old, _, old_fragment = locator.site.urls[location.target].partition("#")
    new, has_fragment, new_fragment = finding.suggestions_by_target.get(location.target, finding.suggestion).partition(
        "#"
    )
    written_address, mark, fragment = link.span.href.strip().partition("#")
    if "#" in finding.url or has_fragment:
        mark, fragment = has_fragment, fragment if new_fragment == old_fragment else new_fragment
    # The finding may be that of a copy, such as / for /index.html.
    is_same_page = new == finding.url.partition("#")[0]
    address = written_address if is_same_page else _address(locator, location, link, written_address, old, new)
    if has_fragment and new == location.url == location.base and not is_same_page and not locator.sources:
        address = ""
    if address is None or link.span.form == LinkSyntax.ROLE:
        return Replacement(obstacle=_NO_WAY)
    href = spelled_like(address + mark + fragment, link)
    if _is_shared(locator, location, link, href):
        return Replacement(obstacle="it may be right for another page that is made from the same file")
    written = escaped_like(href, link)
    if is_same_page and "}#" in link.written:  # as in {% link a.md %}#top, the address stands in a template's tag
        written = link.written.partition("#")[0] + "".join(written.partition("#")[1:])
    if link.span.is_rigid and len(written) != len(link.written):
        return Replacement(obstacle="a table or a title would have to be redrawn")
    return Replacement(href, written) if written != link.written else Replacement(obstacle=_NO_WAY)


def _is_shared(locator: Locator, location: Location, link: WrittenLink, href: str) -> bool:
    """Whether the link leads elsewhere on other pages, where the change could break it."""
    site, page = locator.site, location.pages[0]
    if link.content_type in SOURCE_TYPES.values():
        source = locator.page_files.file_of(page)
        return href.startswith("#") and (source is None or link.file != source.real_path)

    def works(url: str | None) -> bool:
        target = site.data.find_url(url or "")
        return target is not None and site.verdicts[target].name == VerdictName.OK

    others = [other.url for other in locator.pages_of_file(page) if other is not page and location.base == page.url]
    return any(works(urls.resolve(url, link.span.href)) and not works(urls.resolve(url, href)) for url in others)


def _address(locator: Locator, location: Location, link: WrittenLink, address: str, old: str, new: str) -> str | None:
    if names_host(address):  # a preview server only stands in for the site
        public = locator.site.public_url
        return new_address(address, public(old), public(new), public(location.base))
    if address.startswith(ABOVE_ROOT) and is_relative(link.written) and urls.origin(new) == urls.origin(old):
        # It climbs above a repository's root, and stays relative.
        return relative_path(urls.path(new), urls.path(urls.folder(location.base)), link.written)
    source = locator.page_files.file_of(location.pages[0]) if link.content_type in SOURCE_TYPES.values() else None
    is_in_site = urls.origin(new) == urls.origin(location.url)
    if source is None or not is_in_site:
        return new_address(address, old, new, location.base)
    if is_relative(address) and (link.file != source.real_path or len(location.pages) > 1):
        return None  # in a snippet, it may mean something else on each page
    if address.lower().endswith(tuple(SOURCE_TYPES)):
        page = locator.site.page(new)
        target = locator.page_files.file_of(page) if page else None
        return _path_to(target.path, source, link, address) if target else None
    is_markdowns_own = link.content_type != RST_TYPE and not link.is_value
    if link.span.form == LinkSyntax.FILE or (is_markdowns_own and is_relative(address) and locator.tree.links_by_file):
        paths = locator.tree.named(unquote(posixpath.basename(urls.path(new))))
        if len(paths) == 1:
            return _path_to(paths[0], source, link, address)
        if link.span.form == LinkSyntax.FILE or len(paths) > 1:
            return None
    return new_address(address, old, new, location.base)


def _path_to(path: str, source: SourceFile, link: WrittenLink, like: str) -> str:
    """As a link in `source` names another file of the sources."""
    if like.startswith("/"):
        way = "/" + Path(os.path.relpath(path, source.root)).as_posix()
    else:
        end, start = (Path(os.path.abspath(each)).as_posix() for each in (path, source.path))
        way = relative_path(end, posixpath.dirname(start), like)
    return way if link.span.form == LinkSyntax.FILE else quote(way, safe="/!$&'()*+,;=@")
