"""What stands round the text: running title, page number, catchword, footnotes and marginal notes.

Each takes the area that is free and returns what it leaves free.
"""

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import HAIRLINE, Compositor
from docsynth.kinds.historical.display import display_line
from docsynth.kinds.historical.flow import Flow
from docsynth.kinds.historical.typecase import reach
from docsynth.layout.elements import TextLine
from docsynth.layout.numerals import roman
from docsynth.layout.typesetting import Align, shift


def _sides(c: Compositor) -> dict[str, Align]:
    return {
        "centre": "centre",
        "outer": "right" if c.leaf.recto else "left",
        "inner": "left" if c.leaf.recto else "right",
    }


def _baseline(c: Compositor, top: float) -> float:
    style = c.style()
    return top + reach(style.face)[0] * style.size


def _page_number(c: Compositor, edge: str, row: Box) -> list[TextLine]:
    at, side = c.leaf.page_number_position.split("-")
    if not c.leaf.page_number or at != edge:
        return []
    number = c.rng.randint(1, c.rng.choice([9, 99, 99, 480, 1400]))
    text = roman(number % 60 + 1) if c.chance(0.08) else str(number)
    forms = ["{}", "{}", "— {} —", "( {} )", "[ {} ]"] if side == "centre" else ["{}"] * 5 + ["{}."]
    text = text if c.assets.corpus else c.rng.choice(forms).format(text)
    return c.line(
        text,
        c.style(scale=c.rng.uniform(0.8, 1)),
        row.left,
        row.right,
        _baseline(c, row.top),
        _sides(c)[side],
    )


def head(c: Compositor, area: Box) -> Box:
    leaf, row = c.leaf, area.above(area.top + c.size)
    number = _page_number(c, "top", row)
    c.add("page-number", number)
    if leaf.running_title:
        if number and leaf.page_number_position == "top-centre":
            row = row.shifted(0, c.size * 1.2)
        room = row.inset(min(row.width * 0.2, 4 * c.size), 0)
        if number and row.top == area.top:
            room = row.inset(number[0].right - number[0].left + c.size, 0)
        face = c.rng.choice([c.case.body.regular, c.case.contrast])
        title, _ = display_line(
            c, c.say("heading") + "." * (not c.assets.corpus), room, c.rng.uniform(0.8, 1), face
        )
        shift(title, 0, _baseline(c, row.top) - title[0].y if title else 0)
        c.add("running-title", title)
    elif not number:
        return area
    y = row.bottom + c.size * c.rng.uniform(0.1, 0.6)
    if leaf.head_rule:
        c.rule((area.left, y + 0.15), (area.right, y + 0.15), c.rng.uniform(HAIRLINE, 0.2), c.chance(0.3))
        y += 0.6
    return area.below(y + c.size * c.rng.uniform(0, 0.6))


def foot(c: Compositor, area: Box) -> Box:
    if c.leaf.page_number and c.leaf.page_number_position.startswith("bottom"):
        c.add("page-number", _page_number(c, "bottom", area.below(area.bottom - c.size)))
        area = area.trim(bottom=c.size * c.rng.uniform(1.2, 2.2))
    if c.leaf.catchword:
        y, (_, middle, right) = _baseline(c, area.bottom - c.size), area.columns([3, 3, 3], c.size)
        if c.chance(0.5) and not c.assets.corpus:  # the signature, which tells the binder the order of sheets
            signature = (
                f"{c.rng.choice('ABCDEFGHILMNOPQRST')} {c.rng.choice(['', '2', '3', '5', 'ij', 'iij'])}"
            )
            c.add("catchword", c.line(signature, c.style(), middle.left, middle.right, y, "centre"))
        c.add(
            "catchword", c.line(c.prose.make(c.rng, "word"), c.style(), right.left, right.right, y, "right")
        )
        area = area.trim(bottom=max(c.pitch, c.size))
    return area


def footnotes(c: Compositor, area: Box) -> Box:
    if not c.leaf.footnotes:
        return area
    rng, small = c.rng, c.sized(c.size * c.rng.uniform(0.68, 0.88))
    count = rng.randint(1, 4)
    lines = min(rng.randint(count, 3 * count + 2), int(area.height * 0.35 / small.pitch))
    box = area.below(area.bottom - lines * small.pitch - small.size * 0.3)
    flow, marks = (
        Flow(small, [box]),
        rng.choice([["*)", "**)", "†)"], ["(a)", "(b)", "(c)"], ["1)", "2)", "3)"], ["1.", "2.", "3."]]),
    )
    indent = small.size * rng.choice([1, 1, -1.3])
    for index in range(count):
        mark = f"{marks[index % 3]} " * (not c.assets.corpus)
        spans = flow.running_text(lines / count * (0.6 if index < count - 1 else 1))
        flow.paragraph(
            small.galley((mark, small.style()), *spans, hyphens=True), "footnote", "justify", indent
        )
    y = box.top - c.size * 0.5
    if c.chance(0.65):
        c.rule((area.left, y), (area.left + area.width * rng.choice([0.2, 0.3, 1]), y), HAIRLINE * 1.2)
    return area.above(y - c.size * 0.4)


def note_margin(c: Compositor, area: Box) -> tuple[Box, Box | None]:
    """The area less a strip on its outer side, and that strip."""
    if not c.leaf.marginal_notes or area.width < 16 * c.size:
        return area, None
    share, gap = c.rng.uniform(0.13, 0.22), c.size * c.rng.uniform(0.35, 0.9)
    first, second = area.columns([1 - share, share] if c.leaf.recto else [share, 1 - share], gap)
    return (first, second) if c.leaf.recto else (second, first)


def marginal_notes(c: Compositor, strip: Box) -> None:
    style = c.style(
        c.rng.choice([None, c.case.contrast]), min(c.rng.uniform(0.62, 0.85), strip.width / c.size / 3.6)
    )
    y, sparse = strip.top, c.rng.uniform(2, 12)
    while (y := y + c.pitch * c.rng.uniform(0.8, sparse)) < strip.bottom:
        text = c.say(c.rng.choice(["reference", "reference", "heading", "phrase"]))
        lines, y = c.lines(
            text, style, strip.below(y), "justify" if c.leaf.recto or c.chance(0.6) else "right", 1
        )
        c.add("marginal-note", lines)
