"""Where a dataset lies: a local folder, or an object store that fsspec reaches. Both fail with OSError."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, BinaryIO

from docsynth.errors import DocsynthError
from docsynth.files import atomic_write, is_url, partial_in, user_path

_PARTIAL = ".docsynth-partial"


@dataclass(frozen=True, slots=True)
class Folder:
    """A dataset's folder on a disk."""

    location: Path

    def where(self, name: str) -> str:
        return str(self.location / name)

    def names(self, below: str = "") -> Iterator[str]:
        with suppress(FileNotFoundError), os.scandir(self.location / below) as entries:
            yield from (entry.name for entry in entries)

    def sizes(self) -> dict[str, int]:
        paths = (self.location / name for name in self.names())
        return {path.name: path.stat().st_size for path in paths if path.is_file()}

    def read(self, name: str) -> bytes:
        return (self.location / name).read_bytes()

    @contextmanager
    def reading(self, name: str) -> Iterator[IO[bytes]]:
        with (self.location / name).open("rb") as file:
            yield file

    @contextmanager
    def atomic_write(self, name: str) -> Iterator[IO[bytes]]:
        """A file that takes its name once the block has ended well, and then survives a power cut."""
        with self._atomic_write(name) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())

    def write(self, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            with self._atomic_write(name) as file:
                file.write(data)

    def remove(self, names: Iterable[str]) -> None:
        for name in names:
            (self.location / name).unlink(missing_ok=True)

    @contextmanager
    def writable(self, below: str = "") -> Iterator[None]:
        """Makes a folder for unfinished files, so that none is searched for among millions."""
        partial = self.location / below / _PARTIAL
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True, exist_ok=True)
        try:
            yield
        finally:
            shutil.rmtree(partial, ignore_errors=True)
            if below:
                with suppress(OSError):
                    partial.parent.rmdir()  # only if it is empty

    def _atomic_write(self, name: str) -> AbstractContextManager[BinaryIO]:
        path = self.location / name
        return atomic_write(path, partial_in(path.parent / _PARTIAL))


@dataclass(frozen=True, slots=True)
class Bucket:
    """A dataset's place in an object store."""

    location: str

    def where(self, name: str) -> str:
        return f"{self.location}/{name}"

    def names(self, below: str = "") -> Iterator[str]:
        return (entry["name"].rpartition("/")[2] for entry in self._list(below))

    def sizes(self) -> dict[str, int]:
        return {e["name"].rpartition("/")[2]: e["size"] for e in self._list("") if e["type"] == "file"}

    def read(self, name: str) -> bytes:
        with self._connected() as (system, root):
            return bytes(system.cat_file(f"{root}/{name}"))

    @contextmanager
    def reading(self, name: str) -> Iterator[IO[bytes]]:
        """A local copy, which has no name and so cannot be left behind."""
        with TemporaryFile() as copy:
            with self._connected() as (system, root), system.open(f"{root}/{name}", "rb") as file:
                shutil.copyfileobj(file, copy)
            copy.seek(0)
            yield copy

    @contextmanager
    def atomic_write(self, name: str) -> Iterator[IO[bytes]]:
        with TemporaryFile() as copy:
            yield copy
            copy.seek(0)
            with self._connected() as (system, root):
                file = system.open(f"{root}/{name}", "wb", autocommit=False)  # or closing would publish a cut
                try:
                    with file:
                        shutil.copyfileobj(copy, file)
                except BaseException:
                    file.discard()
                    raise
                file.commit()

    def write(self, files: Mapping[str, bytes]) -> None:
        with self._connected() as (system, root):
            system.pipe({f"{root}/{name}": data for name, data in files.items()})

    def create(self, name: str, data: bytes) -> None:
        """Raises FileExistsError for all but one of those who try at once."""
        with self._connected() as (system, root):
            system.pipe_file(f"{root}/{name}", data, mode="create")

    def remove(self, names: Iterable[str]) -> None:
        with self._connected() as (system, root):
            for name in names:  # `rm` would read the URL as a pattern
                with suppress(FileNotFoundError):
                    system.rm_file(f"{root}/{name}")

    @contextmanager
    def writable(self, below: str = "") -> Iterator[None]:
        yield

    def _list(self, below: str) -> list[dict[str, Any]]:
        with suppress(FileNotFoundError), self._connected() as (system, root):
            folder = f"{root}/{below}".rstrip("/")
            return [entry for entry in system.ls(folder, detail=True) if entry["name"].rstrip("/") != folder]
        return []

    @contextmanager
    def _connected(self) -> Iterator[tuple[Any, str]]:
        """Gives the file system and the path in it. fsspec keeps a connection for each process."""
        from fsspec import url_to_fs  # slow to import, and a local run needs none of it

        try:
            system, root = url_to_fs(self.location)
            system.invalidate_cache()  # others write here too
            yield system, root
        except OSError:
            raise
        except ImportError as error:
            needs = "install docsynth with its s3 extra" if self.location.startswith("s3") else error
            raise DocsynthError(f"cannot reach {self.location}: {needs}") from None
        except Exception as error:  # each store's client has errors of its own, as for missing credentials
            raise OSError(str(error)) from error


Store = Folder | Bucket


def store_at(location: str | Path) -> Store:
    text = str(location).removeprefix("file://")
    return Bucket(text.rstrip("/")) if is_url(text) else Folder(user_path(text))
