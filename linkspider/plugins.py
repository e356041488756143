"""Finds and loads plug-ins. The built-in formats, checks and reports are plug-ins too."""

import importlib
import importlib.util
import pkgutil
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from linkspider.errors import OptionError, PluginError, describe_error
from linkspider.options import parsers
from linkspider.util.text import did_you_mean

ENTRY_POINT_GROUP = "linkspider.plugins"
FILE_MODULE_PREFIX = "linkspider_plugin_"  # so that a file called html.py or pipelines.py shadows nothing


@dataclass(frozen=True)
class Plugin:
    """The base of Extractor, Check and Report."""

    name: str


@dataclass(frozen=True)
class BrokenPlugin(Plugin):
    """An installed one that cannot be loaded. The user did not ask for it, so it must not keep a run from starting."""

    error: PluginError


Kind = TypeVar("Kind", bound=Plugin)


def plugin_name(name: object) -> str:
    """Options read names in lower case, and split them at commas and spaces."""
    if not isinstance(name, str) or len(parsers.names(name)) != 1:
        raise PluginError('a plug-in needs a name of one word, as in @linkspider.check("my_check")')
    return parsers.names(name)[0]


def built_in(package: str, kind: type[Kind]) -> list[Kind]:
    """The plug-ins in a package and its subpackages, so that adding one is adding a file."""
    found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    modules = [importlib.import_module(name) for name in sorted(module.name for module in found)]
    return [plugin for plugin in dict.fromkeys(_plugins_in(modules)) if isinstance(plugin, kind)]


def added(sources: Iterable[Any]) -> list[Plugin]:
    """The plug-ins of installed packages, and those that the `plugins` option gives or names."""
    from importlib.metadata import entry_points  # slow to import, and the parser's workers do without

    plugins: list[Plugin] = []
    for point in entry_points(group=ENTRY_POINT_GROUP):
        try:
            plugins += _load(point.value)
        except PluginError as error:
            plugins.append(BrokenPlugin(point.name.lower(), error))
    for source in sources:
        plugins += _load(source)
    return list(dict.fromkeys(plugins))


def import_object(name: str) -> Any:
    """What `module`, `file.py`, `module:name` or `file.py:name` stands for."""
    source, attribute = name, ""
    if ":" in name and not name.endswith(".py"):
        source, _, attribute = name.rpartition(":")
    try:
        module = _import_users_file(Path(source)) if source.endswith(".py") else _import_nearby(source)
        return getattr(module, attribute) if attribute else module
    except (Exception, SystemExit) as error:
        raise PluginError(f"cannot load {name}: {describe_error(error)}") from error


def import_file(name: str, path: Path) -> ModuleType:
    """Imports a module, or a package by its __init__.py, under a name of our choice."""
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # Not `exec_module`: its cache would miss an edit that leaves the file's size and second as they were.
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def choose(option: str, names: Iterable[str], known: list[Kind]) -> list[Kind]:
    """The plug-ins that an option names. `all` and `default` stand for several, `none` for none."""
    wanted = set(names)
    choices = {plugin.name for plugin in known} | {"all", "default", "none"}
    if unknown := sorted(wanted - choices):
        raise OptionError(f"{option}: unknown name {unknown[0]}; {did_you_mean(unknown[0], choices)}")
    if "default" in wanted:
        wanted |= {plugin.name for plugin in known if getattr(plugin, "default", False)}
    return [plugin for plugin in known if "all" in wanted or plugin.name in wanted]


def _load(source: Any) -> list[Plugin]:
    loaded = import_object(str(source)) if isinstance(source, str | Path) else source
    if found := list(_plugins_in([loaded])):
        return found
    raise PluginError(f"plugins: {source} is no extractor, check or report, and holds none")


def _plugins_in(sources: Iterable[Any]) -> Iterator[Plugin]:
    for source in sources:
        members = vars(source).values() if isinstance(source, ModuleType) else [source]
        yield from (member for member in members if isinstance(member, Plugin))


def _import_users_file(path: Path) -> ModuleType:
    _add_to_path(path.absolute().parent)  # as for a script, its neighbours can be imported
    return import_file(FILE_MODULE_PREFIX + path.stem, path)


def _import_nearby(name: str) -> ModuleType:
    _add_to_path(Path.cwd())  # a console script does not look there, where users keep their modules
    return importlib.import_module(name)


def _add_to_path(folder: Path) -> None:
    """Last, so that it shadows nothing; and for good, as a plug-in may import more when it runs."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    importlib.invalidate_caches()
