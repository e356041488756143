"""What a run takes over from the last finished crawl in its folder."""

import os
from collections.abc import Set
from contextlib import suppress
from pathlib import Path

from linkspider.errors import StoreError
from linkspider.history.losses import LossFinder
from linkspider.history.memory import BEQUEATHED, INHERITED, Memory
from linkspider.job.folders import Folder
from linkspider.site import Site
from linkspider.site.files import FOLDERLESS_URL
from linkspider.store import FINISHED
from linkspider.store.packing import pack, unpack
from linkspider.store.peek import Peek


class Inheritance:
    def __init__(self, out: Path, site: Site, folder: Folder | None) -> None:
        self.notices: list[str] = []
        self._site = site
        self._earlier: Peek | None = None
        self._memory = Memory()
        names = _names(site, folder, out)
        try:
            if (out / FINISHED).exists():
                self._earlier = Peek(out / FINISHED)
                self._memory = unpack(self._earlier.recall(BEQUEATHED), Memory)
        except StoreError as error:
            self.notices.append(f"Nothing is remembered of earlier runs: {error}.")
        if self._memory.runs and names.isdisjoint(self._memory.site):
            self.notices.append(f"Nothing is remembered of earlier runs: those in {out} were of another site.")
            self._memory = Memory()
        self._memory.site = sorted(names)

    def loss_finder(self, unchanged: Set[str]) -> LossFinder | None:
        with suppress(StoreError):
            return LossFinder(self._earlier, self._site, unchanged) if self._earlier and self._memory.runs else None
        return None

    def store(self) -> None:
        """Copies the memory into this run's store, which then needs the earlier one no more."""
        self._site.store.remember(INHERITED, pack(self._memory))

    def close(self) -> None:
        if self._earlier:
            self._earlier.close()


def _names(site: Site, folder: Folder | None, out: Path) -> set[str]:
    """A folder without a public URL is known by its place, and by its place beside `out` if both are moved."""
    if folder and folder.url == FOLDERLESS_URL:
        root = os.path.realpath(folder.root)
        with suppress(ValueError):  # Windows has no way from one drive to another
            return {root, os.path.relpath(root, out.resolve())}
        return {root}
    return {*site.scope.roots, *site.run.starts[:1]}
