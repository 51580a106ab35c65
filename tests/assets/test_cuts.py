"""Faces that are cut anew, judged by their ink."""

from typing import get_args

import numpy as np
import pytest

from docsynth.assets.fonts.cuts import Cut, Finish
from docsynth.assets.fonts.faces import impression
from docsynth.assets.fonts.families import bundled_fonts
from docsynth.layout.elements import Style
from docsynth.layout.galley import make_run

FACE = next(family.regular for family in bundled_fonts().text if family.name == "poster-egyptian")


def ink(face):
    return impression(face, "H", (100, 0, 0, 100)) / 255


def test_a_wide_cut_is_drawn_and_set_as_much_wider():
    wide = FACE.recut(Cut(width=2))
    assert ink(wide).shape == pytest.approx(np.multiply(ink(FACE).shape, (1, 2)), abs=3)
    assert make_run("HH", Style(wide, 1)).width == pytest.approx(
        2 * make_run("HH", Style(FACE, 1)).width, 0.01
    )


def test_a_fat_cut_has_more_ink():
    assert ink(FACE.recut(Cut(weight=0.03))).sum() > 1.1 * ink(FACE).sum()


@pytest.mark.parametrize("finish", get_args(Finish)[1:])
def test_a_finish_opens_a_letter_and_keeps_its_edge(finish):
    solid, finished = ink(FACE), ink(FACE.recut(Cut(finish=finish)))
    same_part = finished[: solid.shape[0], : solid.shape[1]]
    assert 0.05 < same_part[solid == 1].mean() < 0.9
    assert ((same_part > 0.4).any(0) >= (solid == 1).any(0)).all()
    assert (finished.shape > solid.shape) == (finish == "shadowed")
