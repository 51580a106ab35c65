"""A writer's script, ink and habits."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from docsynth.assets.fonts.faces import Face
from docsynth.colour import Colour, hsl
from docsynth.kinds.choices import weighted
from docsynth.kinds.space import clamp
from docsynth.kinds.typesetter import Typesetter
from docsynth.layout.elements import Hand, Style, Typewriter
from docsynth.layout.galley import Galley

Script = Literal["cursive", "book-hand", "typewriter"]
Ink = Literal["black", "brown", "sepia", "blue", "violet", "red", "pencil"]

_Range = tuple[float, float]
_INKS: dict[Ink, tuple[_Range, _Range, _Range]] = {  # hue, saturation and lightness
    "black": ((10, 50), (0, 0.2), (0.02, 0.14)),
    "brown": ((18, 40), (0.25, 0.6), (0.09, 0.25)),
    "sepia": ((24, 46), (0.3, 0.6), (0.25, 0.42)),
    "blue": ((205, 240), (0.25, 0.65), (0.17, 0.42)),
    "violet": ((255, 295), (0.25, 0.55), (0.24, 0.45)),
    "red": ((-6, 14), (0.55, 0.8), (0.33, 0.46)),
    "pencil": ((20, 240), (0, 0.05), (0.2, 0.36)),
}
_USUAL_INKS: tuple[Ink, ...] = weighted(
    {"black": 5, "brown": 3, "sepia": 1, "blue": 1, "violet": 1, "pencil": 2}
)
_LOOP = (0.6, 2.8, 1.5)  # x-heights over the small letters: the least, the most and the usual
_LOOP_STRETCH = (0.85, 2)
_FAINT = (0.4, 0.8)  # the density of pale ink
_WORD_GAP = (0.7, 2)  # x-heights
_GAP_SPREAD = 0.45  # of the logarithm of a careless writer's gaps
_WIDEST_GAP = 2.2  # in usual gaps


@dataclass(frozen=True, slots=True)
class Pen:
    """One writer with one pen, or a typewriter, or a printer's fount."""

    face: Face
    ink: Colour
    hand: Hand | Typewriter | None
    """With none, it prints."""
    word_gap: float
    """The usual space between handwritten words, in x-heights."""

    def style(self, x_height: float) -> Style:
        """The style in which its small letters are this high."""
        size = x_height / x_height_in(Style(self.face, 1), self.hand)
        return Style(self.face, size, self.ink)

    @property
    def loops(self) -> float:
        """How many times as long as in its face its loops are."""
        return (self.hand.ascenders + self.hand.descenders) / 2 if isinstance(self.hand, Hand) else 1

    def faded(self, rng: Random) -> "Pen":
        """The same with pale ink or, for a typewriter, as its carbon copy comes out."""
        if isinstance(self.hand, Typewriter):
            carbon = replace(self.hand, blur=rng.uniform(0.3, 1), density=rng.uniform(*_FAINT))
            return replace(self, hand=carbon)
        return replace(self, hand=replace(self.hand, density=rng.uniform(*_FAINT))) if self.hand else self

    def take_up(self, galley: Galley, rng: Random) -> Galley:
        """Makes a galley this pen's: its lines get the hand, and its words a writer's uneven gaps."""
        galley.hand = self.hand
        if isinstance(self.hand, Hand):
            spread = _GAP_SPREAD * self.hand.irregularity
            for run in galley.runs:
                if run.gap:
                    stretch = min(rng.lognormvariate(0, spread), _WIDEST_GAP)
                    run.gap = self.word_gap * stretch * self.hand.x_height(run.style)
        return galley


def x_height_in(style: Style, hand: Hand | Typewriter | None) -> float:
    """The height of a style's small letters when they are written, typed or printed."""
    return hand.x_height(style) if isinstance(hand, Hand) else style.face.x_height * style.size


