"""One command at a time writes to a folder, and one that was killed keeps no other out."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from docsynth.errors import DocsynthError, trying

_LOCK = ".docsynth-lock"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder and holds its lock. A new folder in which nothing was written is removed again.

    The system lets go of the lock when its process dies. The lock's file is removed while it is held, which
    is safe because filelock, from 3.21 on, takes no lock on a file that is gone.
    """
    from filelock import FileLock, Timeout  # slow to import, and workers need none of it

    with trying(f"write to {folder}"):
        check_parents(folder / _LOCK, f"in {folder}")
        new = [path for path in (folder, *folder.parents) if not path.exists()]
        folder.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(folder / _LOCK).acquire(blocking=False)
        except Timeout:
            raise busy(folder) from None
    try:
        with held:
            try:
                yield
            finally:
                with suppress(PermissionError):  # Windows removes it on release
                    (folder / _LOCK).unlink(missing_ok=True)
    finally:
        with suppress(OSError):
            for path in new:
                path.rmdir()  # which only an empty one allows


def busy(place: object) -> DocsynthError:
    return DocsynthError(f"another run is writing to {place}; wait for it to end, or stop it")


def check_parents(file: Path, shown: object) -> None:
    """Refuses a path that leads through a file."""
    existing = next((parent for parent in file.parents if parent.exists()), None)
    if existing and not existing.is_dir():
        raise DocsynthError(f"cannot write {shown}: {existing} is not a folder")
