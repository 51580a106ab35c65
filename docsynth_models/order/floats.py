"""Floats, which columns run on past: figures with their captions, and text in a frame or between rules.

`em` is the height of a line of the page's text.
"""

from itertools import islice

from docsynth.geometry import Box
from docsynth_models.order.units import Unit, bounds, without
from docsynth_models.order.xy_cut import columns_of, xy_cut

_CAPTION_LINES = 4  # the most that a block has, to be taken for a caption
_CAPTION_GAP = 1.2  # ems between it and its picture
_TALLEST = 0.4  # of the page's content; more text between two rules is a section of the page
_NARROWEST_COLUMN = 5  # ems


def group_floats(units: list[Unit], em: float) -> list[Unit]:
    """The units, with each float and what it holds made one."""
    tallest = _TALLEST * bounds(units).height
    units = _group_frames(units, em)
    units = _group_ruled_boxes(units, em, tallest)
    return _group_pictures(units, em)


def order_with_floats(units: list[Unit], em: float) -> list[Unit]:
    """The XY-cut, but a float across columns is read when the first of them runs past it, or after them."""
    wide = [unit for unit in units if unit.is_float and _spans_columns(unit, units, em)]
    ordered = xy_cut(without(units, wide), em)
    for unit in sorted(wide, key=lambda unit: unit.box.top):
        ordered.insert(_place_of(unit, ordered, em), unit)
    return ordered


def units_inside(box: Box, units: list[Unit], em: float) -> list[Unit]:
    """The units that lie in a box, or all but."""
    left, top, right, bottom = box.inset(-em, -em / 2)
    near = (unit for unit in units if top - em <= unit.box.top and unit.box.bottom <= bottom + em)
    level = (unit for unit in near if top <= unit.box.centre[1] <= bottom)
    return [unit for unit in level if left <= unit.box.left and unit.box.right <= right]


def _group_frames(units: list[Unit], em: float) -> list[Unit]:
    frames = [unit for unit in units if unit.label.content == "frame" and not unit.is_float]
    for frame in sorted(frames, key=lambda frame: -frame.box.width):
        if frame in units:  # and not in a larger frame
            inside = without(units_inside(frame.box, units, em), [frame])
            content = order_with_floats(group_floats(inside, em), em) if inside else []
            units = _with_float(without(units, inside), [frame, *content])
    return units


def _group_ruled_boxes(units: list[Unit], em: float, tallest: float) -> list[Unit]:
    """Makes a float of one column of text between two rules of one width."""
    rules = [unit for unit in units if unit.is_rule and unit.box.width > unit.box.height]
    rules.sort(key=lambda rule: rule.box.top)
    taken: set[Unit] = set()
    for number, top in enumerate(rules):
        free = (rule for rule in islice(rules, number, None) if rule not in taken)
        bottom = None if top in taken else next((r for r in free if _closes(r.box, top.box, em)), None)
        if bottom is None:
            continue
        box = bounds([top, bottom])
        if box.height >= tallest:
            continue
        inside = units_inside(box, units, em)
        texts = [unit for unit in inside if unit.line_count]
        if texts and len(columns_of(texts, em)) == 1:
            units = _with_float(units, xy_cut(inside, em))
            taken.update(inside)
    return units


def _closes(rule: Box, top: Box, em: float) -> bool:
    """Whether a rule lies below another, and is as wide."""
    as_wide = abs(rule.left - top.left) < em and abs(rule.right - top.right) < em
    return as_wide and rule.top > top.centre[1] + em


def _group_pictures(units: list[Unit], em: float) -> list[Unit]:
    pictures = [unit for unit in units if unit.label.place == "float" and unit.label.content == "picture"]
    for picture in pictures:
        captions = [] if picture.line_count else [u for u in units if _looks_like_caption(u, picture.box, em)]
        units = _with_float(units, [picture, *captions[:1]])
    return units


def _looks_like_caption(unit: Unit, picture: Box, em: float) -> bool:
    """Whether it is a few lines that are centred just below the picture, and have no other role."""
    return (
        -em < unit.box.top - picture.bottom < _CAPTION_GAP * em
        and abs(unit.box.centre[0] - picture.centre[0]) < em
        and unit.box.width < picture.width + 2 * em
        and 0 < unit.line_count <= _CAPTION_LINES
        and not unit.has_role
    )


def _with_float(units: list[Unit], members: list[Unit]) -> list[Unit]:
    regions = [region for unit in members for region in unit.regions]
    return [*without(units, members), Unit(bounds(members), regions, is_float=True)]


def _spans_columns(float_: Unit, units: list[Unit], em: float) -> bool:
    """Whether two blocks above or below it stand side by side."""
    blocks = [unit.box for unit in units if unit is not float_ and _is_in_line(unit, float_, em)]
    boxes = [box.inset(em / 2, 0) for box in blocks if box.width > _NARROWEST_COLUMN * em]
    last_start = max((box.left for box in boxes), default=0)
    ending = (box for box in boxes if box.right < last_start)
    return any(a.right < b.left and a.top < b.bottom and b.top < a.bottom for a in ending for b in boxes)


def _is_in_line(unit: Unit, float_: Unit, em: float) -> bool:
    """Whether it is text that has more than an em of the float's width in common with it."""
    shared = min(unit.box.right, float_.box.right) - max(unit.box.left, float_.box.left)
    return shared > em and unit.line_count > 0


def _place_of(float_: Unit, ordered: list[Unit], em: float) -> int:
    """The index of the first text below the float or, if there is none, the one after all text above it."""
    in_line = [index for index, unit in enumerate(ordered) if _is_in_line(unit, float_, em)]
    for index in in_line:
        if ordered[index].box.top > float_.box.top - em / 2:
            return index
    return in_line[-1] + 1 if in_line else len(ordered)
