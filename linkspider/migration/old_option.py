"""Reads what the option `old` names: a stored crawl, a sitemap, or a list."""

import os
import re
import zlib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

from msgspec.structs import replace

from linkspider.errors import OptionError, StoreError
from linkspider.extractors.document import Document
from linkspider.extractors.sitemap import sitemap_links
from linkspider.inputs.bare_hosts import as_url
from linkspider.inputs.starts import Starts
from linkspider.inputs.url_list import file_errors, read_limited
from linkspider.migration.comparison import outcomes_of
from linkspider.migration.old_list import listed, merged, read_old_list
from linkspider.migration.old_site import OldSite, old_site_of, stored_old_site
from linkspider.migration.outcome import OldUrlResult
from linkspider.site.build import build_site
from linkspider.site.site import Site
from linkspider.store.connection import FINISHED
from linkspider.store.database import Store
from linkspider.util import urls
from linkspider.util.redaction import redact

_SQLITE_SIGN = b"SQLite format 3\0"
_SITEMAP_SIGN_RE = re.compile(rb"\x1f\x8b|(\xef\xbb\xbf)?\s*<(\?xml|!--|urlset|sitemapindex)")


def read_old(typed: str, starts: Starts, out: Path) -> OldSite | None:
    """None if it is `out`, and this is the first run. The credentials in a sitemap's URL are added to `starts`."""
    if os.path.realpath(typed) == os.path.realpath(out) and not (out / FINISHED).exists():
        return None
    old = _from_path(typed, out) if os.path.exists(typed) else _from_url(typed, starts)
    for url in old.sitemaps:
        if (starts.folder and starts.folder.serves(url)) or (
            starts.preview and urls.is_in_folder(url, starts.preview[0])
        ):
            raise OptionError(f"old: {redact(url)} would be read from the new site: download it, and give the file")
    if not old.urls and not old.sitemaps:
        raise OptionError(f"old: {typed}: it holds no URL")
    mask = starts.secrets.mask_text
    old.sitemaps = list(map(mask, old.sitemaps))
    for entry in old.urls:
        entry.url, entry.expected = mask(entry.url), mask(entry.expected)
        entry.profile = replace(entry.profile, url=mask(entry.profile.url))
    return old


def _from_url(typed: str, starts: Starts) -> OldSite:
    url = as_url(typed, has_login=True)
    if not url or ("://" not in typed and "/" not in typed):
        raise OptionError(f"old: there is no file or folder {redact(typed)}")
    url, credentials = urls.split_credentials(url)
    if credentials:
        starts.credentials.setdefault(urls.origin(url), credentials)
    return OldSite(sitemaps=[url])


def _from_path(path: str, out: Path) -> OldSite:
    with file_errors("old", path):
        if os.path.isdir(path) or _begins_with(path, _SQLITE_SIGN):
            return _from_crawl(Path(path), out)
        content = _read(path)
        if _SITEMAP_SIGN_RE.match(content):
            return _from_sitemap(Path(path))
        return read_old_list(content, path)


def _read(path: str) -> bytes:
    """PowerShell saves a download as UTF-16."""
    content = read_limited(path)
    return content.decode("utf-16").encode() if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else content


def _begins_with(path: str, sign: bytes) -> bool:
    with open(path, "rb") as file:
        return file.read(len(sign)) == sign


def _from_crawl(path: Path, out: Path) -> OldSite:
    try:
        with closing(Store.open_folder(path)) as store:
            site = build_site(store)
            is_out = store.path.resolve() == (out / FINISHED).resolve()
            return _from_last_run(site) if is_out else old_site_of(site)
    except StoreError as error:
        raise OptionError(f"old: {error}") from None


def _from_last_run(site: Site) -> OldSite:
    """This run will replace that crawl. The same command again must not forget what it has found missing."""
    old, earlier = old_site_of(site), stored_old_site(site.store)
    old.was_replaced = True
    if not earlier.was_replaced:
        return old
    if earlier.roots != old.roots:
        return earlier
    current = {entry.url for entry in old.urls}
    remembered = [
        outcome.old
        for outcome in outcomes_of(site)
        if outcome.result != OldUrlResult.KEPT or outcome.lost_anchors or outcome.old.url not in current
    ]
    old.urls = merged([*remembered, *old.urls])
    return old


def _from_sitemap(first: Path) -> OldSite:
    """The sitemaps that an index names are read from beside it, if they were saved too."""
    old, paths = OldSite(), [first]
    for path in paths:
        try:
            links = list(sitemap_links(Document("", "", _read(str(path)), is_named_sitemap=True)))
        except (SyntaxError, zlib.error) as error:  # ElementTree's errors are SyntaxErrors
            raise ValueError(f"{path.name} cannot be read as a sitemap: {error}") from None
        for href, _, tag in links:
            if not (url := as_url(href)):
                raise ValueError(f"{path.name}: {redact(href)[:100]!r} is no URL")
            saved = first.with_name(os.path.basename(unquote(urls.path(url))) or first.name)
            if tag != "sitemap":
                old.urls.append(listed(url))
            elif saved == first or not saved.is_file():
                old.sitemaps.append(urls.split_credentials(url)[0])
            elif saved not in paths:
                paths.append(saved)
    old.urls = merged(old.urls)
    return old
