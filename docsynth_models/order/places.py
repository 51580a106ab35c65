"""The places on a page, in the order in which they are read: head, body, margin, footnotes, foot.

A region's role gives its place. On a page without the roles of print, places are guessed from shapes.
`em` is the height of a line of the page's text.
"""

from collections import defaultdict
from itertools import groupby, takewhile

from docsynth.geometry import Box
from docsynth.geometry.margins import COMMENTARY_LINES, margin_rank, stands_over
from docsynth.labels import PAGE_NUMBER, PARAGRAPH, TABLE, TITLE, labels_on
from docsynth_models.order.captions import join_captions
from docsynth_models.order.floats import group_floats, order_with_floats, units_inside
from docsynth_models.order.units import Unit, X, Y, bounds, line_height, split, without
from docsynth_models.order.xy_cut import xy_cut

_ROLES = {*labels_on("print", "text")} - {PARAGRAPH, TABLE, "caption"}
"""Whoever gives one of these tells a page's head, notes and foot from its body."""
_BORDERED = 0.5  # a frame round more than this fraction of the lines is the page's border
_HELD = 0.8  # of a block, which a painted border's box covers
_SMALL = 0.93  # of the body's line height: the largest type of notes
_MARGIN = 0.33  # the widest column of marginal notes, against all others together
# In ems:
_SHORT = 7  # the widest page number or catchword
_ROW_OVERLAP = 0.5  # by which two rows of the head or foot may overlap
_NOTE_OVERLAP = 0.6  # by which marginal notes may overlap the body
_FOOTNOTE_OVERLAP = 0.4


def order_units(units: list[Unit], em: float) -> list[Unit]:
    """All units of a page in reading order."""
    borders = _borders(units, em)
    places = _stated_places(join_captions(without(units, borders), em))
    body = group_floats(places["body"], em) if places["body"] else []
    guesses = {
        "head": _guess_head,
        "foot": _guess_foot,
        "margin": _guess_margin,
        "footnote": _guess_footnotes,
    }
    has_roles = any(unit.label.name in _ROLES for unit in units)
    for place, guess in () if has_roles else guesses.items():
        guessed = guess(body, em)
        places[place] += guessed
        body = without(body, guessed)
    return [
        *borders,
        *_order_head(places["head"], em),
        *_title_first(order_with_floats(body, em)),
        *_order_margin(places["margin"], _text_space(body)),
        *xy_cut(places["footnote"], em),
        *_order_foot(places["foot"], em),
        *_in_rows(places["overlay"], em),
    ]


def _borders(units: list[Unit], em: float) -> list[Unit]:
    """What goes round the text, and so has no place in it: the page's frame, or a painted border."""
    texts = [unit for unit in units if unit.line_count]
    least = _BORDERED * sum(unit.line_count for unit in texts)

    def is_border(unit: Unit) -> bool:
        if unit.label.content == "frame":
            return sum(text.line_count for text in units_inside(unit.box, texts, em)) > least
        return (
            unit.label.content == "picture"
            and not unit.line_count
            and any(t.box.fraction_in(unit.box) > _HELD for t in texts)
        )

    return [*filter(is_border, units)]


def _stated_places(units: list[Unit]) -> dict[str, list[Unit]]:
    """The units by the places of their labels. Floats are in the body."""
    places: dict[str, list[Unit]] = defaultdict(list)
    for unit in units:
        place = unit.label.place
        places["body" if place == "float" else place].append(unit)
    head = places.pop("head", [])
    text = _text_space(places["body"])
    above = [unit for unit in places["body"] if _is_text(unit) and unit.label.name != TITLE]
    for unit in head:
        if unit.label.name == PAGE_NUMBER:
            places["foot" if text and unit.box.centre[1] > text.centre[1] else "head"].append(unit)
        elif text and unit.box.centre[1] > text.bottom:
            places["foot"].append(unit)
        else:
            places["head"].append(unit)
    titles = [unit for unit in places["head"] if unit.label.name != PAGE_NUMBER]
    under_masthead = [unit for unit in titles if any(unit.box.top > other.box.bottom for other in above)]
    places["body"] += under_masthead  # as a newspaper's date, which is read where it stands
    places["head"] = without(places["head"], under_masthead)
    columns = [unit.box for unit in places["body"] if unit.line_count >= COMMENTARY_LINES]
    apparatus = [note for note in places["footnote"] if stands_over(note.box, columns)]
    places["body"] += apparatus
    places["footnote"] = without(places["footnote"], apparatus)
    return places


