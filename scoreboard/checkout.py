"""The linkspider that is being scored."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Mapping
from pathlib import Path

OWN = Path(__file__).resolve().parent.parent


def crawl_command(checkout: Path, options: Mapping[str, str]) -> list[str]:
    """To be run in the checkout: `-m` then imports its code, whatever the environment has installed."""
    python = sys.executable if checkout == OWN else str(checkout / ".venv/bin/python")
    arguments = [word for name, value in options.items() for word in ("-a", f"{name}={value}")]
    return [python, "-m", "scrapy", "crawl", "site", *arguments]


def checkout_path(text: str) -> Path:
    path = Path(text).resolve()
    if path != OWN and not (path / ".venv/bin/python").exists():
        raise ArgumentTypeError(f"{path} has no .venv; run `uv sync` there")
    return path
