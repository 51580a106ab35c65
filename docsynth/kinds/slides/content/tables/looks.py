"""The fills, rules and weights of a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from docsynth.colour import BLACK, WHITE, Colour, grey, hsl, mix
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.tables.entries import MARKS, NUMBERS, Entry
from docsynth.kinds.tables.ruling import joined_edges
from docsynth.layout.elements import TableCell

_PAPER_CHANCE = 0.25  # it was made on white, and pasted onto a slide of another colour
_BOLD_HEAD_CHANCE = 0.75
_BOLD_STUB_CHANCE = 0.25
_FILLED_STUB_CHANCE = 0.15
_ZEBRA_CHANCE = 0.25
_FRAME_CHANCE = 0.25
_COLUMN_RULES_CHANCE = 0.2
_HEAT_CHANCE = 0.6  # of coloured tables; the others have one coloured row
_HEAT_HUES = (0, 50, 120, 120, 210)
_RULE_WIDTH = (0.1, 0.35)


@dataclass(frozen=True, slots=True)
class Look:
    paper: Colour | None = None
    head: Colour | None = None
    stub: Colour | None = None
    bands: tuple[Colour | None, Colour | None] = (None, None)
    margin: Colour | None = None
    """The fill under a spreadsheet's letters and numbers."""
    marked_row: int | None = None
    heat: bool = False
    """Whether cells of numbers and marks have colours of their own."""
    rule: Colour = BLACK
    width: float = 0.2
    row_rules: bool = False
    column_rules: bool = False
    head_rule: bool = False
    outer_rules: bool = False
    """Whether it has a heavier rule at its top and at its bottom."""
    frame: bool = False
    bold_head: bool = True
    bold_stub: bool = False

    def fill(self, c: Composer, entry: Entry) -> Colour | None:
        """The colour of an entry's cell, if it is not that of the paper."""
        ground = self.paper or c.theme.ground
        if entry.holds == "margin":
            return self.margin
        if entry.holds == "head":
            return self.head
        if entry.holds == "section":
            return self.head and mix(ground, self.head, 0.4)
        if self.heat and entry.holds in NUMBERS + MARKS and entry.place.column:
            return mix(ground, hsl(c.pick(_HEAT_HUES), 0.65, 0.6), c.rng.random())
        if self.stub and not entry.place.column:
            return self.stub
        if entry.place.row == self.marked_row:
            return mix(ground, c.theme.accents[1], 0.45)
        return self.bands[entry.place.row % 2]


def pick_look(c: Composer) -> Look:
    """One of the many looks of the style that was decided."""
    decision = c.slide.table
    on_white = decision.style == "spreadsheet" or c.chance(_PAPER_CHANCE)
    paper = WHITE if on_white and c.theme.ground != WHITE else None
    theme = c.theme.on(WHITE) if paper else c.theme
    hue = c.pick([theme.structure, theme.structure, c.pick(theme.accents), grey(c.between((0, 130)))])
    pale = theme.tint(hue, c.between((0.15, 0.4)))
    zebra = (None, theme.tint(c.pick([hue, theme.text]), c.between((0.05, 0.15))))
    heat = decision.coloured and c.chance(_HEAT_CHANCE)
    look = Look(
        paper=paper,
        bands=zebra if c.chance(_ZEBRA_CHANCE) else (None, None),
        marked_row=c.randint((1, decision.rows)) if decision.coloured and not heat else None,
        heat=heat,
        rule=c.pick([theme.text, theme.muted, theme.tint(theme.text, 0.25), theme.readable(hue)]),
        width=c.between(_RULE_WIDTH),
        bold_head=c.chance(_BOLD_HEAD_CHANCE),
        bold_stub=c.chance(_BOLD_STUB_CHANCE),
    )
    ruled = replace(look, row_rules=True, column_rules=True, frame=True)
    match decision.style:
        case "banded":
            base = c.pick([theme.ground, WHITE])  # presentation programs keep light bands on dark slides
            bands = mix(base, hue, c.between((0.08, 0.14))), mix(base, hue, c.between((0.14, 0.3)))
            stub = hue if c.chance(_FILLED_STUB_CHANCE) else None
            return replace(c.pick([ruled, ruled, look]), head=hue, stub=stub, bands=bands, rule=base)
        case "grid":
            return replace(ruled, head=c.pick([None, None, pale, hue]))
        case "header":
            return replace(
                look, head=c.pick([hue, pale, None]), row_rules=True, frame=c.chance(_FRAME_CHANCE)
            )
        case "rules":
            upright = c.chance(_COLUMN_RULES_CHANCE)
            return replace(look, rule=theme.text, head_rule=True, outer_rules=True, column_rules=upright)
        case "spreadsheet":
            return replace(ruled, head=c.pick([None, pale]), margin=grey(232), rule=grey(195), width=0.15)
    return replace(look, bands=(None, None), head_rule=c.chance(0.6), column_rules=c.chance(0.15))


def draw_rules(c: Composer, look: Look, cells: Sequence[TableCell], head_rows: int) -> None:
    """Draws the rules between the cells and round them."""
    table = Box.union(cell.box for cell in cells)
    levels = []
    uprights = []
    for cell in cells:
        box = cell.box
        if cell.row and (look.row_rules or (look.head_rule and cell.row <= head_rows)):
            levels.append((box.top, box.left, box.right))
        if look.column_rules and box.left > table.left:
            uprights.append((box.left, box.top, box.bottom))
    for y, left, right in joined_edges(levels):
        c.line([(left, y), (right, y)], look.rule, look.width)
    for x, top, bottom in joined_edges(uprights):
        c.line([(x, top), (x, bottom)], look.rule, look.width)
    if look.frame:
        c.draw(table, stroke=look.rule, width=look.width)
    elif look.outer_rules:
        c.line(table.corners[:2], look.rule, 1.6 * look.width)
        c.line(table.corners[2:], look.rule, 1.6 * look.width)
