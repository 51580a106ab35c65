"""Each part of a printed page stands where a reader would look for it."""

from itertools import combinations, pairwise

import numpy as np
import pytest
import shapely

import docsynth
from docsynth.geometry import Box
from docsynth.layout.elements import PenStroke

PLAIN = {
    "genre": "book",
    "era": "1700",
    "language": "english",
    "double_page": False,
    "frame": False,
    "columns": 1,
    "pictures": 0,
    "ending": False,
    "initial": "none",
    "footnotes": False,
    "commentary": False,
    "marginal_notes": False,
    "underlinings": 0,
    "type.skew": 0,
    "type.size": 1.8,
    "type.line_distance": 1.1,
    "paragraph.headings": 0,
    "paragraph.spacing": 0,
    "paragraph.tables": 0,
    "paragraph.extracts": 0,
    "additions.folio": False,
    "additions.shelf_mark": False,
    "additions.notes": 0,
}


def layouts(count, **settings):
    settings = {key.replace("__", "."): value for key, value in settings.items()}
    generator = docsynth.Generator("historical", settings=PLAIN | settings)
    return [generator.lay_out(generator.decide(index)) for index in range(count)]


def lines(layout, label):
    return [line for block in layout.blocks if block.label == label for line in block.lines]


def test_the_parts_of_a_headline_stand_apart_over_the_text():
    forms = set()
    positions = ["top-outer", "top-centre", "top-inner"]
    for layout in layouts(
        20,
        running_title=True,
        page_number=True,
        page_number_position=positions,
        columns=[1, 2],
        type__size=2.5,
    ):
        numbers, titles = lines(layout, "page-number"), lines(layout, "running-title")
        forms.add((len(numbers), len(titles)))
        assert max(line.y for line in numbers + titles) < lines(layout, "paragraph")[0].y
        for a, b in combinations(numbers + titles, 2):
            assert a.y != b.y or max(a.left, b.left) - min(a.right, b.right) > 1
    assert {(1, 1), (1, 2)} <= forms


@pytest.mark.parametrize(
    ("language", "recto", "odd"), [("english", True, 1), ("english", False, 0), ("hebrew", False, 1)]
)
def test_the_side_of_a_leaf_that_is_read_first_has_an_odd_number(language, recto, odd):
    pages = layouts(5, language=language, recto=recto, page_number=True, roman_page_numbers=0)
    numbers = ["".join(filter(str.isdigit, lines(page, "page-number")[0].text)) for page in pages]
    assert {int(number) % 2 for number in numbers} == {odd}


def test_columns_are_numbered_in_both_corners():
    [layout] = layouts(1, columns=2, page_number=True, page_number_position="top-outer", column_numbers=1)
    first, second = lines(layout, "page-number")
    assert int(second.text) == int(first.text) + 1
    assert second.left - first.right > layout.width / 3


def test_the_signature_and_the_catchword_are_one_line_under_the_text():
    for layout in layouts(6, catchword=True, signatures=1, lone_signatures=0):
        marks, last = lines(layout, "catchword"), lines(layout, "paragraph")[-1]
        assert len(marks) >= 2
        assert all(a.right < b.left and a.y == b.y for a, b in pairwise(marks))
        assert marks[0].y - last.y == pytest.approx(1.8, rel=0.25)


@pytest.mark.parametrize("marginalia", ["notes", "references", "numbers"])
def test_side_notes_begin_level_with_a_line_and_keep_out_of_the_text(marginalia):
    sides = set()
    for layout in layouts(6, marginal_notes=True, marginalia=marginalia):
        text = lines(layout, "paragraph")
        left, right = min(line.left for line in text), max(line.right for line in text)
        for note in (block.lines for block in layout.blocks if block.label == "marginal-note"):
            assert min(abs(note[0].y - line.y) for line in text) < 0.01
            assert all(line.right < left or line.left > right for line in note)
            assert note[0].text.isdigit() or marginalia != "numbers"
            sides.add(note[0].left > right)
    assert sides == {True, False}


def test_an_apparatus_stands_between_the_text_and_its_commentary():
    for layout in layouts(3, commentary=True, footnotes=True, marginal_notes=False):
        apparatus = lines(layout, "footnote")
        text = [line for line in lines(layout, "paragraph") if line.y < apparatus[0].y]
        comments = [line for line in lines(layout, "paragraph") if line.y > apparatus[-1].y]
        assert text + comments == lines(layout, "paragraph")
        assert sum(b.y < a.y for a, b in pairwise(comments)) == 1  # two columns
        assert comments[0].size < text[0].size


def test_an_incunable_has_several_painted_initials():
    [layout] = layouts(1, era="1400", initial="painted", columns=2, paragraph__initials=1, paragraph__lines=6)
    initials = lines(layout, "initial")
    assert len(initials) > 3
    assert all(np.ptp(line.runs[0].style.colour) > 60 for line in initials)


@pytest.mark.parametrize("genre", ["drama", "catalogue", "dictionary", "index"])
def test_speeches_and_entries_are_read_from_the_top_down(genre):
    for layout in layouts(4, genre=genre):
        text = lines(layout, "paragraph")
        assert len(text) > 12
        assert all((a.y, a.right) < (b.y, b.left) for a, b in pairwise(text))
        for line in text:
            assert all(a.x + a.width <= b.x + 1e-6 for a, b in pairwise(line.runs))


@pytest.mark.parametrize("touching", [0, 1])
def test_the_frames_of_adverts_can_touch(touching):
    [layout] = layouts(1, genre="adverts", columns=3, frame=True, advert__framed=1, advert__touching=touching)
    frames = [shapely.Polygon(block.outline) for block in layout.blocks if block.label == "frame"]
    assert (min(a.distance(b) for a, b in combinations(frames, 2)) < 0.1) == touching


def test_what_a_reader_writes_is_handwritten_and_outside_the_text():
    for layout in layouts(3, additions__notes=4, underlinings=3, margins__outer=22):
        text = Box.around((x, line.y) for line in lines(layout, "paragraph") for x in (line.left, line.right))
        notes = lines(layout, "marginal-note")
        assert notes and all(line.hand for line in notes)
        assert not any(text.overlaps(Box.centred(line.x, line.y, 0.1, 0.1)) for line in notes)
        assert any(isinstance(mark, PenStroke) for mark in layout.ink)
