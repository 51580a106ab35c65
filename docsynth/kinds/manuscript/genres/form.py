"""Printed forms that were filled in by hand or on a typewriter."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.handwriting import strokes
from docsynth.kinds.historical.compositor import HAIRLINE
from docsynth.kinds.historical.display import heading_group
from docsynth.kinds.historical.frames import frame
from docsynth.kinds.historical.genres.table import place_grid
from docsynth.kinds.manuscript.genres.register import write_table
from docsynth.kinds.manuscript.registers import plans, stationery
from docsynth.kinds.manuscript.registers.blanks import Blanks
from docsynth.kinds.manuscript.registers.wording import entry_of, letter_width
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.kinds.space import clamp
from docsynth.kinds.tables.grid import Grid, Place
from docsynth.kinds.tables.ruling import Ruling, rules_of

_PRINT_X_HEIGHT = (0.42, 0.85)
_ACTS = (1, 3)  # on a page
_BOXES_ACROSS = 6  # at most

# In pitches
_SIGNATURES = 4
_LEAST_SECTION = 3
_LEAST_ACT = 11
_OVER_FOOT = 0.25  # a row's baseline


def write_form(s: Scribe, area: Box) -> None:
    """Fills the page with a form, or with several acts from one."""
    s = replace(s.steady(), slope=0)
    decision = s.page.form
    printer = stationery.choose_printer(s, clamp(s.x_height * s.between((0.75, 1.1)), *_PRINT_X_HEIGHT))
    feint = stationery.choose_feint(s, "dotted" if decision.blanks == "dotted" else "faint", printer.pen.ink)
    if decision.blanks == "ruled":
        feint = replace(feint, colour=printer.pen.ink, strength=s.between((0.4, 0.9)))
    form = Blanks(s, printer, None if decision.blanks == "bare" else feint, letter_width(s))
    if decision.sort == "acts":
        _acts(form, area)
        return
    if s.chance(0.2):
        area = frame(printer, area, s.pick(["rule", "double", "thick-thin", "beads"])).inset(s.pitch / 2)
    room = _heading(form, area)
    room = room.trim(bottom=room.height * s.pick([0, 0, 0.3]) * s.rng.random())
    while room.height > (_SIGNATURES + _LEAST_SECTION) * s.pitch:
        rows = min(s.randint((_LEAST_SECTION, 10)), int(room.height / s.pitch) - _SIGNATURES)
        box = room.above(room.top + rows * s.pitch)
        s.pick(_SECTIONS[decision.sort])(form, box)
        room = room.below(box.bottom + s.pitch * s.between((0.3, 1)))
    _signatures(form, room)


def _acts(form: Blanks, area: Box) -> None:
    """The entries of a civil register, each with its number and name in the margin."""
    s = form.writer
    count = max(1, min(s.randint(_ACTS), int(area.height / s.pitch / _LEAST_ACT)))
    margin = s.between((0.16, 0.3))
    for box in area.rows(count, s.pitch / 2):
        beside, text = s.columns(box, [margin, 1 - margin], s.pitch * 0.6)
        body = text.trim(bottom=min(_SIGNATURES * s.pitch, text.height / 2))
        _sentences(form, body)
        _signatures(form, text.below(body.bottom))
        number = form.field(beside.above(beside.top + s.pitch), s.capitalised_text("letter"))
        name, _ = s.write(entry_of(s, plans.NAME), beside.trim(top=1.4 * s.pitch), "centre")
        s.add("marginal-note", number + name)
        if box.top > area.top:
            form.printer.rule_across(box, box.top - s.pitch / 4, HAIRLINE)
    if s.chance(0.6):
        x, _ = s.point(area, margin, 0)
        form.printer.rule((x, area.top), (x, area.bottom), HAIRLINE)


def _heading(form: Blanks, area: Box) -> Box:
    """Sets the office, the form's number and its title. Returns what is left."""
    s = form.writer
    printer = form.printer
    top = area.top
    if s.chance(0.7):
        office, _, number = s.columns(area.part(0, 0, 1, 0.12), 3)
        top = heading_group(printer.sized(printer.size * 0.8), office, s.randint((1, 3)))
        s.add("paragraph", form.field(number.above(area.top + s.pitch), s.capitalised_text("letter")))
        top = max(top, area.top + 1.5 * s.pitch)
    title = printer.sized(printer.size * s.between((1, 1.8)))
    return area.below(heading_group(title, area.below(top).part(0.1, 0, 0.9, 0.2), s.randint((1, 3))))


def _rows(s: Scribe, box: Box) -> list[Box]:
    """The rows of a section, each down to its baseline."""
    tops = [box.top + row * s.pitch for row in range(int(box.height / s.pitch + 1e-6))]
    return [Box(box.left, top, box.right, top + s.pitch * (1 - _OVER_FOOT)) for top in tops]


