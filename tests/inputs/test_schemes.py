"""The mask scheme that real pages are given."""

from docsynth import Line, Page, Region
from docsynth.formats.labels import PRINT_LINES
from docsynth.inputs.schemes import scheme_for
from docsynth.masks import named_scheme


def test_every_line_that_a_model_of_print_can_find_suits_the_scheme_of_print():
    lines = [Line(label, "", [], [[10, 20], [90, 20]]) for label in PRINT_LINES]
    assert scheme_for([Page(100, 100, [Region("paragraph", [], lines)])]) == named_scheme("historical-rich")
