"""Which line an initial opens."""

from collections.abc import Iterable

from docsynth.formats.common.upright import seen_from
from docsynth.labels import INTERLINEAR, label_of
from docsynth.page import Line, Region

# In x-heights:
_WIDEST_GAP = 4  # between an initial and its lines
_LEAST_RISE = 0.4  # of its top above the first one's baseline
_MOST_RAISED = 1  # and of its foot


def is_initial(region: Region) -> bool:
    return label_of(region.label).content == "initial"


def opened_line(initial: Region, regions: Iterable[Region]) -> Line | None:
    """The highest line of the body that starts right beside the initial."""
    beside = []
    for line in _lines_of_body(regions) if initial.polygon else ():
        letter = seen_from(line, initial.polygon)
        is_before = letter.right > -_WIDEST_GAP and letter.centre[0] < 0
        is_level = letter.top < -_LEAST_RISE and letter.bottom > -_MOST_RAISED
        if is_before and is_level:
            beside.append((letter.top, line))
    return max(beside, key=lambda pair: pair[0])[1] if beside else None


def _lines_of_body(regions: Iterable[Region]) -> list[Line]:
    body = (region for region in regions if label_of(region.label).place == "body" and not is_initial(region))
    return [line for region in body for line in region.lines if line.label != INTERLINEAR]
