"""Finds and reads the host's configuration files, in a folder or beside it."""

import json
import os
import tomllib
from collections.abc import Callable
from typing import Any

from linkspider.errors import StartError
from linkspider.inputs.folders.hosting import netlify, vercel
from linkspider.inputs.folders.hosting.rules import Hosting
from linkspider.inputs.folders.repository import folders_above
from linkspider.options.parsers import read_text

_CLOUDFLARE_FILES = ("wrangler.toml", "wrangler.json", "wrangler.jsonc")

Config = dict[str, Any]


def read_hosting(root: str) -> Hosting:
    """Of one host. Netlify takes `_redirects` before netlify.toml."""
    hosting = Hosting()
    toml = _find(root, "netlify.toml", tomllib.loads, _netlify_output)
    redirects = os.path.normpath(os.path.join(root, "_redirects"))
    if os.path.isfile(redirects):
        nearby = (os.path.join(root, os.pardir, name) for name in _CLOUDFLARE_FILES)
        netlify.add_redirects_file(hosting, redirects, _read(redirects), not toml and any(map(os.path.isfile, nearby)))
        hosting.files.append(redirects)
    if toml:
        _add(netlify.add_netlify_toml, hosting, *toml)
    if hosting.files:
        hosting.clean_urls, hosting.own_paths = True, netlify.OWN_PATHS
    elif found := _find(root, "vercel.json", json.loads, lambda config: config.get("outputDirectory")):
        _add(vercel.add_vercel_json, hosting, *found)
    return hosting


def _find(
    root: str, name: str, parse: Callable[[str], Config], output_of: Callable[[Config], str | None]
) -> tuple[str, str, Config] | None:
    """Its path, text and content. A file further up than the folder's parent must name the folder as its output."""
    for level, folder in enumerate([root, *folders_above(root)]):
        if not os.path.isfile(path := os.path.normpath(os.path.join(folder, name))):
            continue
        text = _read(path)
        try:
            config = parse(text)
            output = output_of(config)
            is_named = output and os.path.realpath(os.path.join(folder, output.lstrip("/"))) == os.path.realpath(root)
        except (ValueError, AttributeError, TypeError) as error:
            if level > 1:
                continue
            raise StartError(f"{path} is not valid: {error}") from None
        if level == 0 or is_named or (level == 1 and not output):
            return path, text, config
    return None


def _netlify_output(config: Config) -> str | None:
    build = config.get("build", {})
    return f"{build.get('base', '')}/{build['publish']}" if "publish" in build else None


def _add(
    add: Callable[[Hosting, str, str, Config], None], hosting: Hosting, path: str, text: str, config: Config
) -> None:
    try:
        add(hosting, path, text, config)
    except (ValueError, AttributeError, TypeError) as error:
        raise StartError(f"{path} is not valid: expected a list of rules ({error})") from None
    hosting.files.append(path)


def _read(path: str) -> str:
    try:
        return read_text(path)
    except (OSError, ValueError) as error:
        raise StartError(f"cannot read the host's rules: {error}") from None
