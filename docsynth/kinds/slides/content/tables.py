"""Tables. Each cell's text is a line of its own."""

from docsynth.geometry import Box
from docsynth.kinds.slides.composer import SMALLEST, Composer
from docsynth.kinds.slides.furniture import structure_colour
from docsynth.layout.elements import TextLine
from docsynth.layout.typesetting import Align, set_paragraph

_WIDTHS = {
    "index": 2.4,
    "digit": 3.6,
    "tick": 3.6,
    "figure": 4.8,
    "date": 7.5,
    "term": 8.5,
    "phrase": 15.0,
}  # in ems


def add_table(c: Composer, box: Box) -> float:
    decision, rng = c.slide.table, c.rng
    numeric = c.chance(0.55)
    choices = (
        ["figure", "digit", "digit"] if numeric else ["term", "phrase", "phrase", "figure", "date", "tick"]
    )
    kinds = (["index"] * decision.numbered + ["term", *rng.choices(choices, k=decision.columns)])[
        : decision.columns
    ]
    while len(kinds) > 1 and sum(_WIDTHS[kind] for kind in kinds) * SMALLEST * 1.1 > box.width:
        kinds.pop()
    ems, tall = sum(_WIDTHS[kind] for kind in kinds), 2.9 if "phrase" in kinds else rng.uniform(1.5, 2.2)
    size = c.sized(
        min(c.size * rng.uniform(0.65, 0.95), box.width / ems, box.height / (tall * decision.rows))
    ).size
    count = min(decision.rows, int(box.height / (tall * size) + 1e-6))
    if not count:
        return box.top
    width = min(box.width, ems * size * rng.uniform(1.05, 1.9))
    table = Box.at(
        box.left + (box.width - width) * rng.choice([0, 0.5, 0.5]), box.top, width, count * tall * size
    )
    shares, centred = [_WIDTHS[kind] for kind in kinds], c.chance(0.4)
    header, rule = (
        structure_colour(c),
        rng.choice([c.theme.text, c.theme.muted, c.theme.tint(c.theme.accent, 0.6)]),
    )
    stop = rng.choice(["", "", "."])
    lines: list[TextLine] = []
    for number, row in enumerate(table.rows(count)):
        fill = None
        if decision.style in ("banded", "header") and not number:
            fill = header
        elif decision.style == "banded":
            fill = c.theme.tint(header, 0.1 + 0.12 * (number % 2))
        if fill:
            c.draw(row, fill)
        style = (c.on(fill) if fill else c).style(size, bold=not number)
        for kind, cell in zip(kinds, row.columns(shares), strict=True):
            if decision.style in ("grid", "banded"):
                c.draw(cell, stroke=rule if decision.style == "grid" else c.theme.ground)
            if not number:
                text = c.say("term" if _WIDTHS[kind] > 7 else "short")
            else:
                text = f"{number}{stop}" if kind == "index" else "" if c.chance(0.04) else c.say(kind)
            align: Align = "centre" if centred else "right" if kind in ("figure", "digit") else "left"
            lines += set_paragraph(
                c.layout, [(text, style)], cell.inset(size * 0.4, size * 0.1), "text", align, 1.1, 0.5
            ).lines
        if decision.style == "header" or (decision.style != "banded" and number == 0):
            c.line(row.corners[2:], rule)
    if decision.style == "rules":
        c.line(table.corners[:2], rule, 0.4)
        c.line(table.corners[2:], rule, 0.4)
    c.add("table", lines, table)
    return table.bottom
