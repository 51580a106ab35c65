"""Agendas and timetables. A number that stands apart, on a disc or in large type, is a line and no marker."""

import math
from string import ascii_uppercase

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.layouts.placeholders import under_title
from docsynth.kinds.slides.ornaments import DISCS, draw_broken_rule, draw_rule, in_disc
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import extent

_LOOKS = weighted({"discs": 5, "numerals": 2, "hours": 2, "leaders": 1, "bars": 2, "across": 3})
_ENTRIES = (3, 8)
_LEAST_ROW = 7.5
_TALLEST_ROW = 19
_TYPE = (0.3, 0.42)  # of a row's height
_LETTERS_CHANCE = 0.2
_DESCRIBED_CHANCE = 0.35
_RULED_CHANCE = 0.3


def agenda(c: Composer, free: Box) -> None:
    area = under_title(c, free)
    count = min(c.randint(_ENTRIES), int(area.height / _LEAST_ROW))
    if not count:
        return
    look = c.pick(_LOOKS)
    form = c.pick(["{}", "{:02}"])
    lettered = c.takes_latin and c.chance(_LETTERS_CHANCE)
    marks = [ascii_uppercase[index] if lettered else form.format(index + 1) for index in range(count)]
    if look == "across":
        _across(c, area, marks[:5])
        return
    columns = (
        c.columns(area, 2, 6)
        if count > 4 and c.chance(0.4)
        else [area.inset(area.width * c.rng.uniform(0, 0.18), 0)]
    )
    down = math.ceil(count / len(columns))
    height = min(area.height / down, _TALLEST_ROW)
    top = area.top + (area.height - height * down) * 0.4
    rows = [
        Box.at(box.left, top + height * index, box.width, height) for box in columns for index in range(down)
    ]
    _down(c, rows, marks, look)


def _down(c: Composer, rows: list[Box], marks: list[str], look: str) -> None:
    height = rows[0].height
    size = min(height * c.between(_TYPE), c.slide.title.size * 0.85)
    described = look in ("discs", "numerals") and height > 12 and c.chance(_DESCRIBED_CHANCE)
    bold = described or c.chance(0.3)
    shape = c.pick(DISCS)
    colourful = c.chance(0.4)
    ruled = look in ("numerals", "hours") and c.chance(_RULED_CHANCE)
    for index, (row, mark) in enumerate(zip(rows, marks, strict=False)):
        accent = c.theme.accent_for(index, colourful)
        inner = row.inset(0, height * 0.12)
        lead = c.mirrored(
            inner.fit(min(2.6, inner.width / 3 / inner.height) if look == "hours" else 1, 0), row
        )
        room = c.trim(inner, start=0 if look == "leaders" else lead.width + size * 1.2)
        on_row = c
        if look == "bars":
            on_row = c.on(c.theme.tint(accent, 0.18))
            c.draw(rounded(inner, 1), on_row.theme.ground)
            room = c.trim(room, end=2)
        if look in ("discs", "bars"):
            c.add("paragraph", in_disc(c, mark, lead, accent, "tile" if look == "bars" else shape))
        elif look != "leaders":
            text = c.text("hour") if look == "hours" and not c.verbatim else mark
            style = c.style(size * (1 if look == "hours" else 1.6), c.theme.readable(accent), bold=True)
            c.add("paragraph", c.fit(text, style, lead, "left"))
        else:
            room = c.trim(room, end=4 * size)
        style = on_row.style(size * (0.85 if described else 1), bold=bold)
        lines = c.fit(
            c.capitalised_text("heading"), style, room.part(0, 0, 1, 0.55) if described else room, "left"
        )
        if described:
            lines += c.fit(
                c.capitalised_text("phrase"), c.style(size * 0.6), room.part(0, 0.58, 1, 1), "left"
            )
        c.add("paragraph", lines)
        if look == "leaders" and lines:
            start = c.trim(room, start=extent(lines).width + size).shifted(0, lines[-1].y - room.top)
            if start.width > 0:
                draw_broken_rule(
                    c, (start.left, start.top), (start.right, start.top), c.theme.muted, 0.2, "dotted"
                )
            c.add("paragraph", c.fit(str(3 + 4 * index), style, c.trim(inner, start=room.width), "right"))
        if ruled:
            draw_rule(c, row.corners[3], row.corners[2], c.theme.tint(c.theme.text, 0.4))


def _across(c: Composer, area: Box, marks: list[str]) -> None:
    """Steps in a row, each under its disc."""
    cells = c.columns(area.trim(top=area.height * c.rng.uniform(0.05, 0.25)), len(marks), 4)
    side = min(cells[0].width * c.rng.uniform(0.3, 0.65), cells[0].height * 0.4)
    shape = c.pick(DISCS)
    colourful = c.chance(0.5)
    c = c.sized(cells[0].width / 7)
    for index, (cell, mark) in enumerate(zip(cells, marks, strict=True)):
        disc = cell.above(cell.top + side).fit(1)
        c.add("paragraph", in_disc(c, mark, disc, c.theme.accent_for(index, colourful), shape))
        heading = c.wrap(
            [(c.capitalised_text("term"), c.style(bold=True))], cell.below(disc.bottom + 3), "centre"
        )
        text = c.wrap(
            [(c.capitalised_text("phrase"), c.style(c.size * 0.78))],
            cell.below(heading.bottom + 1.5),
            "centre",
        )
        c.add("paragraph", heading.lines + text.lines)
