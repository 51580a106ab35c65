"""Registers and account books: one table, with a printed or written head, filled in by hand."""

from dataclasses import replace

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.handwriting.pens import ink_colour
from docsynth.kinds.historical.compositor import HAIRLINE
from docsynth.kinds.historical.display import heading_group
from docsynth.kinds.historical.genres.table import place_grid
from docsynth.kinds.manuscript.registers import plans, stationery
from docsynth.kinds.manuscript.registers.clerk import Clerk
from docsynth.kinds.manuscript.registers.wording import letter_width
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.kinds.space import Column, clamp
from docsynth.kinds.tables.grid import Grid
from docsynth.kinds.tables.head import Head, set_head
from docsynth.kinds.tables.ruling import Border, Ruling, rules_of
from docsynth.layout.elements import PenStroke

_PRINTED_BORDERS: tuple[Border, ...] = weighted({"boxed": 4, "open": 4, "level": 1, "top": 3})
_DRAWN_BORDERS: tuple[Border, ...] = weighted({"boxed": 2, "open": 1, "top": 3, "none": 4})
_PRINT_X_HEIGHT = (0.33, 0.58)
_DEEPEST_HEAD = 0.25  # of the table
_TITLE_CHANCE = 0.35
_HEADING_CHANCE = (0, 0.06)  # for each row
_FIXED_DEPTH_CHANCE = 0.6  # in a grid
_CENTS = 2.8  # letters


def write_register(s: Scribe, area: Box) -> None:
    """Fills the page with a table, perhaps under a title."""
    s = replace(s.steady(), slope=0)
    printer = stationery.choose_printer(s, clamp(s.x_height * s.between((0.7, 1.2)), *_PRINT_X_HEIGHT))
    if s.chance(_TITLE_CHANCE):
        titler = (
            printer.sized(printer.size * s.between((1.1, 1.7))) if s.page.register.head == "printed" else s
        )
        area = area.below(heading_group(titler, area.part(0, 0, 1, 0.12), s.pick([1, 1, 2])))
    write_table(s, printer, area)


def write_table(s: Scribe, printer: Scribe, area: Box) -> None:
    """Heads, rules and fills a table."""
    decision = s.page.register
    plan = plans.PLANS[decision.sort]
    letters = area.width / letter_width(s)
    gap = plans.UNRULED_GAP if decision.rules == "none" else 0
    columns = plans.choose_columns(s, plan, letters, gap)
    grid = Grid(s.columns(area, plans.widths_of(s, columns, letters, gap)))
    if decision.head != "none":
        writer = printer if decision.head == "printed" else s
        set_head(writer, grid, _choose_head(writer, area, len(columns)))
    head_rows = grid.rows
    body = area.below(grid.bottom)
    lines = int(body.height / s.pitch)
    body = body.above(body.top + lines * s.pitch)
    with s.aside() as strokes:
        _fill(s, grid, columns, s.pick(plan.depths), body)
    if not grid.rows:
        return
    place_grid(s, grid)
    s.layout.blocks += strokes
    if decision.rules != "none":
        _rule(s, printer, grid, columns, head_rows)
    if decision.writing_lines != "none":
        feint = stationery.choose_feint(s, decision.writing_lines, printer.pen.ink)
        stationery.draw_feint(s, feint, body, lines)
        if decision.writing_lines == "faint":
            _draw_guides(s, feint, grid, columns, body)


def _choose_head(writer: Scribe, area: Box, columns: int) -> Head:
    style = writer.style()
    if writer.pen.hand:
        leading = writer.pitch / style.size
        return Head((style,), leading * writer.between((1.3, 3)), leading, spanning=0.25)
    turned = writer.chance(0.5 if columns > 7 else 0.1)
    height = writer.between((7, 12) if turned else (2.5, 8))
    return Head(
        (style, writer.style(scale=0.8), writer.style(scale=0.8)),
        min(height, _DEEPEST_HEAD * area.height / style.size),
        writer.between((1.15, 1.9)),
        capitals=writer.language.tag != "de" and writer.chance(0.6),
        turned=turned,
        numbered=writer.chance(0.2),
    )


