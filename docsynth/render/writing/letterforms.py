"""What the writing needs to know about a face, measured from its ink."""

from functools import lru_cache
from statistics import median

import cv2

from docsynth.assets.fonts.faces import Face, impression

_SITTING = "aceimnou"  # letters that have neither descenders nor tails
_STEMS = "lIdh"
_SAMPLE_EM = 60  # pixels


@lru_cache(maxsize=1024)
def foot(face: Face) -> float:
    """How far below its origin the small letters end, in ems. Script faces often float or sink."""
    return median([box.bottom for box in map(face.ink_box, _SITTING) if box] or [0.0])


@lru_cache(maxsize=1024)
def lean(face: Face) -> float:
    """How far its stems go to the right for each unit that they rise."""
    matrix = _SAMPLE_EM, 0, 0, _SAMPLE_EM
    stems = [cv2.moments(impression(face, stem, matrix)) for stem in _STEMS if face.ink_box(stem)]
    return median([-stem["mu11"] / stem["mu02"] for stem in stems if stem["mu02"]] or [0.0])