def _sentences(form: Blanks, box: Box) -> None:
    s = form.writer
    most_words = s.pick([3, 6, 12])
    lines = []
    for number, row in enumerate(_rows(s, box)):
        if number and s.chance(0.2):
            lines += form.fill(row)
        else:
            lines += form.sentence(s.trim(row, start=0 if number else s.pitch), most_words)
    s.add("paragraph", lines)


def _fields(form: Blanks, box: Box) -> None:
    s = form.writer
    numbered = s.chance(0.3)
    sign = "" if s.verbatim else s.pick(["", ":", ":"])
    for column in s.columns(box, s.pick([1, 1, 2]), s.pitch):
        lines = []
        for number, row in enumerate(_rows(s, column), 1):
            label = s.capitalised_text(s.pick(["term", "heading"])) + sign
            lines += form.field(row, f"{s.language.number(number)}. {label}" if numbered else label)
        s.add("paragraph", lines)


def _boxes(form: Blanks, box: Box) -> None:
    """A table of unequal boxes, each with a small label over its answer."""
    s = form.writer
    labeller = replace(form, printer=form.printer.sized(form.printer.size * 0.75))
    label_height = labeller.printer.size * 1.2
    grid = Grid(s.columns(box, [s.between((1, 1.6)) for _ in range(_BOXES_ACROSS)]))
    count = max(1, int(box.height / (label_height + 1.2 * s.pitch)))
    for _ in range(count):
        row = grid.add_row(box.height / count)
        cuts = sorted(s.rng.sample(range(1, _BOXES_ACROSS), s.randint((0, 3))))
        for start, end in pairwise([0, *cuts, _BOXES_ACROSS]):
            place = Place(row, start, column_span=end - start)
            room = grid.box_of(place).inset(form.letter / 2, 0)
            grid.put(place, labeller.printed(s.capitalised_text("term"), room.above(room.top + label_height)))
            grid.put(place, form.fill(room.trim(bottom=s.pitch * s.between((0.2, 0.45))), lined=False))
    place_grid(s, grid)
    for rule in rules_of(grid, Ruling("boxed", HAIRLINE, HAIRLINE * s.pick([1, 2.5]), rows=True)):
        form.printer.rule(*rule)


def _choices(form: Blanks, box: Box) -> None:
    """Words with squares to tick. The squares and the ticks are background."""
    s = form.writer
    side = min(form.printer.size, 0.7 * s.pitch)
    for column in s.columns(box, s.randint((2, 3)), s.pitch):
        lines = []
        for row in _rows(s, column):
            square = s.trim(row, end=row.width - side).below(row.bottom - side)
            form.printer.mark([*square.corners, square.corners[0]], HAIRLINE)
            if s.chance(0.35 * s.page.form.filled):
                for start, end in (((0, 0), (1, 1)), ((1, 0), (0, 1))):
                    strokes.dash(s, s.pen, square.point(*start), square.point(*end), s.x_height)
            lines += form.printed(s.capitalised_text("term"), s.trim(row, start=1.6 * side))
        s.add("paragraph", lines)


def _small_print(form: Blanks, box: Box) -> None:
    printer = form.printer.sized(form.printer.size * form.writer.between((0.7, 1)))
    words = printer.words(int(box.width * box.height / printer.size**2 / 3.2))
    lines, _ = printer.lines(" ".join(words), printer.style(), box.trim(top=printer.size / 2), "justify", 1.2)
    printer.add("paragraph", lines)


def _table(form: Blanks, box: Box) -> None:
    write_table(form.writer, form.printer.sized(form.printer.size * 0.8), box)


def _signatures(form: Blanks, box: Box) -> None:
    """Signatures side by side, each in a hand of its own under the signer's printed title."""
    s = form.writer
    if box.height < (_SIGNATURES - 1) * s.pitch:
        return
    for room in s.columns(box.above(box.top + _SIGNATURES * s.pitch), 3, s.pitch)[s.randint((0, 2)) :]:
        lines = form.printed(s.capitalised_text("term"), room.above(room.top + s.pitch))
        if s.chance(s.page.form.filled):
            signer = s.second_hand(scale=s.between((1, 1.5)), care=s.between((0, 0.5)))
            y = room.top + s.pitch * s.between((2.2, 2.7))
            name = signer.one_line(
                entry_of(s, plans.SIGNATURE), signer.style(), room.left, room.right, y, "start"
            )
            for line in name[: s.pick([0, 1, 1])]:
                under = Box(line.left, y + signer.x_height / 2, line.right, y + s.pitch)
                strokes.paraph(s, signer.pen, under, signer.x_height)
            lines += name
        s.add("paragraph", lines)


_SECTIONS: dict[str, tuple[Callable[[Blanks, Box], None], ...]] = {
    "certificate": weighted({_sentences: 7, _fields: 2, _small_print: 1, _table: 1}),
    "questionnaire": weighted(
        {_fields: 5, _boxes: 3, _table: 2, _choices: 1, _small_print: 1, _sentences: 1}
    ),
}
