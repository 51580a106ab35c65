"""Setting mathematics as TeX does: pieces that stand beside, over and inside each other."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from docsynth.assets.fonts.families import Family
from docsynth.colour import Colour
from docsynth.geometry import Box, Point
from docsynth.layout.elements import Run, Style
from docsynth.layout.galley import make_run

# In ems
_AXIS = 0.26  # the height of a fraction's bar and of the middle of a bracket
_CLEARANCE = 0.16
_SCRIPT = 0.7
_SUPERSCRIPT = 0.42
_SUBSCRIPT = 0.2
_TALL = 1.35  # what is higher gets brackets that are drawn to fit
_FENCE = 0.42  # the width of such a bracket
_ROW_GAP = 0.35
_LARGE_SIGNS = {"∑": 1.5, "∏": 1.5, "∫": 2.0}  # their heights

_BOW = [(0.9 - 0.7 * (1 - (step / 5 - 1) ** 2), step / 10) for step in range(11)]
_HALF_BRACE = [(0.95, 0), (0.65, 0.02), (0.55, 0.08), (0.55, 0.42), (0.45, 0.48), (0.15, 0.5)]
_FENCES: dict[str, Sequence[Point]] = {
    "(": _BOW,
    "[": [(0.85, 0), (0.3, 0), (0.3, 1), (0.85, 1)],
    "{": [*_HALF_BRACE, *((x, 1 - y) for x, y in reversed(_HALF_BRACE))],
    "|": [(0.5, 0), (0.5, 1)],
}
_CLOSING = {"(": ")", "[": "]", "{": "}", "|": "|"}


@dataclass(slots=True)
class Piece:
    """Part of a formula. Its origin is the left end of its baseline."""

    width: float = 0.0
    height: float = 0.0
    depth: float = 0.0
    runs: list[Run] = field(default_factory=list)
    strokes: list[list[Point]] = field(default_factory=list)
    flat: bool = True
    """Whether it reads as one line of text, with nothing over anything else."""

    def take(self, other: "Piece", x: float, y: float = 0.0) -> "Piece":
        """Moves another piece into this one, with its origin at this place."""
        for run in other.runs:
            run.x += x
            run.y += y
        self.runs += other.runs
        self.strokes += [[(u + x, v + y) for u, v in stroke] for stroke in other.strokes]
        self.width = max(self.width, x + other.width)
        self.height = max(self.height, other.height - y)
        self.depth = max(self.depth, other.depth + y)
        self.flat &= other.flat
        return self


def row(*pieces: Piece) -> Piece:
    """The pieces side by side."""
    whole = Piece()
    for piece in pieces:
        whole.take(piece, whole.width)
    return whole


@dataclass(frozen=True, slots=True)
class Setter:
    """Makes the pieces of one type size."""

    family: Family
    signs: Family
    """Draws what the family cannot."""
    size: float
    colour: Colour
    least: float
    """The size under which scripts shrink no further."""
    italic_words: bool = False
    """Whether spelt-out quantities slope like letters, as Office sets them."""

    @property
    def smaller(self) -> "Setter":
        """The setter of scripts and limits."""
        return replace(self, size=max(self.size * _SCRIPT, self.least))

    def text(self, text: str, italic: bool = False, bold: bool = False, space: float = 0.0) -> Piece:
        """A letter, a number, a name or a sign, with this space in ems on each side."""
        gap = space * self.size
        for family in (self.family, self.signs):
            style = Style(family.face(bold, italic), self.size, self.colour, ligatures=False)
            if run := make_run(text, style, gap):
                inks = [ink for ink in map(run.style.face.ink_box, text) if ink]
                ink = Box.union([(0, 0, 0, 0), *inks]).scaled(self.size)
                run.x = gap
                return Piece(max(run.width, ink.right) + 2 * gap, -ink.top, ink.bottom, [run])
        return Piece()

    def space(self, ems: float) -> Piece:
        return Piece(ems * self.size)

    def scripted(self, base: Piece, lower: Piece | None = None, upper: Piece | None = None) -> Piece:
        """A piece with a subscript, a superscript or both."""
        x = base.width
        rise = max(_SUPERSCRIPT * self.size, base.height - 0.4 * self.size)
        drop = max(_SUBSCRIPT * self.size * (1.4 if upper else 1), base.depth - 0.1 * self.size)
        if lower:
            base.take(lower, x, drop)
        if upper:
            base.take(upper, x, -rise)
        base.flat &= not (lower and upper)
        return base

    def stacked(self, middle: Piece, under: Piece | None = None, over: Piece | None = None) -> Piece:
        """A piece with others centred under and over it."""
        clearance = _CLEARANCE * self.size
        places = [(middle, 0.0)]
        if over:
            places.append((over, -middle.height - clearance - over.depth))
        if under:
            places.append((under, middle.depth + clearance + under.height))
        whole = Piece(max(piece.width for piece, _ in places), flat=False)
        for piece, y in places:
            whole.take(piece, (whole.width - piece.width) / 2, y)
        return whole

    def fraction(self, over: Piece, under: Piece) -> Piece:
        width = max(over.width, under.width) + 0.2 * self.size
        bar = Piece(width, strokes=[[(0, 0), (width, 0)]])
        margin = 0.1 * self.size
        whole = Piece(width + 2 * margin)
        return whole.take(self.stacked(bar, under, over), margin, -_AXIS * self.size)

    def barred(self, base: Piece, pointed: bool) -> Piece:
        """A letter under a hat or a bar."""
        y = -base.height - 0.12 * self.size
        peak = 0.14 * self.size if pointed else 0
        base.strokes.append([(base.width * 0.2, y), (base.width * 0.6, y - peak), (base.width, y)])
        base.height = peak - y
        base.flat = False
        return base

    def braced(self, base: Piece, note: Piece) -> Piece:
        """A piece over a brace that lies on its side, with a note under that."""
        depth = _FENCE * self.size
        side = Box(0, 0, base.width, depth)
        brace = Piece(base.width, 0, depth, strokes=[[side.point(y, 1 - x) for x, y in _FENCES["{"]]])
        return self.stacked(base, self.stacked(brace, note))

    def root(self, inner: Piece) -> Piece:
        em = self.size
        top = -inner.height - _CLEARANCE * em
        knee = inner.depth - min(0.5 * em, (inner.depth - top) / 2)
        end = inner.width + 0.8 * em
        sign = [
            (0, knee + 0.1 * em),
            (0.15 * em, knee),
            (0.35 * em, inner.depth),
            (0.65 * em, top),
            (end, top),
        ]
        return Piece(end, -top, strokes=[sign], flat=False).take(inner, 0.72 * em)

    def large(self, sign: str) -> Piece:
        """The sign of a sum, a product or an integral, centred on the axis."""
        ink = self.signs.regular.ink_box(sign)
        assert ink
        size = _LARGE_SIGNS[sign] * self.size / ink.height
        glyph = replace(self, family=self.signs, size=size).text(sign)
        return Piece(flat=False).take(glyph, 0, (glyph.height - glyph.depth) / 2 - _AXIS * self.size)

    def fenced(self, inner: Piece, opening: str = "(", closed: bool = True) -> Piece:
        """A piece in brackets that are as high as it is."""
        if inner.height + inner.depth < _TALL * self.size:
            return row(self.text(opening), inner, self.text(_CLOSING[opening]))
        height = inner.height + 0.1 * self.size
        depth = inner.depth + 0.1 * self.size
        side = Box(0, -height, _FENCE * self.size, depth)
        left, right = (
            Piece(
                side.width,
                height,
                depth,
                strokes=[[side.point(abs(flip - x), y) for x, y in _FENCES[opening]]],
            )
            for flip in (0, 1)
        )
        left.flat = False
        return row(left, inner, right if closed else Piece())

    def array(self, rows: Sequence[Sequence[Piece]], anchor: float = 0.5) -> Piece:
        """Rows and columns, centred on the axis. Each entry stands at this fraction of its spare width."""
        widths = [max(piece.width for piece in column) for column in zip(*rows, strict=True)]
        lefts = list(accumulate((width + 0.9 * self.size for width in widths), initial=0.0))
        whole = Piece(flat=False)
        y = 0.0
        for entries in rows:
            y += max(0.7 * self.size, *(piece.height for piece in entries))
            for piece, left, width in zip(entries, lefts, widths, strict=False):
                whole.take(piece, left + (width - piece.width) * anchor, y)
            y += max(piece.depth for piece in entries) + _ROW_GAP * self.size
        centred = Piece().take(whole, 0.15 * self.size, -whole.depth / 2 - _AXIS * self.size)
        centred.width += 0.15 * self.size
        return centred
