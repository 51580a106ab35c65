"""Indexes, tables of contents and ruled tables."""

from itertools import pairwise

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import HAIRLINE, Compositor
from docsynth.kinds.historical.display import heading_group
from docsynth.kinds.historical.genres.book import add_heading, add_paragraph, open_columns
from docsynth.kinds.historical.typecase import reach
from docsynth.layout.elements import UPWARDS, Block, Style, TextLine
from docsynth.layout.typesetting import Align, make_run, split_at_gaps, turn

_APART = 2.5  # ems; a page number further than this from its entry is a line of its own
_WIDTHS = {"numeral": 2.6, "figure": 3.6, "term": 7.5, "phrase": 14.0}  # of table columns, in body sizes


def _headed(c: Compositor, area: Box) -> Box:
    return (
        area.below(heading_group(c, area.part(0, 0, 1, 0.25), c.rng.randint(1, 2))) if c.chance(0.5) else area
    )


def set_index(c: Compositor, area: Box) -> None:
    flow, style = open_columns(c, _headed(c, area)), c.style()
    numbers, long = c.rng.choice(["run-on", "run-on", "right", "leaders", "leaders"]), c.chance(0.5)
    while not flow.full:
        if c.chance(0.6):
            add_heading(flow, "letter" if not long else "chapter")
        lines, expected = list[TextLine](), None
        for _ in range(c.rng.randint(4, 30)):
            text, number = c.say("phrase" if long else "term"), str(c.rng.randint(1, 640))
            galley = c.galley((f"{text}, {number}." if numbers == "run-on" else text, style), hyphens=True)
            hang = 0.0
            while galley and (box := flow.room(c.size)):
                if (flow.column, flow.y) != expected:
                    flow.add("paragraph", lines)
                    lines = []
                flow.take(c.size)
                right = box.right - 2.6 * c.size * (numbers != "run-on")
                line = galley.take(
                    box.left + hang, right, box.top + reach(style.face)[0] * style.size, "left", "paragraph"
                )
                if line and not galley and numbers != "run-on" and not galley.right_to_left:
                    _lead_to(line, number, style, box.right, numbers == "leaders")
                lines += split_at_gaps(line, _APART) if line else []
                flow.y, hang = box.top + c.pitch, c.size
                expected = flow.column, flow.y
        flow.add("paragraph", lines)
        flow.count(bool(lines))
    flow.finish()


def _lead_to(line: TextLine, number: str, style: Style, right: float, dotted: bool) -> None:
    """Carry a line on to a page number at the right edge, with or without dots."""
    if (last := make_run(number, style, style.size)) is None:
        return
    last.x, step = right - line.x - last.width, style.size
    x = (int((line.right + 0.4 * step) / step) + 1) * step - line.x  # dots stand under one another
    while dotted and x < last.x - 0.7 * step and (dot := make_run(".", style, step)):
        dot.x, x = x, x + step
        line.runs.append(dot)
    line.runs.append(last)


def set_table(c: Compositor, area: Box) -> None:
    flow = open_columns(c, _headed(c, area))
    while not flow.full:
        if c.chance(0.5):
            add_paragraph(flow, lines=c.rng.uniform(1, 5))
        flow.y += c.size * 0.6
        if not flow.room(7 * c.size):
            break
        height = max(
            7 * c.size, flow.left_in_column() * c.rng.choice([0.999, 0.999, c.rng.uniform(0.3, 0.7)])
        )
        if box := flow.take(height):
            _table(c.sized(c.size * c.rng.uniform(0.75, 1)), box.trim(top=0.3, bottom=0.5))
        flow.y += c.size * 0.6
    flow.finish()


def _table(c: Compositor, box: Box) -> None:
    rng, style = c.rng, c.style()
    kinds = ["numeral"] * c.chance(0.4) + [rng.choice(["term", "phrase"])]
    while sum(_WIDTHS[kind] for kind in kinds) * c.size < box.width * 0.8 and len(kinds) < 14:
        kinds.append(rng.choice(["figure", "figure", "figure", "term"]))
    columns = box.columns([_WIDTHS[kind] for kind in kinds])
    upright_heads = len(kinds) > 4 and box.height > 20 * c.size and c.chance(0.35)
    head = box.above(box.top + c.size * (6 if upright_heads else 2.6))
    pitch, lines = max(c.pitch, c.size * rng.uniform(1.1, 1.7)), list[TextLine]()
    for kind, column in zip(kinds, columns, strict=True):
        cell, (x, y) = column.above(head.bottom).inset(0.3 * c.size), (column.centre[0], head.centre[1])
        if upright_heads and kind == "figure":
            own = c.line(
                c.say("term"),
                c.style(scale=0.85),
                x - cell.height / 2,
                x + cell.height / 2,
                y + 0.25 * c.size,
                "centre",
            )
            turn(own, UPWARDS, x, y)
            lines += own
        else:
            lines += c.lines(
                c.say("term" if _WIDTHS[kind] > 5 else "short"),
                c.style(scale=0.85),
                cell.below(y - c.size * 0.9),
                "centre",
                1,
            )[0]
    rise = reach(style.face)[0] * style.size
    for row in range(int((box.bottom - head.bottom - c.size * 0.6) / pitch)):
        for kind, column in zip(kinds, columns, strict=True):
            text = f"{row + 1}." if kind == "numeral" else c.say(kind) * c.chance(0.9)
            align: Align = "right" if _WIDTHS[kind] < 5 else "left"
            cell = column.inset(0.35 * c.size, 0)
            lines += c.line(
                text, style, cell.left, cell.right, head.bottom + 0.4 * c.size + row * pitch + rise, align
            )
    c.layout.blocks.append(Block("table", c.block("table", lines).lines, c.outline(box)))
    ruling = rng.choice(["boxed", "boxed", "columns", "head", "none"])
    for y in {"none": (), "head": (head.bottom,), "columns": (box.top, head.bottom)}.get(
        ruling, (box.top, head.bottom, box.bottom)
    ):
        c.rule((box.left, y), (box.right, y), HAIRLINE * 1.4)
    inner = [left.right for left, _ in pairwise(columns)]
    for x in {"boxed": [box.left, *inner, box.right], "columns": inner}.get(ruling, []):
        c.rule((x, box.top), (x, box.bottom), HAIRLINE)
