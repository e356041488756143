"""From what users type as a start to URLs, or to a folder."""

import os
import re
from dataclasses import dataclass, field
from hashlib import sha1
from urllib.request import url2pathname

from linkspider.errors import OptionError
from linkspider.inputs.bare_hosts import as_url
from linkspider.inputs.folders.folder import Folder
from linkspider.inputs.folders.inference import open_folder
from linkspider.inputs.folders.markdown_starts import is_file_name, open_repository, unread_markdown
from linkspider.inputs.url_list import read_start_file
from linkspider.options.options import Options
from linkspider.options.url_patterns import UrlPattern
from linkspider.site.files import PLACEHOLDER_ORIGIN
from linkspider.start_secrets import StartSecrets
from linkspider.util import urls
from linkspider.util.paths import unreserved
from linkspider.util.redaction import redact, tokens_in, without_tokens


@dataclass
class Starts:
    """The start URLs, with the credentials that were typed into them and the folder that serves them."""

    urls: list[str] = field(default_factory=list)
    credentials: dict[str, str] = field(default_factory=dict)  # by origin
    secrets: StartSecrets = field(default_factory=StartSecrets)  # which `urls` have masks for
    folder: Folder | None = None
    paths: list[str] = field(default_factory=list)  # the files and folders among them
    name: str = ""  # for the output folder
    preview: tuple[str, str] | None = None  # a public URL, and the URL on a preview server that stands for it
    assumed: list[str] = field(default_factory=list)  # what no option has said, in words


def find_starts(options: Options) -> Starts:
    starts = Starts()
    paths = starts.paths
    for typed in options.start:
        typed = url2pathname(typed[7:]) if typed.lower().startswith("file://") else typed
        # A folder that is named after a host, as mirrors are, is meant only if it is typed as a path.
        if os.path.exists(typed) and (os.path.isfile(typed) or not as_url(typed) or typed.endswith(("/", os.sep))):
            paths.append(typed)
        elif not is_file_name(typed) and (url := as_url(typed, options.logs_in)):
            starts.urls.append(url)
        else:
            raise OptionError(f"start: {redact(typed)} is no URL, and there is no such file or folder")
    if options.start_file:
        starts.urls += read_start_file(options.start_file, options.logs_in)
    for position, url in enumerate(starts.urls):
        url, credentials = urls.split_credentials(url)
        starts.urls[position] = url.partition("#")[0] if "#/" not in url and "#!" not in url else url
        if credentials:
            starts.credentials[urls.origin(url)] = credentials
    starts.secrets = StartSecrets(starts.urls)
    starts.urls = list(map(starts.secrets.mask_text, starts.urls))
    if paths:
        base_url, repository = _base_url(options), open_repository(paths, options)
        starts.folder, starts.assumed = repository or open_folder(paths, base_url, options)
        if not repository:
            starts.assumed += unread_markdown(paths)
        elif base_url:  # / stays the repository's root
            starts.preview = base_url, PLACEHOLDER_ORIGIN
        on_disk = [url for path in paths for url in starts.folder.start_urls(path)]
        starts.urls = (_not_excluded(on_disk, options) if repository else on_disk) + starts.urls
    elif options.root:
        raise OptionError("root is for local files and folders, and start names none")
    elif options.base_url and starts.urls:
        starts.preview = _preview(_base_url(options), starts.urls[0])
        starts.assumed = [f"{starts.preview[1]} stands for {starts.preview[0]}"]
    starts.urls = list(dict.fromkeys(starts.urls))
    starts.name = unreserved(_name([_readable(path) for path in paths] or _public(starts.urls)))
    return starts


def _not_excluded(files: list[str], options: Options) -> list[str]:
    """Each of a repository's files is a start, so nothing else could leave one unread."""
    patterns = list(map(UrlPattern, options.exclude))
    return [url for url in files if not any(pattern.search(url) for pattern in patterns)] or files


def _base_url(options: Options) -> str:
    if not options.base_url:
        return ""
    typed = options.base_url
    url = urls.resolve(PLACEHOLDER_ORIGIN, typed) if typed.startswith("/") else as_url(typed)
    if not url or not url.startswith("http") or "?" in url or "#" in url:
        raise OptionError(f"base_url: {redact(typed)} is not the URL of a folder")
    return urls.split_credentials(url)[0].removesuffix("/") + "/"


def _preview(public: str, start: str) -> tuple[str, str]:
    """The start's folder stands for the public URL, unless the server evidently has the public site's own paths."""
    if public.startswith(PLACEHOLDER_ORIGIN):
        raise OptionError("base_url: for a preview server, give the whole public URL, and not just a path")
    path = urls.path(public)
    is_local = urls.is_localhost(start) or urls.is_ip_address(start)
    is_under_path = (urls.path(start) + "/").startswith(path) and urls.origin(start) != urls.origin(public)
    if is_under_path and (is_local or path != "/"):
        return public, urls.origin(start) + path
    if public.startswith(folder := urls.folder(start)) and public != folder:
        raise OptionError(f"base_url: {public} lies within {folder}, so that is no preview of it")
    return public, folder


def _public(starts: list[str]) -> list[str]:
    tokens = tokens_in(starts)
    return [redact(without_tokens(url, tokens)).partition("://")[2] for url in starts]


def _readable(path: str) -> str:
    whole = os.path.abspath(path)
    here = os.getcwd()
    within = whole.removeprefix(os.path.join(here, "")) if whole != here else os.path.basename(whole)
    return within.replace(os.sep, "/")


def _name(starts: list[str]) -> str:
    """Differs between sites, so that they never share an output folder by default."""
    plain = starts[0].strip("/")
    name = re.sub(r"[^\w.-]+", "_", plain).strip("._")
    if len(starts) > 1 or len(name) > 80 or not re.fullmatch(r"[a-z0-9.-]+(:\d+)?(/[a-z][a-z0-9.-]*)*", plain):
        return f"{name[-80:] or 'site'}-{sha1(' '.join(sorted(starts)).encode(errors='replace')).hexdigest()[:6]}"
    return name
