"""What columns run on past: pictures with their captions, and text in a frame or between two rules."""

from collections.abc import Callable

from docsynth.geometry import Box
from docsynth_models.order.xy_cut import Unit, bounds, columns_of, in_order

_CAPTION_LINES = 4
_TALLEST = 0.4  # of the page's content; more text between two rules is a section of the page


def with_insets(units: list[Unit], em: float, arrange: Callable[[list[Unit]], list[Unit]]) -> list[Unit]:
    """Makes one unit of each inset. `arrange` orders what a frame holds."""
    tallest = _TALLEST * bounds(units).height
    for frame in sorted((u for u in units if u.regions[0].label == "frame"), key=lambda u: -u.box.width):
        if frame in units:
            inside = [unit for unit in _inside(frame.box, units, em) if unit is not frame]
            units = _replaced([u for u in units if u not in inside], [frame, *arrange(inside)])
    rules = sorted((u for u in units if u.is_rule and u.box.width > u.box.height), key=lambda u: u.box.top)
    for top in rules:
        twins = (
            r for r in rules if r in units and r.box.top > top.box.centre[1] + em and _as_wide(r, top, em)
        )
        if top in units and (bottom := next(twins, None)) and (box := bounds([top, bottom])).height < tallest:
            inside = _inside(box, units, em)
            level = [u for u in inside if u.lines and u.box.width > u.box.height / 2]
            crossed = any(u not in inside and u.box.overlaps(box.inset(em / 2)) for u in units)
            if level and not crossed and len(columns_of(level, em)) == 1:
                units = _replaced(units, in_order(inside, em))
    for picture in [unit for unit in units if unit.regions[0].label == "picture" and not unit.lines]:
        units = _replaced(units, [picture, *_caption(picture, units, em)])
    return units


def in_order_round_insets(units: list[Unit], em: float) -> list[Unit]:
    """An inset that spans columns is read when one of them first runs past it, or else after them."""
    wide = [unit for unit in units if unit.inset and _spans_columns(unit, units, em)]
    ordered = in_order([unit for unit in units if unit not in wide], em)
    for inset in sorted(wide, key=lambda unit: unit.box.top):
        met = [i for i, u in enumerate(ordered) if u.lines and _shared_width(u.box, inset.box) > em]
        below = (i for i in met if ordered[i].box.top > inset.box.top - em / 2)
        after = max((i + 1 for i in met if ordered[i] not in wide), default=len(ordered))
        while after in met:  # earlier insets that also wait there
            after += 1
        ordered.insert(next(below, after), inset)
    return ordered


def _inside(box: Box, units: list[Unit], em: float) -> list[Unit]:
    room = box.inset(-em, -em / 2)
    return [unit for unit in units if Box.union([room, unit.box]) == room]


def _replaced(units: list[Unit], members: list[Unit]) -> list[Unit]:
    inset = Unit(bounds(members), [region for unit in members for region in unit.regions], inset=True)
    return [*(unit for unit in units if unit not in members), inset]


def _as_wide(a: Unit, b: Unit, em: float) -> bool:
    return abs(a.box.left - b.box.left) < em and abs(a.box.right - b.box.right) < em


def _shared_width(a: Box, b: Box) -> float:
    return min(a.right, b.right) - max(a.left, b.left)


def _caption(picture: Unit, units: list[Unit], em: float) -> list[Unit]:
    """A few lines centred just below."""
    return [
        unit
        for unit in units
        if 0 < unit.lines <= _CAPTION_LINES
        and not unit.inset
        and -em < unit.box.top - picture.box.bottom < 1.2 * em
        and abs(unit.box.centre[0] - picture.box.centre[0]) < em
        and unit.box.width < picture.box.width + 2 * em
    ][:1]


def _spans_columns(inset: Unit, units: list[Unit], em: float) -> bool:
    boxes = [u.box for u in units if u is not inset and u.lines and _shared_width(u.box, inset.box) > em]
    boxes = [box.inset(min(em / 2, box.width / 3), 0) for box in boxes if box.width > 5 * em]
    return any(a.right < b.left and a.top < b.bottom and b.top < a.bottom for a in boxes for b in boxes)
