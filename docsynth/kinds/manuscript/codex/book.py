"""The people who make a book, and the choices that hold for all its pages."""

from dataclasses import dataclass, field, replace
from random import Random

import numpy as np

from docsynth.assets.fonts.faces import Face
from docsynth.assets.text.unicode import LATIN
from docsynth.colour import Colour, mix
from docsynth.kinds.handwriting.pens import choose_pen
from docsynth.kinds.manuscript.codex.decisions import CodexDecision
from docsynth.kinds.manuscript.codex.illumination.brush import Illuminator, mix_palette
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.kinds.space import clamp
from docsynth.layout.elements import Hand, Typewriter
from docsynth.randomness import stream

SMALLEST_X_HEIGHT = 0.26
_GLOSS_SCALE = (0.42, 0.72)  # of the text's x-height
_LARGEST_GLOSS = 0.7
_GLOSS_PITCH = (2.1, 3.2)  # x-heights
_LONGEST_LOOPS = 1.25  # pitches from the top of the ascenders to the foot of the descenders
_CANDIDATES = 12
_PALE = (205, 175, 125)  # what ink fades to


@dataclass(frozen=True)
class Book:
    """A page of a book that is being made."""

    codex: CodexDecision
    scribe: Scribe
    glossator: Scribe
    illuminator: Illuminator
    capitals: Face
    """The face of initials and of display lines."""
    colours: tuple[Colour, ...]
    """Those that initials and paragraph marks take in turn."""
    walls: list[float] = field(default_factory=lambda: [0.8])
    """The right edges of columns and borders, which nothing that hangs in a margin may cross."""
    sections: list[tuple[float, float]] = field(default_factory=list)
    """Where each section starts: the left of its column, and its first baseline."""

    @property
    def colour(self) -> Colour:
        """The colour whose turn it is."""
        return self.colours[len(self.sections) % len(self.colours)]

    def room_before(self, x: float) -> float:
        """The free width to the left of a column that starts here."""
        return x - max((wall for wall in self.walls if wall <= x), default=x)


def open_book(s: Scribe) -> Book:
    """Chooses the hands and the pigments. They follow from the scribe, so that facing pages agree."""
    codex = s.page.codex
    rng = stream("book", s.pen.ink, s.pen.word_gap)
    palette = mix_palette(rng)
    s = replace(s.steady(), slope=0, rubric=palette.red)  # its lines are ruled
    pen = replace(s.pen, face=_face(s, rng, codex.script), hand=_with_quill(s.pen.hand, rng))
    scribe = s.with_pen(pen, s.x_height, s.pitch)
    scribe = s.with_pen(pen, s.x_height * min(1, _LONGEST_LOOPS * s.pitch / scribe.size), s.pitch)
    s.layout.hand = pen.hand
    s.layout.body = scribe.style()
    arrays = np.random.default_rng(s.rng.getrandbits(64))
    illuminator = Illuminator(s.layout, s.rng, arrays, palette, s.assets.clipart)
    red, blue, green, *_ = palette
    colours = rng.choice([(red, blue), (blue, red), (red, blue), (red,), (red,), (red, green), (s.pen.ink,)])
    return Book(codex, scribe, small_hand(scribe), illuminator, _capitals(scribe, rng), colours)


def small_hand(s: Scribe) -> Scribe:
    """A writer of glosses and notes: the scribe with a finer pen, or a reader."""
    pen = s.pen
    if s.chance(0.6):
        reader = choose_pen(s, s.pick(["book-hand", "book-hand", "cursive"]))
        faded = mix(s.pen.ink, _PALE, s.pick([0, s.between((0.1, 0.6))]))
        pen = replace(reader, ink=faded, word_gap=s.between((0.5, 1.1)))
    x_height = clamp(s.x_height * s.between(_GLOSS_SCALE), SMALLEST_X_HEIGHT, _LARGEST_GLOSS)
    loops = s.with_pen(pen, x_height, s.pitch).size
    return s.with_pen(pen, x_height, max(x_height * s.between(_GLOSS_PITCH), loops / _LONGEST_LOOPS))


def _face(s: Scribe, rng: Random, group: str) -> Face:
    """A face of a group. Of the cursive ones, only the early will do."""
    families = [s.assets.fonts.pick(rng, group) for _ in range(_CANDIDATES)]
    return min(families, key=lambda family: group == "cursive" and "early" not in family.traits).regular


def _with_quill(hand: Hand | Typewriter | None, rng: Random) -> Hand | Typewriter | None:
    """The hand with a broad quill on skin, which writes heavier and less evenly than the fonts show."""
    if not isinstance(hand, Hand):
        return hand
    return replace(
        hand,
        width=rng.triangular(0.9, 1.45, 1.1),
        irregularity=min(1, hand.irregularity + rng.uniform(0.1, 0.35)),
        curve=hand.curve * rng.uniform(1, 2.5),
        weight=rng.triangular(-0.2, 0.85, 0.45),
        nib=rng.uniform(0.2, 0.9),
        drying=hand.drying * 0.7,
    )


def _capitals(s: Scribe, rng: Random) -> Face:
    fonts = s.assets.fonts
    faces = [fonts.pick(rng, "rotunda").regular, fonts.pick(rng, "antiqua").bold, s.pen.face]
    if s.language.script == LATIN:
        faces += [family.regular for family in fonts.group("initials") if "lombardic" in family.name] * 3
    return rng.choice(faces)
