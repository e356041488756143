"""Which file a web server would serve for a URL."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from linkspider import urls

FOLDERLESS_URL = "http://folder.invalid/"  # stands for a folder whose public URL is not given
INDEX_FILES = ("index.html", "index.htm", "index.xhtml", "index.php", "index.jsp", "index.asp", "default.aspx")
PAGE_ENDINGS = (".html", ".htm", ".xhtml", ".shtml", ".php", ".jsp", ".asp", ".aspx")


def file_names(url: str, clean_urls: bool) -> list[str]:
    """The names that the URL can stand for, best first. A name is a URL with its escapes decoded."""
    name = urls.origin(url) + re.sub("//+", "/", unquote(urls.path(url)))
    if name.endswith("/"):
        return [name + index for index in INDEX_FILES]
    return [name, f"{name}.html"] if clean_urls else [name]


def path_of(url: str, paths: Mapping[str, str], clean_urls: bool) -> str | None:
    """The file behind a URL, given the path of each name."""
    names = file_names(url, clean_urls) if paths and url.startswith("http") else []
    return next((paths[name] for name in names if name in paths), None)


def url_of(name: str) -> str:
    origin = urls.origin(name)
    return origin + quote(name[len(origin) :], safe="/!$&'()*+,:;=@[]|")


def is_page(name: str) -> bool:
    return name.lower().endswith(PAGE_ENDINGS)
