"""Title pages and plates."""

import math

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.display import display_line
from docsynth.kinds.historical.flow import Flow
from docsynth.kinds.historical.ornaments import divider, tailpiece
from docsynth.kinds.historical.pictures import picture
from docsynth.layout.elements import TextLine
from docsynth.layout.typesetting import shift


def set_title_page(c: Compositor, area: Box) -> None:
    rng, airy = c.rng, c.rng.uniform(0.8, 2.4) if c.leaf.era >= "1800" else c.rng.uniform(0.2, 0.9)
    imprint, foot = _imprint(c, area.part(0, 0.8, 1, 1))
    room = area.above(
        area.top + area.height * (rng.uniform(0.38, 0.55) if c.leaf.pictures else rng.uniform(0.5, 0.72))
    )
    y, main, largest = (
        room.top + c.size * airy * rng.random(),
        rng.choice([0, 1, 1, 2]),
        c.leaf.type.heading_size,
    )
    for index in range(14):
        if room.bottom - y < c.size:
            break
        if index > main + 1 and c.chance(0.35):
            flow, style = Flow(c, [room.below(y)]), c.style(rng.choice([None, c.case.contrast]))
            flow.paragraph(
                c.galley(*((text, style) for text, _ in flow.running_text(2)), hyphens=True),
                align="centre",
                style=style,
                taper=True,
            )
            y = min(flow.y, room.bottom) + c.size * airy
            continue
        small = abs(index - main) % 2 == 1
        scale = (
            largest
            if index == main
            else rng.uniform(0.8, 1.3)
            if small
            else max(1.1, largest * rng.uniform(0.35, 0.7))
        )
        what = (
            "title"
            if index == main
            else rng.choice(["joint", "phrase"] if small else ["heading", "title", "phrase"])
        )
        lines, bottom = display_line(c, c.say(what), room.below(y), scale, red=not small)
        c.add("heading", lines)
        y = bottom + c.size * airy * rng.uniform(0.6, 1.3)
        if airy > 1 and c.chance(0.15) and y + c.size < room.bottom:
            divider(c, Box(area.left, y, area.right, y + c.size))
            y += c.size * (1 + airy)
    middle = Box(area.left, min(y, room.bottom + c.size), area.right, foot - 2 * c.size)
    if c.leaf.pictures and middle.height > 0:
        c.layout.blocks += picture(c, middle.fit(min(middle.width / middle.height, rng.uniform(0.8, 1.6))))
    elif c.chance(0.7):
        tailpiece(c, middle, 0.5)
    if c.chance(0.6):
        inset = area.width * rng.uniform(0, 0.3)
        c.rule(
            (area.left + inset, foot - c.size),
            (area.right - inset, foot - c.size),
            rng.uniform(0.08, 0.25),
            c.chance(0.3),
        )
    c.add("paragraph", imprint)


def _imprint(c: Compositor, box: Box) -> tuple[list[TextLine], float]:
    """Place, printer and year at the foot of a box, and their top."""
    lines, y = [], box.top
    for what, scale in (("place", 1.3), ("imprint", 0.9), ("phrase", 0.8), ("year", 1.0)):
        if what != "phrase" or c.chance(0.4):
            face = None if what == "place" else c.rng.choice([c.case.body.regular, c.case.contrast])
            own, bottom = display_line(c, c.say(what), box.below(y), scale, face, red=what == "place")
            lines += own
            y = bottom + c.size * 0.35
    drop = max(0.0, box.bottom - y)
    shift(lines, 0, drop)
    return lines, box.top + drop


def set_plate(c: Compositor, area: Box) -> None:
    count = c.leaf.pictures
    if c.chance(0.5):
        lines, bottom = display_line(
            c, c.say("plate"), area, 0.9, c.case.contrast, align=c.rng.choice(["right", "centre"])
        )
        c.add("heading", lines)
        area = area.below(bottom + c.size * 0.6)
    if count == 1:
        area = area.part(0, (spare := c.rng.uniform(0, 0.2)), 1, 1 - spare)
    across = max(1, math.isqrt(count))
    cells = [cell for row in area.rows(max(1, -(-count // across)), 2) for cell in row.columns(across, 2)]
    for cell in cells[:count]:
        c.layout.blocks += picture(c, cell)
