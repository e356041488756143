"""Counts the [[links]] of an Obsidian vault. GitHub shows them as text, so they are not checked."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from linkspider.extractors.markdown.formats import markdown_type
from linkspider.inputs.folders.folder import Folder

_WIKI_LINK_RE = re.compile(rb"\[\[[^][\n]+\]\]")


def count_wiki_links(folder: Folder, paths: Iterable[str]) -> int:
    if not any(os.path.isdir(os.path.join(folder.root, part, ".obsidian")) for part in ("", folder.part)):
        return 0
    count = 0
    for path in filter(markdown_type, paths):
        with suppress(OSError):  # the crawl reports it
            count += len(_WIKI_LINK_RE.findall(Path(path).read_bytes()))
    return count
