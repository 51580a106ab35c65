"""Plays, in verse or in prose."""

from typing import Literal, NamedTuple

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.flow import Flow, Passage
from docsynth.kinds.historical.ornaments import headpiece
from docsynth.kinds.historical.prose import add_divider, add_heading, open_columns, verse_line
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.layout.elements import Span, Style
from docsynth.layout.galley import Align
from docsynth.layout.typesetting import joined

_Place = Literal["centred", "run-in", "outdented"]
_PLACES: tuple[_Place, ...] = ("centred", "centred", "run-in", "run-in", "outdented")
_CAST = (2, 4)
_LONGEST_SPEECH = weighted({2: 2, 5: 3, 14: 2})  # lines
_ABBREVIATED = (2, 4)  # letters
_VERSE_CHANCE = 0.65
_SCENE_CHANCE = 0.07  # before a speech
_DIRECTION_CHANCE = 0.14  # likewise
_ASIDE_CHANCE = 0.15  # a few words of direction follow the speaker's name
_SPLIT_CHANCE = 0.25  # a speech ends within a verse, which the next one completes
_DIRECTIONS = ("({})", "[{}", "[{}]", "{}", "{}")

# In sizes
_MEASURE = (15, 24)
_TAB = 3
_SHORTEST_PART = 5


class _Manner(NamedTuple):
    """How one book sets its speeches."""

    place: _Place
    """Of the speaker's name."""
    name: Style
    measure: float
    """Of a verse; 0 in prose."""
    indent: float
    gap: float
    """Between speeches."""


def set_drama(c: Compositor, area: Box) -> None:
    """Fills the columns with speeches, stage directions and the headings of scenes."""
    if c.leaf.headpiece:
        area = area.below(headpiece(c, area) + c.size)
    flow = open_columns(c, area)
    place = c.pick(_PLACES)
    face = c.pick([c.case.body.regular, c.case.contrast, c.case.bold])
    manner = _Manner(
        place,
        c.style(face, c.between((0.8, 1)), c.pick([0, 0.1, 0.2]) if place == "centred" else 0),
        c.size * c.between(_MEASURE) if place == "outdented" or c.chance(_VERSE_CHANCE) else 0,
        c.size * c.pick([1, 1, -1]),
        c.pitch * c.pick([0, 0.3, 0.7] if place == "centred" else [0, 0, 0.3]),
    )
    cast = [_name(c, manner) for _ in range(c.randint(_CAST))]
    longest = c.pick(_LONGEST_SPEECH)
    begun = 0.0
    while not flow.full:
        if c.chance(_SCENE_CHANCE):
            _scene(flow, cast)
        if c.chance(_DIRECTION_CHANCE):
            _direction(flow)
        cast.append(cast.pop(c.rng.randrange(len(cast) - 1)))  # nobody answers himself
        begun = _speech(flow, manner, cast[-1], c.randint((1, longest)), begun)
        flow.y += manner.gap
    flow.finish()


def _name(c: Compositor, manner: _Manner) -> str:
    name = c.capitalised_text("word" if c.verbatim else "proper")
    if c.verbatim:
        return name
    if manner.place == "outdented" or (manner.place == "run-in" and c.chance(0.6)):
        name = name[: c.randint(_ABBREVIATED)]
    return f"{c.capitals(name, manner.name.face) if manner.name.tracking else name}."


def _scene(flow: Flow, cast: list[str]) -> None:
    if flow.c.chance(0.4):
        add_divider(flow)
    add_heading(flow)
    flow.paragraph(flow.c.galley((" ".join(cast), flow.c.style())), align="centre")
    flow.y += flow.c.pitch / 2


def _direction(flow: Flow) -> None:
    c = flow.c
    style = c.style(c.case.contrast, c.between((0.8, 1)))
    text = c.capitalised_text(c.pick(["heading", "phrase", "sentence"]))
    align: Align = c.pick(["centre", c.aligned("right")])
    galley = c.galley((text if c.verbatim else c.pick(_DIRECTIONS).format(text), style))
    flow.paragraph(galley, align=align, style=style)


def _speech(flow: Flow, manner: _Manner, name: str, length: int, begun: float) -> float:
    """Sets a speech with its speaker as one paragraph.

    `begun` is how much of a verse the last speech left standing, and the same is returned for this one.
    """
    c = flow.c
    speaker: list[Span] = [(f"{name} ", manner.name)]
    if manner.place != "outdented" and c.chance(_ASIDE_CHANCE):
        speaker.append((f"{c.text('phrase')} ", c.style(c.case.contrast, 0.85)))
    passage = Passage(flow)
    if manner.place == "centred":
        passage.set(c.galley(*speaker), "centre")
        speaker = []
    if manner.measure:
        begun = _verses(c, passage, manner, speaker, length, begun)
    else:
        passage.set(c.hyphenated(*speaker, *flow.running_text(length - 0.7)), indent=manner.indent)
    flow.count(passage.close())
    return begun


def _verses(
    c: Compositor, passage: Passage, manner: _Manner, speaker: list[Span], length: int, begun: float
) -> float:
    rise, _ = rise_and_drop(c.style())
    tab = _TAB * c.size if manner.place == "outdented" else 0
    for number in range(length):
        if not (box := passage.room(c.size)):
            break
        y = box.top + rise
        box = box.inset(max(0, box.width - manner.measure - tab) / 2, 0)
        name = c.galley(*speaker).take(box.left, box.right, y, c.start_side, "paragraph")
        named = name.right - name.left + c.size / 2 if name else 0
        room = c.trim(box, min(max(tab + begun, named), box.width))
        room = c.trim(room, end=room.width * c.between((0, 0.25)))
        is_split = number == length - 1 and not begun and c.chance(_SPLIT_CHANCE)
        if is_split and room.width > 2 * _SHORTEST_PART * c.size:
            room = c.trim(room, end=room.width / 2)
        line = c.galley((verse_line(c), c.style())).take(room.left, room.right, y, c.start_side, "paragraph")
        parts = [part for part in (name, line) if part]
        passage.put(parts if begun > named + _TAB * c.size else joined(parts), c.pitch)
        begun = line.right - line.left + c.size / 2 if line and is_split else 0
        speaker = []
    return begun
