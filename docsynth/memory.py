"""Saving the time that memory management costs.

glibc hands large blocks back to the system when they are freed, and must then fault them in again.
"""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # from malloc.h
RARELY = 200_000
"""New objects between collections, where Pages come and go by the hundred."""


@cache
def keep_freed_pages() -> None:
    """Keep blocks of a usual page's size, which saves a tenth. Mild enough for a user's own process.

    Once it has freed one block of up to 32 MB, glibc keeps smaller ones of its own accord.
    """
    np.empty(30 << 20, np.uint8)


def keep_freed_memory() -> None:
    """Makes this process keep the memory that it frees, which speeds up training and generating on a CPU.

    The process then stays as large as it ever was. Without it a training step takes 40% longer, and a page
    of 5,000 pixels a fifth. It does nothing unless the C library is glibc.
    """
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)


def give_back_memory() -> None:
    """Hands the memory that was freed back to the system. Each thread's heap would otherwise keep its own."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pauses the garbage collector, whose search of a Page's many small lists doubles the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """Slows the garbage collector down, for work that is too long to pause it for."""
    usual = gc.get_threshold()
    gc.set_threshold(RARELY)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
