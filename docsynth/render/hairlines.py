"""Keeping a user's hairline face visible. Strokes far thinner than a pixel would leave next to no ink."""

from docsynth.assets.fonts.faces import Face

_LIGHTEST = 0.04  # ems; the strokes of an ordinary light face


def hairline_darkening(face: Face, em: float) -> bytes | None:
    """A table for a glyph's coverage at `em` pixels, or None if the face is dark enough as it is.

    It gives the strokes the ink of an ordinary light face, or that of a whole pixel if that is less.
    """
    gain = min(_LIGHTEST * em, 1) / (face.stroke * em)
    if gain <= 1:
        return None
    return bytes(min(round(coverage * gain), 255) for coverage in range(256))
