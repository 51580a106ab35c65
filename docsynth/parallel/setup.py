"""Setting up a process for work on pages. Only commands and workers are changed for good."""

import gc
import signal
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import cv2
from PIL import Image

from docsynth.limits import MAX_SCAN_PIXELS
from docsynth.memory import RARELY, keep_freed_memory

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
"""The environment of a worker."""


def prepare_command() -> None:
    """Sets up the process of a command. Pillow's own limit is below a broadsheet at 600 dpi."""
    limit_images(MAX_SCAN_PIXELS // 2)  # Pillow refuses twice as many


def prepare_worker(max_pixels: int | None) -> None:
    """Sets up a process that only serves another, whose `Image.MAX_IMAGE_PIXELS` it is given."""
    limit_images(max_pixels)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the parent answers it
    cv2.setNumThreads(1)
    gc.set_threshold(RARELY)
    keep_freed_memory()


def limit_images(max_pixels: int | None) -> None:
    Image.MAX_IMAGE_PIXELS = max_pixels
    warnings.filterwarnings("ignore", module="PIL")  # of odd metadata, and of sizes within the limit


@contextmanager
def one_thread() -> Iterator[None]:
    """Turns OpenCV's own threads off for the while, as they only get in the way of pages side by side."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        yield
    finally:
        cv2.setNumThreads(threads)
