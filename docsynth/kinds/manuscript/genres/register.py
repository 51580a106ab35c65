"""Registers and account books: one table, with a printed or written head, filled in by hand."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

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
from docsynth.kinds.space import clamp
from docsynth.kinds.tables.columns import Column
from docsynth.kinds.tables.grid import Grid
from docsynth.kinds.tables.head import Head, set_head
from docsynth.kinds.tables.ruling import Border, Ruling, rules_of
from docsynth.layout.elements import Hand, PenStroke

_PRINTED_BORDERS: tuple[Border, ...] = weighted({"boxed": 4, "open": 4, "level": 1, "top": 3})
_DRAWN_BORDERS: tuple[Border, ...] = weighted({"boxed": 2, "open": 1, "top": 3, "none": 4})
_PRINT_X_HEIGHT = (0.36, 0.6)
_LETTER_WIDTH = (0.45, 0.95)  # at most, in a register
_LETTER_WIDTH_IN_ACCOUNTS = (0.6, 1.2)
_NARROWEST_HAND = 0.8
_LEAST_X_HEIGHT = 0.38
_LEAST_OF_PITCH = 0.19
_DEEPEST_HEAD = 0.25  # of the table
_TITLE_CHANCE = 0.35
_FIXED_DEPTH_CHANCE = 0.6  # in a grid
_CANCELLED_CHANCE = 0.15  # of an empty rest
_CENTS = 3.4  # letters

# After each row
_HEADING_CHANCES = (0, 0, 0.02, 0.06)
_TOTAL_CHANCES = (0, 0.05, 0.2)


def write_register(s: Scribe, area: Box) -> None:
    """Fills the page with a table, perhaps under a title."""
    s = replace(s.steady(), slope=0)
    assert s.pen.hand
    lots = Random(s.pen.hand.seed)  # so that facing pages are headed and ruled alike
    stationer = _cramped(replace(s, rng=lots))
    s = replace(stationer, rng=s.rng)
    x_height = clamp(s.x_height * stationer.between((0.8, 1.3)), *_PRINT_X_HEIGHT)
    printer = stationery.choose_printer(stationer, x_height)
    if stationer.chance(_TITLE_CHANCE):
        display = printer.sized(printer.size * printer.between((1.1, 1.7)))
        titler = display if s.page.register.head == "printed" else stationer
        area = area.below(heading_group(titler, area.part(0, 0, 1, 0.12), titler.pick([1, 1, 2])))
    write_table(s, printer, area)


def write_table(s: Scribe, printer: Scribe, area: Box) -> None:
    """Heads, rules and fills a table. What is there before any entry is drawn from the printer's lots."""
    decision = s.page.register
    stationer = replace(s, rng=printer.rng)
    letter = letter_width(stationer)
    gap = plans.UNRULED_GAP if decision.rules == "none" else 0
    columns, widths = plans.choose_columns(stationer, plans.PLANS[decision.sort], area.width / letter, gap)
    grid = Grid(s.columns(area, widths))
    if decision.head != "none":
        writer = printer if decision.head == "printed" else stationer
        set_head(writer, grid, _choose_head(writer, area, len(columns)))
    head_rows = grid.rows
    lines = int((area.bottom - grid.bottom) / s.pitch)
    body = area.below(grid.bottom).above(grid.bottom + lines * s.pitch)
    if decision.writing_lines != "none":
        feint = stationery.choose_feint(stationer, decision.writing_lines, printer.pen.ink)
        stationery.draw_feint(s, feint, body, lines)
        if decision.writing_lines == "faint":
            _draw_guides(stationer, feint, zip(columns, s.columns(body, widths), strict=True), letter)
    with s.aside() as strokes:
        _fill(s, printer, Clerk(s, grid, columns, letter), grid, body)
    if grid.rows:
        place_grid(s, grid)
        s.layout.blocks += strokes
        if decision.rules != "none":
            _rule(s, printer, grid, _choose_ruling(printer, columns), head_rows)


def _cramped(s: Scribe) -> Scribe:
    """The scribe, writing as narrowly and as small as it takes to get many columns across the page."""
    hand = s.pen.hand
    wanted = s.between(_LETTER_WIDTH_IN_ACCOUNTS if s.page.genre == "accounts" else _LETTER_WIDTH)
    needed = wanted / letter_width(s)
    if needed >= 1 or not isinstance(hand, Hand):
        return s
    narrower = replace(hand, width=min(hand.width, max(_NARROWEST_HAND, hand.width * needed)))
    narrower = replace(narrower, weight=max(hand.weight, -0.3), drying=hand.drying / 2)  # or it fades away
    needed *= hand.width / narrower.width
    least = min(s.x_height, max(_LEAST_X_HEIGHT, _LEAST_OF_PITCH * s.pitch))
    return s.with_pen(replace(s.pen, hand=narrower), max(s.x_height * needed, least), s.pitch)


