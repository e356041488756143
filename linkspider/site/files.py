"""Which file a web server would serve for a URL."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from linkspider import urls

FOLDERLESS_URL = "http://folder.invalid/"  # stands for a folder whose public URL is not given
INDEX_FILES = ("index.html", "index.htm", "index.xhtml", "index.php", "index.jsp", "index.asp", "default.aspx")
PAGE_ENDINGS = (".html", ".htm", ".xhtml", ".shtml", ".php", ".jsp", ".asp", ".aspx")

# A name is a URL with the escapes of its path decoded. That of a page which a server makes, and which so has no
# file's name, goes on with this sign and its query. No other sign would do, as a file's name can hold any.
_MADE = "\0"


def file_names(url: str, clean_urls: bool) -> list[str]:
    """The names that the URL can stand for, best first."""
    name, query = _name_and_query(url)
    folder, _, last = name.rpartition("/")
    if not last:
        plain = [name + index for index in INDEX_FILES]
    else:
        plain = [name] + [f"{name}.html"] * clean_urls + [f"{folder}/{_MADE}"] * (last in INDEX_FILES)
    return [name + _MADE + query] * bool(query) + [*plain, name + _MADE]


def name_of(url: str) -> str:
    name, query = _name_and_query(url)
    return name + _MADE + query if query or "." not in name.rpartition("/")[2] else name


def path_of(url: str, paths: Mapping[str, str], clean_urls: bool) -> str | None:
    """The file behind a URL, given the path of each name."""
    names = file_names(url, clean_urls) if paths and url.startswith("http") else []
    return next((paths[name] for name in names if name in paths), None)


def url_of(name: str) -> str:
    name, _, query = name.partition(_MADE)
    origin = urls.origin(name)
    return origin + quote(name[len(origin) :], safe="/!$&'()*+,:;=@[]|") + f"?{query}" * bool(query)


def is_page(name: str) -> bool:
    return _MADE in name or name.lower().endswith(PAGE_ENDINGS)


def _name_and_query(url: str) -> tuple[str, str]:
    return urls.origin(url) + re.sub("//+", "/", unquote(urls.path(url))), url.partition("#")[0].partition("?")[2]
