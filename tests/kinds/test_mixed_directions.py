"""A user's text may quote a script that runs the other way. Its lines keep their places all the same."""

from itertools import combinations, pairwise
from random import Random

import pytest

import docsynth
from docsynth.assets.text.language import language

ONE_PAGE = {"double_page": False, "columns": 1}


@pytest.fixture(scope="module", params=["rtl", "ltr"])
def mixed(request, tmp_path_factory):
    """Hebrew and English by turns, with more of the one that gives the pages this direction."""
    rng = Random(0)
    hebrew, english = (16, 8) if request.param == "rtl" else (12, 20)
    words = []
    for _ in range(30):
        words += language("print-hebrew").words(rng, hebrew)[:hebrew]
        words += [word.title() for word in language("english").words(rng, english)[:english]]
    path = tmp_path_factory.mktemp("mixed") / "text.txt"
    path.write_text(" ".join(words), "utf-8")
    return path


def layouts(profile, count, settings, text):
    generator = docsynth.Generator(profile, settings=ONE_PAGE | settings, text=text)
    return [generator.lay_out(generator.decide(index)) for index in range(count)]


def overprinted(layout):
    """The words that lie on others of their row."""
    found = []
    for block in layout.blocks:
        words = [
            (line.y, line.x + run.x, line.x + run.x + run.width, run.shaped.text)
            for line in block.lines
            if line.label == block.label and not line.angle
            for run in line.runs
        ]
        for (y, left, right, text), (other_y, other_left, other_right, _) in combinations(words, 2):
            if abs(y - other_y) < 0.2 and min(right, other_right) - max(left, other_left) > 0.2:
                found.append(text)
    return found


@pytest.mark.slow
def test_a_speakers_name_keeps_clear_of_the_verse(mixed):
    for layout in layouts("historical", 12, {"genre": "drama", "type.skew": 0, "type.size": 2.5}, mixed):
        assert overprinted(layout) == []


@pytest.mark.slow
def test_a_clerks_entries_stay_in_their_cells(mixed):
    settings = {"genre": "accounts", "register.overrun": 1, "register.filled": 1, "register.head": "printed"}
    for layout in layouts("manuscript", 8, settings | {"writing.lines": 20}, mixed):
        [table] = [block for block in layout.blocks if block.label == "table"]
        for line in (line for line in table.lines if line.hand):
            cell = table.cells[line.cell].box
            assert cell.left < (line.left + line.right) / 2 < cell.right, line.text


@pytest.mark.slow
def test_a_first_letter_is_not_parted_from_a_text_that_starts_on_the_right(mixed):
    settings = {"genre": "codex", "codex.text": "verse", "codex.verse_gap": 4, "codex.glosses": 0}
    for layout in layouts("manuscript", 3, settings | {"writing.lines": 20}, mixed):
        assert overprinted(layout) == []

    settings |= {"codex.text": "prose", "codex.initials": "plain", "codex.unfinished": False}
    settings |= {"paragraph.lines": 2, "codex.rubrics": 0}
    for layout in layouts("manuscript", 6, settings | {"writing.lines": 30}, mixed):
        for initial, following in pairwise(layout.blocks):
            if initial.label == "initial":
                assert not following.lines[0].right_to_left
