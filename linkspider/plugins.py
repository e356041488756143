"""The three plug-in interfaces, and where plug-ins are found. The built-in parts are plug-ins too."""

from __future__ import annotations

import importlib
import pkgutil
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

from linkspider.errors import OptionError, PluginError
from linkspider.options.values import nearest

if TYPE_CHECKING:
    from linkspider.checks import Finding
    from linkspider.extractors.document import Document
    from linkspider.reports import Results
    from linkspider.site import Site

ENTRY_POINT_GROUP = "linkspider.plugins"

Extract = Callable[["Document"], Iterable[tuple[str, str, str]]]
Find = Callable[["Site"], Iterable["Finding"]]
Write = Callable[["Results", Path], None]


@dataclass(frozen=True)
class Extractor:
    """Finds links in documents of some media types, and yields `(href, text, tag)` for each."""

    name: str
    extract: Extract
    types: tuple[str, ...] = ("text/html", "application/xhtml+xml")


@dataclass(frozen=True)
class Check:
    """Looks at a crawled site and yields findings. One that is not `default` runs only when `checks` names it."""

    name: str
    find: Find
    default: bool = True
    needs_text: bool = False


@dataclass(frozen=True)
class Report:
    """Writes files into the folder that it is given. Several reports can share a name."""

    name: str
    write: Write


Plugin = TypeVar("Plugin", Extractor, Check, Report)


def extractor(name: str, types: Iterable[str] = Extractor.types) -> Callable[[Extract], Extractor]:
    return lambda function: Extractor(name, function, tuple(types))


def check(name: str, default: bool = True, needs_text: bool = False) -> Callable[[Find], Check]:
    return lambda function: Check(name, function, default, needs_text)


def report(name: str) -> Callable[[Write], Report]:
    return lambda function: Report(name, function)


def built_in(package: str, kind: type[Plugin]) -> list[Plugin]:
    """The plug-ins in a package's modules, so that adding one is adding a file."""
    names = sorted(found.name for found in pkgutil.iter_modules(importlib.import_module(package).__path__))
    modules = [importlib.import_module(f"{package}.{name}") for name in names]
    return [plugin for plugin in dict.fromkeys(_within(modules)) if isinstance(plugin, kind)]


def added(sources: Iterable[Any]) -> list[Extractor | Check | Report]:
    """The plug-ins of installed packages, and those that the `plugins` option gives or names."""
    from importlib.metadata import entry_points

    named = [point.value for point in entry_points(group=ENTRY_POINT_GROUP)]
    plugins = []
    for source in (*named, *sources):
        found = list(_within([imported(str(source)) if isinstance(source, str | Path) else source]))
        if not found:
            raise PluginError(f"plugins: {source} is no extractor, check or report, and holds none")
        plugins += found
    return list(dict.fromkeys(plugins))


def imported(name: str) -> Any:
    """What `module`, `file.py`, `module:name` or `file.py:name` stands for."""
    source, _, attribute = (name, "", "") if name.endswith(".py") or ":" not in name else name.rpartition(":")
    try:
        module = _run_file(source) if source.endswith(".py") else _import_nearby(source)
        return getattr(module, attribute) if attribute else module
    except Exception as error:
        raise PluginError(f"cannot load {name}: {describe(error)}") from error


def choose(option: str, names: Iterable[str], known: list[Plugin]) -> list[Plugin]:
    """The plug-ins that an option names. `all` and `default` stand for several, `none` for none."""
    wanted = set(names)
    choices = {plugin.name for plugin in known} | {"all", "default", "none"}
    if unknown := sorted(wanted - choices):
        raise OptionError(f"{option}: unknown name {unknown[0]}; {nearest(unknown[0], choices)}")
    if "default" in wanted:
        wanted |= {plugin.name for plugin in known if getattr(plugin, "default", False)}
    return [plugin for plugin in known if "all" in wanted or plugin.name in wanted]


def describe(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())


def _within(sources: Iterable[Any]) -> Iterator[Extractor | Check | Report]:
    for source in sources:
        members = vars(source).values() if isinstance(source, ModuleType) else [source]
        yield from (member for member in members if isinstance(member, Extractor | Check | Report))


def _run_file(path: str) -> ModuleType:
    # It gets a name of its own, so that a file called html.py or pipelines.py shadows nothing.
    module = ModuleType(f"linkspider_plugin_{Path(path).stem}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    exec(compile(Path(path).read_bytes(), path, "exec"), vars(module))
    return module


def _import_nearby(name: str) -> ModuleType:
    # A console script does not look in the current folder, where users keep their modules.
    sys.path.append(here := str(Path.cwd()))
    try:
        return importlib.import_module(name)
    finally:
        sys.path.remove(here)
