"""Links that climb above a repository's root. A browser would stop at the root of a site, but GitHub's lies higher."""

import posixpath
import re

from linkspider.heuristics.files import FILE_ENDINGS
from linkspider.heuristics.hosts import is_github_page, is_github_template
from linkspider.util import urls

HOST_SCHEME = "github:"  # for the pages that GitHub has beside the files, which are not checked
ABOVE_ROOT = "/..%2F"  # begins the path that a link gets which climbs out to no page of GitHub's

_BRANCH_RE = re.compile(r"\.\./(?:main|master)(?:/|$)")
_REPOSITORY_RE = re.compile(r"(?:\.\./){3}(?:\.\./[\w-]+/)?[\w-][\w.-]*")  # of the same owner, or of another


def within_repository(href: str, url: str) -> str:
    """The href, unless it leaves the repository: for another host, one of GitHub's pages or a path that no file has."""
    if href.startswith("//"):
        return f"https:{href}"  # GitHub's own scheme
    if ".." not in href or ":" in href.partition("/")[0]:
        return href
    if is_github_template(url) and is_github_page(f"../{href}".partition("?")[0].partition("#")[0]):
        return f"{HOST_SCHEME}../{href}"  # its text is shown at pull/1 or issues/1
    if href.count("..") <= url.count("/") - 3 and not href.startswith("/"):  # it has too few steps to get there
        return href
    written = re.split("[?#]", href)[0]
    folder = "" if href.startswith("/") else urls.path(urls.folder(url))[1:]
    path = posixpath.normpath(folder + written.lstrip("/"))
    if path != ".." and not path.startswith("../"):
        return href
    is_on_branch = href.startswith("/../") or _BRANCH_RE.match(path)
    is_repository = _REPOSITORY_RE.fullmatch(path) and not path.lower().endswith(FILE_ENDINGS)
    if is_github_page(path) or is_on_branch or is_repository:
        return HOST_SCHEME + path + href[len(written) :]
    return "/" + (path + "/").replace("../", "..%2F").removesuffix("/") + href[len(written) :]


def is_above_root(url: str) -> bool:
    return urls.path(url).startswith(ABOVE_ROOT)
