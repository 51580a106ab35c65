"""One run at a time writes to a dataset, and a killed run keeps no one out."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from secrets import token_hex
from threading import Event, Thread

from docsynth.dataset.stores import Bucket, Folder, Store
from docsynth.errors import DocsynthError
from docsynth.io.locking import busy, locked

_RUN = ".docsynth-run"
LEASE_SECONDS = 10.0
"""An object store has no locks. A run renews its claim, and one that is silent for so long is dead."""
_LOOKS = 10  # at another run's claim, in the time of one lease
_RENEWALS = 5  # of our own, likewise


@dataclass(frozen=True, slots=True)
class Claim:
    """A run's right to write. It is checked for each file, since a cluster's workers may outlast the run."""

    store: Store
    token: bytes

    def holds(self) -> bool:
        return _read(self.store).startswith(self.token)

    def check(self) -> None:
        if not self.holds():
            raise DocsynthError(f"{self.store.location} was taken over by another run, or removed")


@contextmanager
def claimed(store: Store) -> Iterator[Claim]:
    """Holds the lock of a folder, or a lease on a bucket."""
    claim = Claim(store, token_hex(16).encode())
    with ExitStack() as stack:
        if isinstance(store, Folder):
            stack.enter_context(locked(store.location))
            stack.enter_context(store.writable())
            store.write({_RUN: claim.token})
            stack.callback(_give_up, claim)
        else:
            _take_lease(store, claim.token)
            stack.callback(_give_up, claim)
            stack.enter_context(_renewed(claim))
        yield claim


def _take_lease(bucket: Bucket, token: bytes) -> None:
    if earlier := _read(bucket):
        for _ in range(_LOOKS):  # counted, so that a slow network cannot make a live run look dead
            time.sleep(LEASE_SECONDS / _LOOKS)
            if _read(bucket) != earlier:
                raise busy(bucket.location)
        bucket.remove([_RUN])
    try:
        bucket.create(_RUN, token)
    except FileExistsError:
        raise busy(bucket.location) from None


@contextmanager
def _renewed(claim: Claim) -> Iterator[None]:
    def renew() -> None:
        for beat in count():
            if ended.wait(LEASE_SECONDS / _RENEWALS):
                return
            with suppress(OSError):  # the next beat may get through
                if claim.holds():
                    claim.store.write({_RUN: b"%s %d" % (claim.token, beat)})

    ended = Event()
    thread = Thread(target=renew, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def _give_up(claim: Claim) -> None:
    if claim.holds():
        claim.store.remove([_RUN])


def _read(store: Store) -> bytes:
    try:
        return store.read(_RUN)
    except FileNotFoundError:
        return b""
