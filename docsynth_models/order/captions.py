"""Regions that are labelled as captions, which are read together with what they belong to."""

from docsynth.geometry import Box
from docsynth_models.order.units import Unit, bounds

_FARTHEST = 2.5  # line heights between a figure and a caption that names no parent


def join_captions(units: list[Unit], em: float) -> list[Unit]:
    """The units, with each caption made one with its parent, or else with the figure that it adjoins."""
    groups = {unit: [unit] for unit in units if not _is_caption(unit)}
    owners = list(groups)
    for caption in filter(_is_caption, units):
        owner = _parent(caption, owners) or _adjoining(caption, owners, em) or caption
        groups.setdefault(owner, []).append(caption)
    return [_joined(owner, group) for owner, group in groups.items()]


def _is_caption(unit: Unit) -> bool:
    return unit.label.place == "float" and unit.label.is_text_block


def _parent(caption: Unit, units: list[Unit]) -> Unit | None:
    parent = caption.regions[0].parent
    return next((unit for unit in units if parent and unit.regions[0].id == parent), None)


def _adjoining(caption: Unit, units: list[Unit], em: float) -> Unit | None:
    """The nearest figure right above the caption or, failing that, right below it."""
    x, y = caption.box.centre
    near = [
        unit
        for unit in units
        if unit.label.content in ("picture", "figure")
        and unit.box.left < x < unit.box.right
        and _gap(unit.box, caption.box) < _FARTHEST * em
    ]
    return min(near, key=lambda unit: (unit.box.centre[1] > y, _gap(unit.box, caption.box)), default=None)


def _gap(a: Box, b: Box) -> float:
    return max(a.top - b.bottom, b.top - a.bottom)


def _joined(owner: Unit, group: list[Unit]) -> Unit:
    """One unit, in which only captions that stand above their owner come before it."""
    if len(group) == 1:
        return owner
    captions = sorted(group[1:], key=lambda unit: (unit.box.top, unit.box.left))
    above = [unit for unit in captions if unit.box.centre[1] < owner.box.top]
    members = [*above, owner, *captions[len(above) :]]
    regions = [region for unit in members for region in unit.regions]
    return Unit(bounds(group), regions, is_float=owner.label.place == "float")
