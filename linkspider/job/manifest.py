"""Which files in an output folder are linkspider's own, and whether they are still as it wrote them."""

import os
import zlib
from collections.abc import Iterable
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path

from msgspec import DecodeError, Struct, json

from linkspider.errors import OutputError, StoreError
from linkspider.reports.file_signatures import FILES_OF_REPORT, has_signature
from linkspider.store.connection import FINISHED
from linkspider.store.database import Store
from linkspider.store.reader import StoreReader
from linkspider.store.serialize import pack, unpack
from linkspider.util.atomic_write import replace_file

MANIFEST = ".linkspider-files"
WRITTEN = "written"  # a key in the store
BLOCK_BYTES = 1 << 20


class Written(Struct):
    files: dict[str, tuple[int, int]] = {}  # the size and time of each


class ManifestEntry(Struct, omit_defaults=True, frozen=True):
    """The field names are stored."""

    name: str
    fingerprint: str = ""  # the size, and a hash of the first block. Empty if the file is no longer what was written
    checksum: int | None = None  # of the other blocks
    modified: int = 0  # in nanoseconds. While it is the same they are not read, since links.csv can have gigabytes
    removable: bool = True  # False if the file may hold someone's edits


class Manifest:
    def __init__(self, out: Path) -> None:
        self._out = out
        try:
            listed = json.decode((out / MANIFEST).read_bytes(), type=list[ManifestEntry])
        except (OSError, DecodeError):
            listed = _inferred_entries(out)
        self._intact = {entry.name: entry for entry in listed if self._describes_file(entry)}
        self._edited = {entry.name for entry in listed if os.path.isfile(out / entry.name)} - self._intact.keys()

    def is_edited(self, name: str) -> bool:
        """Whether the file may hold someone's work."""
        return name not in self._intact and os.path.lexists(self._out / name)

    def is_foreign(self, name: str) -> bool:
        """Whether linkspider never wrote the file."""
        if not self.is_edited(name) or name in self._edited:
            return False
        return not has_signature(self._out / name, Path(name).name)

    def check_replaceable(self, names: Iterable[str]) -> None:
        for name in filter(self.is_foreign, names):
            advice = "move it away, or choose another out"
            raise OutputError(f"{self._out / name} is not a file that linkspider wrote: {advice}")

    def record(self, names: Iterable[str], stage: Path) -> None:
        """Before the files are moved, and with the old entries too, so that a kill in between disowns no file."""
        new = [_entry_of(name, stage / name) for name in names]
        entries = dict.fromkeys([*new, *self._intact.values(), *map(ManifestEntry, sorted(self._edited))])
        (stage / MANIFEST).write_bytes(json.encode(list(entries)))
        replace_file(stage / MANIFEST, self._out / MANIFEST)

    def stale(self, names: Iterable[str]) -> list[str]:
        """The unedited files besides these."""
        inside = self._out.resolve()  # the folder, and so its manifest, may come from elsewhere
        others = self._intact.keys() - set(names)
        return sorted(name for name in others if (self._out / name).resolve().is_relative_to(inside))

    def _describes_file(self, entry: ManifestEntry) -> bool:
        path = self._out / entry.name
        with suppress(OSError):
            if not path.is_file() or not entry.removable:
                return False
            found = path.stat()
            if not found.st_size:  # a power cut has emptied it
                return True
            if _fingerprint(path) != entry.fingerprint:
                return False
            if found.st_size <= BLOCK_BYTES or found.st_mtime_ns == entry.modified:
                return True
            if entry.checksum is None:  # in a manifest of release 0.2.0
                return found.st_mtime_ns <= (self._out / MANIFEST).stat().st_mtime_ns
            return _checksum(path) == entry.checksum
        return False


def record_files(store: Store, out: Path, names: Iterable[str]) -> None:
    """In the store too, since a copy of the folder may lack its hidden files."""
    found = {name: (out / name).stat() for name in names}
    store.set_meta(WRITTEN, pack(Written({name: (each.st_size, each.st_mtime_ns) for name, each in found.items()})))


def _inferred_entries(out: Path) -> list[ManifestEntry]:
    """For a folder without a manifest. A report that its stored crawl does not vouch for may have been edited."""
    written = Written()
    with suppress(StoreError), closing(StoreReader.open(out / FINISHED)) as stored:
        written = unpack(stored.get_meta(WRITTEN), Written)
    entries = []
    if has_signature(out / "summary.json", "summary.json"):  # which is written with every report
        entries.append(_entry_of("summary.json", out / "summary.json"))
        entries += [ManifestEntry(name, removable=False) for names in FILES_OF_REPORT.values() for name in names]
    for name, (size, _) in written.files.items():  # by size alone: copying a folder changes the times
        with suppress(OSError):
            if (out / name).stat().st_size == size:
                entries.append(_entry_of(name, out / name))
    return entries


def _entry_of(name: str, path: Path) -> ManifestEntry:
    return ManifestEntry(name, _fingerprint(path), _checksum(path), path.stat().st_mtime_ns)


def _fingerprint(path: Path) -> str:
    with path.open("rb") as file:
        return f"{path.stat().st_size}-{sha256(file.read(BLOCK_BYTES)).hexdigest()}"


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        file.seek(BLOCK_BYTES)
        while block := file.read(BLOCK_BYTES):
            checksum = zlib.crc32(block, checksum)
    return checksum
