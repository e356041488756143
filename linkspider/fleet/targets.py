"""The nodes in scrapy.cfg, read as scrapyd-client reads them, and which of them each site is on."""

import configparser
import os
import re
from hashlib import sha256
from pathlib import Path

from scrapy.utils.conf import closest_scrapy_cfg, get_sources

from linkspider.errors import OptionError
from linkspider.fleet.node import ScrapydNode
from linkspider.fleet.site_files import SiteFile, key_for
from linkspider.options import parsers
from linkspider.util import urls


def read_nodes(folder: Path) -> list[ScrapydNode]:
    """The project's scrapy.cfg alone says which nodes there are, or each user's own targets would move the sites."""
    path = closest_scrapy_cfg(folder) or closest_scrapy_cfg()
    if not path:
        raise OptionError(
            f"there is no scrapy.cfg to name the nodes: not in {folder}, the current folder, or above them"
        )
    own = _read([path])
    sections = [section for section in own if section.startswith("deploy:")] or ["deploy"]
    if sections[0] not in own:
        raise OptionError(f"{path} names no node: add a [deploy:NAME] section with a url for each")
    config = _read([*filter(os.path.isfile, get_sources(use_closest=False)), path])
    try:
        return [_node(config, section) for section in sections]
    except ValueError as error:
        raise OptionError(f"{path}: {error}") from None


def place(sites: list[SiteFile], nodes: list[ScrapydNode]) -> dict[ScrapydNode, list[SiteFile]]:
    """By rendezvous hashing: a new node takes an even share from the others, and no other site moves."""
    placed: dict[ScrapydNode, list[SiteFile]] = {node: [] for node in nodes}
    for site in sites:
        pinning = [node for node in nodes if site.key in node.pinned]
        if len(pinning) > 1:
            raise OptionError(
                f"scrapy.cfg: {site.name} is in the sites of both {pinning[0].name} and {pinning[1].name}"
            )
        chosen = max(pinning or nodes, key=lambda node: sha256(f"{node.name}\n{site.key}".encode()).digest())
        placed[chosen].append(site)
    return placed


def unmatched_pins(sites: list[SiteFile], nodes: list[ScrapydNode]) -> list[str]:
    """A notice for each. It is no error, since another folder may have the site."""
    keys = {site.key for site in sites}
    pins = [(node, key) for node in nodes for key in sorted(node.pinned - keys)]
    return [f"scrapy.cfg: {key} is in the sites of {node.name}, and is not in this folder" for node, key in pins]


def _read(paths: list[str]) -> configparser.ConfigParser:
    config = configparser.ConfigParser()
    for path in paths:
        try:
            config.read_string(parsers.read_text(path), path)
        except (configparser.DuplicateSectionError, configparser.DuplicateOptionError, OSError, ValueError) as error:
            raise OptionError(str(error)) from None
        except configparser.ParsingError as error:  # its message quotes the line, which may hold a password
            line = getattr(error, "lineno", None) or error.errors[0][0]
            raise OptionError(f"{path}, line {line}: expected a [section], or name = value in one") from None
    return config


def _node(config: configparser.ConfigParser, section: str) -> ScrapydNode:
    """A target inherits from [deploy], and $NAME stands for an environment variable."""

    def value(key: str) -> str:
        holder = section if config.has_option(section, key) else "deploy"
        try:
            return os.path.expandvars(config.get(holder, key, fallback=""))
        except configparser.InterpolationError:
            raise ValueError(f"[{section}] {key}: write a % as %%") from None

    resolved = urls.resolve("about:blank", value("url")) or ""
    if not resolved.startswith(("http://", "https://")):
        raise ValueError(f"[{section}] needs a url, such as http://host:6800, without quotes")
    url, credentials = urls.split_credentials(resolved)
    user, _, password = credentials.partition(":")
    if value("username"):
        user, password = value("username"), value("password")
    names = (name.strip() for name in re.split(r"[,\n]", value("sites")))
    return ScrapydNode(
        name=section.partition(":")[2] or "default",
        url=url.rstrip("/"),
        project=value("project") or "linkspider",
        login=(user.encode(), password.encode()) if user else None,
        pinned=frozenset(key_for(name) for name in names if name),
    )
