"""Small scans of print on grainy paper, with their PAGE files."""

import io
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from docsynth import Box, Line, Page, Region
from docsynth.formats import WRITERS, Options
from docsynth.geometry.polygons import corners

WIDTH, HEIGHT = 300, 400
BASELINES = range(110, 310, 24)
PAPER = (222, 204, 170)
TEXT = "plain words in a row"


@cache
def _pixels(seed=0):
    """Each seed has other grain, and so other bytes."""
    grain = np.random.default_rng(seed).normal(0, 3, (HEIGHT, WIDTH, 1))
    pixels = np.clip(grain + PAPER, 0, 255).astype(np.uint8)
    for y in BASELINES:
        cv2.putText(pixels, TEXT, (60, y), 0, 0.55, (30, 25, 20), 1, cv2.LINE_AA)
    return pixels


def scan(seed=0):
    return Image.fromarray(_pixels(seed))


def page():
    lines = [Line("text", TEXT, corners(Box(58, y - 14, 240, y + 5)), [[58, y], [240, y]]) for y in BASELINES]
    return Page(WIDTH, HEIGHT, [Region("paragraph", corners(Box(58, 90, 240, 310)), lines)])


def write_labels(path, image):
    """A PAGE file that names this image."""
    file = io.BytesIO()
    WRITERS["page"].dump([(image, page())], file, Options())
    Path(path).write_bytes(file.getvalue())


def write_scan(path, seed=0, labelled=False, image=None, **options):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    (image or scan(seed)).save(path, **({"quality": 95} | options))
    if labelled:
        write_labels(path.with_suffix(".xml"), path.name)
    return path


def write_book(path, count):
    """A TIFF or PDF of several pages."""
    first, *rest = (scan(seed) for seed in range(count))
    first.save(path, save_all=True, append_images=rest, resolution=300)
