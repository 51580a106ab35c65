"""The mask scheme that real pages are given."""

from docsynth import Line, Page, Region
from docsynth.formats.labels import PRINT_LINES
from docsynth.masks import named_scheme
from docsynth.page_set import PageSet


def test_every_line_that_a_model_of_print_can_find_suits_the_scheme_of_print(tmp_path):
    lines = [Line(label, "", [], [[10, 20], [90, 20]]) for label in PRINT_LINES]
    (tmp_path / "a.json").write_bytes(Page(100, 100, [Region("paragraph", [], lines)]).to_json())
    assert PageSet(tmp_path).scheme == named_scheme("historical-rich")
