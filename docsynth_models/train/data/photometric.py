"""Changes to a crop that move nothing, so that its masks stay true."""

import math
from random import Random

import cv2
import numpy as np

from docsynth.geometry import Pixels

_EACH = 0.3  # the chance of each sort of damage


def toned(image: Pixels, random: Random) -> Pixels:
    """The image as another scanner might give it: with its own gamma, contrast and colour cast."""
    levels = np.linspace(0, 1, 256)[:, None] ** math.exp(random.uniform(-0.5, 0.6))
    contrast = min(1, random.uniform(0.35, 1.4))
    black = (1 - contrast) * random.random() ** 0.3  # more often pale than dark
    cast = [random.uniform(0.94, 1.06) for _ in range(3)]
    table = (255 * (black + contrast * levels) * cast).clip(0, 255).astype(np.uint8)
    return cv2.LUT(image, table[None])


def degraded(image: Pixels, random: Random) -> Pixels:
    """The image as a worse page of its collection might look. A few pages must stand for many."""
    for damage in (_with_show_through, _with_other_strokes, _faded_in_patches, _blurred, _noisy):
        if random.random() < _EACH:
            image = damage(image, random)
    return image


def _with_show_through(image: Pixels, random: Random) -> Pixels:
    behind = np.roll(cv2.GaussianBlur(image[:, ::-1], (0, 0), 1.2), random.randrange(len(image)), axis=0)
    return cv2.addWeighted(image, 1, cv2.subtract(_paper(behind), behind), -random.uniform(0.1, 0.3), 0)


def _with_other_strokes(image: Pixels, random: Random) -> Pixels:
    changed = random.choice([cv2.erode, cv2.dilate])(image, np.ones((3, 3), np.uint8))
    amount = random.uniform(0.2, 0.6)
    return cv2.addWeighted(image, 1 - amount, changed, amount, 0)


def _faded_in_patches(image: Pixels, random: Random) -> Pixels:
    patches = np.random.default_rng(random.getrandbits(32)).uniform(-0.4, 0.7, (9, 9)).clip(0)
    fading = cv2.resize(patches.astype(np.float32), image.shape[1::-1])
    return cv2.blendLinear(image, _paper(image), 1 - fading, fading)


def _blurred(image: Pixels, random: Random) -> Pixels:
    return cv2.GaussianBlur(image, (0, 0), random.uniform(0.5, 1.2))


def _noisy(image: Pixels, random: Random) -> Pixels:
    grain = np.random.default_rng(random.getrandbits(32)).standard_normal(image.shape[:2], np.float32)
    return np.asarray((image + random.uniform(2, 10) * grain[..., None]).clip(0, 255), np.uint8)


def _paper(image: Pixels) -> Pixels:
    """The image with its strokes closed over."""
    return cv2.morphologyEx(image, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