def _is_text(unit: Unit) -> bool:
    return bool(unit.line_count) or unit.label.is_text_block


def _text_space(body: list[Unit]) -> Box | None:
    texts = [*filter(_is_text, body)]
    return bounds(texts) if texts else None


def _title_first(body: list[Unit]) -> list[Unit]:
    """Moves a slide's title to the front. Any later ones head columns, and stay with them."""
    runs = groupby(body, lambda unit: unit.label.name == TITLE)
    title = next(([*run] for is_title, run in runs if is_title), [])
    return title + without(body, title)


def _order_head(head: list[Unit], em: float) -> list[Unit]:
    """The page number comes first on either side. Without roles, it is the shorter of two side by side."""
    numbers = [unit for unit in head if unit.label.name == PAGE_NUMBER]
    if (
        len(head) == 2
        and not any(unit.has_role for unit in head)
        and len(split(head, Y, _ROW_OVERLAP * em)) == 1
    ):
        return sorted(head, key=lambda unit: unit.box.width)
    return sorted(numbers, key=lambda unit: unit.box.left) + _in_rows(without(head, numbers), em)


def _order_margin(notes: list[Unit], text: Box | None) -> list[Unit]:
    return sorted(notes, key=lambda note: margin_rank(note.box, text or bounds(notes)))


def _order_foot(foot: list[Unit], em: float) -> list[Unit]:
    return sorted(_in_rows(foot, em), key=lambda unit: unit.label.name == PAGE_NUMBER)


def _in_rows(units: list[Unit], em: float) -> list[Unit]:
    return [unit for row in split(units, Y, _ROW_OVERLAP * em) for unit in xy_cut(row, em)]


def _guess_head(units: list[Unit], em: float) -> list[Unit]:
    """A page number, with what stands beside it, above all else."""
    rows = split(units, Y, _ROW_OVERLAP * em)
    return rows[0] if len(rows) > 1 and _has_page_number(rows[0], units, em) else []


def _guess_foot(units: list[Unit], em: float) -> list[Unit]:
    """Page numbers and catchwords, with what stands beside them, below all else."""
    rows = split(units, Y, _ROW_OVERLAP * em)
    foot = takewhile(lambda row: _has_page_number(row, units, em), reversed(rows[1:]))
    return [unit for row in foot for unit in row]


def _has_page_number(row: list[Unit], units: list[Unit], em: float) -> bool:
    """Whether a row is single lines without a role, one of which is short."""
    if any(unit.line_count != 1 or unit.has_role for unit in row):
        return False
    is_short = min(unit.box.width for unit in row) < _SHORT * em
    return is_short and not _are_column_headings(row, units, em)


def _are_column_headings(row: list[Unit], units: list[Unit], em: float) -> bool:
    """Whether there are several, each centred on a block."""
    centres = [unit.box.centre[0] for unit in units if unit.line_count > 1]
    return len(row) > 1 and all(any(abs(unit.box.centre[0] - x) < em / 2 for x in centres) for unit in row)


def _guess_margin(units: list[Unit], em: float) -> list[Unit]:
    """A narrow outer column of smaller type."""
    texts = [unit for unit in units if unit.line_count]
    columns = split(texts, X, _NOTE_OVERLAP * em)
    if len(columns) < 2:
        return []
    for notes in (columns[0], columns[-1]):
        rest = without(texts, notes)
        is_narrow = bounds(notes).width < _MARGIN * bounds(rest).width
        if is_narrow and line_height(notes) < _SMALL * line_height(rest):
            return [unit for unit in notes if not unit.has_role]
    return []


def _guess_footnotes(units: list[Unit], em: float) -> list[Unit]:
    """The last bands, as long as their type is smaller than the body's."""
    bands = split([unit for unit in units if unit.line_count], Y, _FOOTNOTE_OVERLAP * em)
    footnotes: list[Unit] = []
    for band in reversed(bands[1:]):
        if any(unit.has_role or line_height([unit]) > _SMALL * em for unit in band):
            break
        footnotes += band
    return footnotes
