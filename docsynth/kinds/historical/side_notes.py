"""What is printed beside the text: notes, references, and the numbers of lines and verses."""

from collections.abc import Iterator, Sequence
from itertools import count

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.flow import Flow
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.layout.elements import Block, Style
from docsynth.layout.galley import Align

_SIDES = weighted({"outer": 8, "inner": 1, "both": 1})
_NUMBERED_SIDES = weighted({"outer": 3, "inner": 2, "both": 1})
_WIDTH = (0.1, 0.22)  # of the print space, on one side
_NARROWER_ON_BOTH = 0.7
_TEXTS = {
    "notes": weighted({"reference": 2, "heading": 2, "phrase": 3, "sentence": 2}),
    "references": weighted({"reference": 6, "heading": 1}),
}
_FLUSH_CHANCE = 0.35  # notes in a left margin stand flush right
_CLUSTER_CHANCE = 0.35  # a note follows the last without a gap
_FURTHEST = (2, 16)  # lines
_STEPS = weighted({5: 7, 10: 1, 4: 1, 3: 1})  # lines between two numbers
_HUGGING_CHANCE = 0.5  # numbers move up to verse that is narrower than its column
_TRIMMED = 1.0  # a strip this near the page's edge has lost letters to the binder's knife
_AT_THE_EDGE = 0.15

# In sizes
_ROOM = 16
_ROOM_ON_BOTH_SIDES = 24
_GAP = (0.2, 1, 0.3)  # least, most and commonest
_NUMBER_GAP = (0.5, 1.5)
_NUMBER_WIDTH = 2.2
_SPREAD = 0.115
_SHORTEST_LINE = 3.6


def note_margins(c: Compositor, area: Box) -> tuple[Box, list[Box]]:
    """The area less a strip on one side or on each, and those strips."""
    leaf = c.leaf
    if not leaf.marginal_notes or area.width < _ROOM * c.size:
        return area, []
    numbers = leaf.marginalia == "numbers"
    side = c.pick(_NUMBERED_SIDES if numbers else _SIDES)
    wants_both = side == "both" or (leaf.columns > 1 and c.chance(0.6))
    both = wants_both and area.width > _ROOM_ON_BOTH_SIDES * c.size
    width = area.width * c.between(_WIDTH) * (_NARROWER_ON_BOTH if both else 1)
    width = _NUMBER_WIDTH * c.size if numbers else max(width, 2.5 * c.size)
    taken = width + c.size * (c.between(_NUMBER_GAP) if numbers else c.rng.triangular(*_GAP))
    left, right = area._replace(right=area.left + width), area._replace(left=area.right - width)
    if both:
        return area.inset(taken, 0), [right, left] if c.right_to_left else [left, right]
    if (side == "inner") != leaf.recto:
        return area.trim(right=taken), [right]
    return area.trim(left=taken), [left]


def side_notes(c: Compositor, strips: Sequence[Box], area: Box, text: Sequence[Block]) -> None:
    """Fills the strips beside the area in which these regions were set."""
    if not strips:
        return
    face = c.either_face()
    scale = c.jitter(c.leaf.type.note_size, _SPREAD)
    for strip in strips:
        strip = strip.below(area.top).above(area.bottom)
        on_left = strip.left < area.left
        baselines = _baselines(c, text, area, on_left)
        if c.leaf.marginalia == "numbers":
            place = _hugging(strip, text, area) if c.chance(_HUGGING_CHANCE) else strip
            _numbers(c, place, baselines, on_left)
        else:
            style = c.style(face, min(scale, strip.width / c.size / _SHORTEST_LINE))
            _notes(c, strip, baselines, style, on_left)


def _baselines(c: Compositor, text: Sequence[Block], area: Box, on_left: bool) -> list[float]:
    """The heights of the main text's lines in the column at one side, from the top down."""
    reach = area.width / c.leaf.columns
    lines = [line for block in text if block.label == "paragraph" for line in block.lines]
    near = [x for x in lines if (x.right - area.left if on_left else area.right - x.left) < reach + c.size]
    return sorted({round(c.level(line.x, line.y), 3) for line in near})


def _hugging(strip: Box, text: Sequence[Block], area: Box) -> Box:
    """The strip, moved in by as much as the text leaves free."""
    xs = [x for block in text for line in block.lines for x in (line.left, line.right)]
    xs += [x for block in text for x, _ in block.outline]
    if not xs:
        return strip
    return strip.shifted(min(xs) - area.left if strip.left < area.left else max(xs) - area.right, 0)


def _numbers(c: Compositor, strip: Box, baselines: list[float], on_left: bool) -> None:
    step = c.pick(_STEPS)
    first = c.pick([1, 1, c.randint((1, 20)), c.randint((1, 280))]) * step
    style = c.style(scale=c.between((0.65, 0.95)))
    align: Align = "right" if on_left or c.chance(0.6) else "left"
    start = c.rng.randrange(max(1, min(step, len(baselines))))
    for number, y in zip(count(first, step), baselines[start::step]):
        c.add(
            "marginal-note", c.one_line(c.language.number(number), style, strip.left, strip.right, y, align)
        )


def _notes(c: Compositor, strip: Box, baselines: list[float], style: Style, on_left: bool) -> None:
    """Sets notes at uneven distances, each beside a line of the text."""
    rise, _ = rise_and_drop(style)
    edges = c.layout.box.inset(_AT_THE_EDGE)
    trimmed = (strip.left if on_left else c.layout.width - strip.right) < _TRIMMED
    if trimmed:
        strip = strip._replace(left=edges.left) if on_left else strip._replace(right=edges.right)
    align: Align = "right" if on_left and c.chance(_FLUSH_CHANCE) else c.pick(["justify", "justify", "start"])
    furthest = c.between(_FURTHEST) * c.pitch
    free = strip.top + min(furthest, len(baselines) * c.pitch / 2) * c.between((0, 0.6))
    for y in baselines:
        if y - rise < free:
            continue
        flow = Flow(c, [strip.below(y - rise)])
        span = c.capitalised_text(c.pick(_TEXTS[c.leaf.marginalia])), style
        galley = c.galley(span, hyphenate=_anywhere) if trimmed and not c.verbatim else c.hyphenated(span)
        flow.paragraph(galley, "marginal-note", align, style=style)
        free = flow.y if c.chance(_CLUSTER_CHANCE) else flow.y + furthest * c.rng.random()


def _anywhere(word: str) -> Iterator[tuple[str, str]]:
    """Breaks a word after any letter and with no hyphen, as the knife does."""
    return ((word[:at], word[at:]) for at in range(len(word) - 1, 0, -1))
