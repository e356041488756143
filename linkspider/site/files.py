"""Which file a web server would serve for a URL."""

import re
from urllib.parse import quote, unquote

from linkspider import urls

INDEX_FILES = ("index.html", "index.htm", "index.xhtml", "index.php", "index.jsp", "index.asp", "default.aspx")
PAGE_ENDINGS = (".html", ".htm", ".xhtml", ".shtml", ".php", ".jsp", ".asp", ".aspx")


def file_names(url: str, clean_urls: bool) -> list[str]:
    """The names that the URL can stand for, best first. A name is a URL with its escapes decoded."""
    name = urls.origin(url) + re.sub("//+", "/", unquote(urls.path(url)))
    if name.endswith("/"):
        return [name + index for index in INDEX_FILES]
    return [name, f"{name}.html"] if clean_urls else [name]


def url_of(name: str) -> str:
    origin = urls.origin(name)
    return origin + quote(name[len(origin) :], safe="/!$&'()*+,:;=@[]|")


def is_page(name: str) -> bool:
    return name.lower().endswith(PAGE_ENDINGS)
