"""Annotations put away until they are needed, so that a large set of pages takes little memory."""

import io
import mmap
import pickle
import weakref
import zlib
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from operator import attrgetter
from tempfile import TemporaryFile
from typing import IO, Any

from docsynth.errors import trying
from docsynth.formats.common.inventory import Inventory, inventory_of
from docsynth.page import Cell, Line, Page, Region, Word

_IN_MEMORY = 2_000_000  # bytes; a small set needs no file
_FASTEST = 1


def _by_arguments(kind: Any) -> Callable[[Any], Any]:
    arguments = attrgetter(*(field.name for field in fields(kind)))
    return lambda item: (kind, arguments(item))


class _Pickler(pickle.Pickler):
    """Stores the parts of a Page as calls of their classes, which takes half the time of the usual way."""

    dispatch_table = {kind: _by_arguments(kind) for kind in (Region, Cell, Line, Word)}  # noqa: RUF012


@dataclass(frozen=True, slots=True)
class _Spooled:
    """Bytes in a spool's file. Another process is sent the bytes themselves."""

    spool: "Spool"
    start: int
    stop: int

    def __bytes__(self) -> bytes:
        return self.spool.read(self.start, self.stop)

    def __reduce__(self) -> tuple[Any, ...]:
        return bytes, (bytes(self),)


@dataclass(frozen=True, slots=True)
class Packed:
    """A Page as compressed bytes, with the little that is asked of every page in a set."""

    blank: Page
    """Has only its size, its source and its number."""
    inventory: Inventory
    data: bytes | _Spooled

    @staticmethod
    def of(page: Page) -> "Packed":
        blank = Page(page.width, page.height, source=page.source, number=page.number)
        file = io.BytesIO()
        _Pickler(file).dump(page)
        return Packed(blank, inventory_of([page]), zlib.compress(file.getvalue(), _FASTEST))

    def unpack(self) -> Page:
        page: Page = pickle.loads(zlib.decompress(bytes(self.data)))
        return page


class Spool:
    """Moves packed pages to a temporary file, which has no name and goes when the last of them does."""

    def __init__(self) -> None:
        self._size = 0

    def put(self, packed: Packed) -> Packed:
        """The same page in less memory."""
        data = bytes(packed.data)
        self._size += len(data)
        kept = data if self._size <= _IN_MEMORY else self._written(data)
        return Packed(packed.blank, _shared(packed.inventory), kept)

    def read(self, start: int, stop: int) -> bytes:
        # Threads and forked processes would share the position of a seek.
        with mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
            return mapped[start:stop]

    def _written(self, data: bytes) -> _Spooled:
        with trying("keep the labels in a temporary file (TMPDIR names its folder)"):
            start = self._file.tell()
            while data:
                data = data[self._file.write(data) :]
            return _Spooled(self, start, self._file.tell())

    @cached_property
    def _file(self) -> IO[bytes]:
        file = TemporaryFile(buffering=0)  # noqa: SIM115, as it lasts as long as its pages
        weakref.finalize(self, file.close)
        return file


@lru_cache(4096)
def _shared(inventory: Inventory) -> Inventory:
    """One copy of an inventory, which many pages have alike."""
    return inventory
