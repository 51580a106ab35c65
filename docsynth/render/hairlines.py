"""Keeping a user's hairline face visible. Strokes far thinner than a pixel would leave next to no ink."""

from functools import lru_cache

import numpy as np

from docsynth.assets.fonts.faces import Face, impression

_LIGHTEST = 0.04  # ems; the strokes of an ordinary light face
_SAMPLE_EM = 200  # pixels
_SAMPLES = ("aenos", "AENOS", "аенос", "αενοσ", "החםסת", "بسعمه", "कनपमत", "国口日田回")


def hairline_darkening(face: Face, em: float) -> bytes | None:
    """A table for a glyph's coverage at `em` pixels, or None if the face is dark enough as it is.

    It gives the strokes the ink of an ordinary light face, or that of a whole pixel if that is less.
    """
    gain = min(_LIGHTEST * em, 1) / (_stroke_width(face) * em)
    if gain <= 1:
        return None
    return bytes(min(round(coverage * gain), 255) for coverage in range(256))


@lru_cache(maxsize=4096)
def _stroke_width(face: Face) -> float:
    """The mean width of a face's strokes in ems, which is their area over half the length of their edges."""
    sample = next((sample for sample in _SAMPLES if face.ink_box(sample[0])), face.alphabet[-20:])
    area = 0.0
    edges = 0.0
    for letter in filter(face.ink_box, sample):
        ink = np.pad(impression(face, letter, (_SAMPLE_EM, 0, 0, _SAMPLE_EM)), 1) / 255
        area += ink.sum()
        edges += np.hypot(*np.gradient(ink)).sum()
    return 2 * area / edges / _SAMPLE_EM if edges else _LIGHTEST