def _choose_head(writer: Scribe, area: Box, columns: int) -> Head:
    style = writer.style()
    if writer.pen.hand:
        leading = writer.pitch / style.size
        return Head((style,), leading * writer.between((1.3, 3)), leading, spanning=0.25)
    turned = writer.chance(0.5 if columns > 7 else 0.1)
    height = writer.between((7, 12) if turned else (3, 9))
    return Head(
        (style, writer.style(scale=0.8), writer.style(scale=0.8)),
        min(height, _DEEPEST_HEAD * area.height / style.size),
        writer.between((1.15, 2.1)),
        capitals=writer.language.tag != "de" and writer.chance(0.6),
        turned=turned,
        numbered=writer.chance(0.2),
    )


def _fill(s: Scribe, printer: Scribe, clerk: Clerk, grid: Grid, body: Box) -> None:
    """Writes rows until the page is as full as was decided, and leaves empty ones after them."""
    decision = s.page.register
    deepest = printer.pick(plans.PLANS[decision.sort].depths)
    fixed = decision.grid and printer.chance(_FIXED_DEPTH_CHANCE)
    headings = 0 if fixed else s.pick(_HEADING_CHANCES)
    totals = s.pick(_TOTAL_CHANCES) if decision.sort in ("ledger", "daybook") and not fixed else 0

    def lines_left(bottom: float = body.bottom) -> int:
        return round((bottom - grid.bottom) / s.pitch)

    if not fixed and lines_left() > 6 and s.chance(0.5 * decision.filled):
        clerk.write_heading(printer if decision.head == "printed" and s.chance(0.5) else None)
    while lines_left(body.top + decision.filled * body.height) > 0:
        depth = s.randint((1 + deepest // 3, deepest))
        clerk.write_entry(min(depth, lines_left()), min(deepest if fixed else 1, lines_left()))
        if lines_left() and s.chance(totals):
            clerk.write_total()
        elif lines_left() > 2 and s.chance(headings):
            clerk.write_heading()
        elif lines_left() and deepest > 2 and not decision.grid:
            clerk.part_entries()
    if lines_left() and decision.filled and s.chance(0.5):
        clerk.write_total()
    if lines_left() > 4 and s.chance(_CANCELLED_CHANCE):
        rest = body.below(grid.bottom).inset(body.width * s.between((0.1, 0.35)), s.pitch)
        s.stroke([rest.point(1, 0), rest.point(s.jitter(0.5, 0.05), 0.5), rest.point(0, 1)])
    while lines_left() and decision.rules != "none":
        grid.add_row(s.pitch * (min(deepest, lines_left()) if fixed else lines_left()))


def _choose_ruling(printer: Scribe, columns: list[Column]) -> Ruling:
    decision = printer.page.register
    printed = decision.rules == "printed"
    weight = HAIRLINE * printer.between((0.6, 1.6))
    money = [index for index, column in enumerate(columns) if column in (plans.MONEY, plans.POUNDS)]
    return Ruling(
        printer.pick(_PRINTED_BORDERS if printed else _DRAWN_BORDERS),
        weight,
        weight * printer.pick([1, 2, 4] if printed else [1]),
        rows=decision.grid,
        within_head=not (printed and printer.chance(0.4)),
        double_border=printer.chance(0.4 if printed else 0.15),
        double_head=printer.chance(0.25),
        double_before=frozenset(money if printer.chance(0.4) else []),
    )


def _rule(s: Scribe, printer: Scribe, grid: Grid, ruling: Ruling, head_rows: int) -> None:
    medium = s.page.register.rules
    rules = rules_of(grid, ruling, head_rows)
    ruler = printer if medium == "printed" else s
    if medium in ("red", "pencil"):
        ruler = s.inked(ink_colour(printer.rng, medium))
    if medium == "printed" or (medium == "red" and printer.chance(0.6)):  # by a ruling machine
        for rule in rules:
            ruler.rule(*rule)
    else:
        stationery.rule_by_hand(ruler, rules, s.between((0.5, 1)))
    if not ruling.within_head:
        for place in grid.places():
            if place.column_span > 1:
                stationery.draw_brace(printer, grid.box_of(place))


def _draw_guides(
    s: Scribe, feint: stationery.Feint, strips: Iterable[tuple[Column, Box]], letter: float
) -> None:
    """Draws the faint uprights that a line runs across: before the cents, and at an entry's indent."""
    for column, strip in strips:
        if column is plans.MONEY and not s.right_to_left and s.chance(0.7):
            x = strip.right - _CENTS * letter
        elif column is plans.ENTRY and s.chance(0.25):
            x, _ = s.point(strip, s.between((0.05, 0.12)), 0)
        else:
            continue
        ends = [(x, strip.top), (x, strip.bottom)]
        s.layout.ink.append(PenStroke(ends, feint.colour, HAIRLINE, 0, feint.strength))