def ink_colour(rng: Random, ink: Ink) -> Colour:
    """One of the many colours that such an ink has after some years."""
    return hsl(*(rng.uniform(*ends) for ends in _INKS[ink]))


def choose_pen(t: Typesetter, script: str, ink: Ink | None = None, care: float | None = None) -> Pen:
    """A writer of a `Script`, or for any other group of fonts a fount. `care` is 1 for calligraphy."""
    ink = ink or t.pick(_USUAL_INKS)
    care = t.rng.random() if care is None else care
    family = t.assets.fonts.pick(t.rng, script)
    if "unjoined" in family.traits:  # few wrote so before our time
        family = t.assets.fonts.pick(t.rng, script)
    face = family.regular
    hand: Hand | Typewriter | None = None
    if script == "cursive":
        hand = _cursive(t, face, care, ink == "pencil")
    elif script == "book-hand":
        hand = _book_hand(t, care)
    elif script == "typewriter":
        hand = _typewriter(t, care)
    return Pen(face, ink_colour(t.rng, ink), hand, t.between(_WORD_GAP))


def _loops(t: Typesetter, face: Face) -> float:
    """By how much to stretch a face's loops, which most fonts keep shorter than writers do."""
    tall = face.ink_box("l")
    if tall is None or -tall.top <= face.x_height:
        return 1
    return clamp(t.rng.triangular(*_LOOP) / (-tall.top / face.x_height - 1), *_LOOP_STRETCH)


def _cursive(t: Typesetter, face: Face, care: float, pencil: bool) -> Hand:
    rng = t.rng
    haste = 1 - care
    loops = _loops(t, face)
    return Hand(
        slant=rng.triangular(-12, 34, 9) * (0.3 if t.right_to_left else 1),
        width=rng.triangular(0.7, 1.75, 1.25),
        ascenders=loops * t.jitter(1, 0.15),
        descenders=loops * t.jitter(1.05, 0.2),
        irregularity=0.3 + 0.7 * haste,
        curve=t.between((0.1, 0.2 + 0.6 * haste)),
        weight=-1 + 1.7 * rng.random() ** 3.5,
        nib=0 if pencil else rng.random() ** 2,
        pressure=t.between((0.15, 0.8)),
        drying=0 if pencil else rng.triangular(0.05, 0.9, 0.1),
        density=t.between((0.55, 0.9)) if pencil else rng.triangular(0.85, 1, 1),
        grain=t.between((0.5, 1)) if pencil else 0,
        flourishes=0.4 * rng.random() ** 3,
        blots=0 if pencil else 0.6 * rng.random() ** 3,
        seed=rng.getrandbits(32),
    )


def _book_hand(t: Typesetter, care: float) -> Hand:
    haste = 1 - care
    return Hand(
        slant=t.rng.triangular(-6, 10, 0),
        width=t.rng.triangular(0.8, 1.3, 1),
        ascenders=t.between((0.85, 1.3)),
        descenders=t.between((0.85, 1.3)),
        irregularity=0.15 + 0.5 * haste,
        curve=0.05 + 0.2 * haste,
        weight=t.between((-0.4, 0.7)),
        nib=t.between((0.1, 0.8)),
        pressure=t.between((0.1, 0.5)),
        drying=t.between((0.1, 0.7)),
        density=t.between((0.8, 1)),
        blots=0.3 * t.rng.random() ** 3,
        seed=t.rng.getrandbits(32),
    )


def _typewriter(t: Typesetter, care: float) -> Typewriter:
    wear = 1 - care
    return Typewriter(
        unevenness=t.between((0.15, 0.3 + 0.7 * wear)),
        misalignment=t.between((0.05, 0.2 + 0.7 * wear)),
        clogging=(0.4 + 0.6 * wear) * t.rng.random() ** 2.5,
        blur=0.2 * t.rng.random() ** 2,
        density=t.between((0.9, 1)),
        seed=t.rng.getrandbits(32),
    )
