"""The names that `import linkspider` offers. Each is imported on first use, so that `--help` starts at once."""

from importlib import import_module
from typing import Any

_MODULES = {
    "linkspider.api": ["Result", "crawl", "load"],
    "linkspider.checks.check": ["check"],
    "linkspider.finding": ["Finding"],
    "linkspider.extractors.document": ["Document"],
    "linkspider.extractors.extractor": ["extractor"],
    "linkspider.reports.analysis": ["Analysis"],
    "linkspider.reports.report": ["report"],
    "linkspider.site.page": ["Link", "Page"],
    "linkspider.site.site": ["Site"],
    "linkspider.errors": [
        "LinkspiderError",
        "LoginError",
        "OptionError",
        "OutageError",
        "OutputError",
        "PluginError",
        "StartError",
        "StoreError",
    ],
}


def public_name(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'linkspider' has no attribute {name!r}")