def _fill(s: Scribe, grid: Grid, columns: list[Column], deepest: int, body: Box) -> None:
    """Writes rows until the page is as full as was decided, and leaves empty ones after them."""
    decision = s.page.register
    clerk = Clerk(s, grid, columns)
    fixed = decision.grid and s.chance(_FIXED_DEPTH_CHANCE)
    headings = 0 if fixed else s.between(_HEADING_CHANCE)
    totals = s.pick([0, 0.05, 0.2]) if decision.sort in ("ledger", "daybook") and not fixed else 0
    parting = (
        s.pick(["none", "none", "none", "space", "stroke"]) if deepest > 2 and not decision.grid else "none"
    )
    stroke = s.between((0.3, 1.1)), s.chance(0.4)

    def lines_left(bottom: float = body.bottom) -> int:
        return round((bottom - grid.bottom) / s.pitch)

    if not fixed and lines_left() > 6 and s.chance(0.5 * decision.filled):
        clerk.write_heading()
    while lines_left(body.top + decision.filled * body.height) > 0:
        least = min(deepest if fixed else 1, lines_left())
        clerk.write_entry(min(s.randint((1 + deepest // 3, deepest)), lines_left()), least)
        if lines_left() and s.chance(totals):
            clerk.write_total()
        elif lines_left() > 2 and s.chance(headings):
            clerk.write_heading()
        elif lines_left() and parting == "stroke":
            clerk.rule_off(min(stroke[0], 1), stroke[1])
        elif lines_left() and parting == "space":
            grid.edges[-1] += s.pitch
    if lines_left() and decision.filled and s.chance(0.5):
        clerk.write_total()
    if lines_left() > 4 and s.chance(0.15):  # the rest is cancelled
        rest = body.below(grid.bottom).inset(body.width * s.between((0.1, 0.35)), s.pitch)
        s.stroke([rest.point(1, 0), rest.point(s.jitter(0.5, 0.05), 0.5), rest.point(0, 1)])
    while lines_left() and decision.rules != "none":
        grid.add_row(s.pitch * min(deepest if fixed else lines_left(), lines_left()))


def _rule(s: Scribe, printer: Scribe, grid: Grid, columns: list[Column], head_rows: int) -> None:
    decision = s.page.register
    printed = decision.rules == "printed"
    weight = HAIRLINE * s.between((0.7, 1.7))
    money = [index for index, column in enumerate(columns) if column in plans.SUMS[:2]]
    braced = printed and s.chance(0.4)
    ruling = Ruling(
        s.pick(_PRINTED_BORDERS if printed else _DRAWN_BORDERS),
        weight,
        weight * s.pick([1, 2, 4] if printed else [1]),
        rows=decision.grid,
        within_head=not braced,
        double_border=s.chance(0.4 if printed else 0.15),
        double_head=s.chance(0.25),
        double_before=frozenset(money if s.chance(0.4) else []),
    )
    rules = rules_of(grid, ruling, head_rows)
    if decision.rules in ("printed", "red") and (printed or s.chance(0.6)):
        press = printer if printed else printer.inked(ink_colour(s.rng, "red"))
        for rule in rules:
            press.rule(*rule)
    elif decision.rules == "red" or decision.rules == "pencil":
        stationery.rule_by_hand(s.inked(ink_colour(s.rng, decision.rules)), rules, s.between((0.5, 1)))
    else:
        stationery.rule_by_hand(s, rules, s.between((0.6, 1)))
    for place in grid.places() if braced else []:
        if place.column_span > 1:
            stationery.draw_brace(printer, grid.box_of(place))


def _draw_guides(s: Scribe, feint: stationery.Feint, grid: Grid, columns: list[Column], body: Box) -> None:
    """Draws the faint uprights that a line runs across: before the cents, and at an entry's indent."""
    letter = letter_width(s)
    for column, strip in zip(columns, grid.strips, strict=True):
        if column is plans.MONEY and s.chance(0.7):
            x = strip.right - _CENTS * letter
        elif column is plans.ENTRY and s.chance(0.25):
            x, _ = s.point(strip, s.between((0.05, 0.12)), 0)
        else:
            continue
        s.layout.ink.append(
            PenStroke([(x, body.top), (x, body.bottom)], feint.colour, 0.06, 0, feint.strength)
        )
