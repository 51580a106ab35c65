"""The slide being built, and the few moves that every part of it needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from docsynth.colour import Colour
from docsynth.geometry import Box, Point
from docsynth.kinds.slides.decisions import SlideDecision
from docsynth.kinds.slides.templates import Template
from docsynth.kinds.slides.theme import Theme
from docsynth.kinds.typesetter import Typesetter
from docsynth.layout.elements import Block, Gradient, Picture, Shape, Span, Style, TableCell, TextLine
from docsynth.layout.galley import Align
from docsynth.layout.typesetting import (
    ASCENT,
    DESCENT,
    Paragraph,
    fit_glyph,
    set_paragraph,
    shift,
    split_at_gaps,
)

SMALLEST = 1.9
"""The least type size that anything shrinks to, in percent of the slide's height."""
LINE = ASCENT + DESCENT
_LABEL_LEADING = 1.12
_SHRINK = 0.8  # for each try at making a label fit
_WIDEST_GAP = 1.6  # in ems; words further apart are separate lines


@dataclass(frozen=True)
class Composer(Typesetter):
    slide: SlideDecision
    theme: Theme
    look_seed: float
    """Seeds the look of lists, headings, listings and the like, so that all on one slide match."""
    template: Template | None
    logo_above: bool = False
    """Whether the theme has a logo that stands at the slide's head."""

    def on(self, ground: Colour) -> "Composer":
        """A composer for text that stands on this colour."""
        return replace(self, theme=self.theme.on(ground))

    def sized(self, size: float) -> "Composer":
        """A composer whose body type is no larger than this."""
        return replace(self, size=min(self.size, max(size, SMALLEST)))

    def in_font(self, group: str) -> "Composer":
        return replace(self, theme=replace(self.theme, body=self.assets.fonts.pick(self.rng, group)))

    def style(
        self,
        size: float | None = None,
        colour: Colour | None = None,
        bold: bool = False,
        italic: bool = False,
    ) -> Style:
        """The body type, or a variant of it."""
        size = self.size if size is None else max(size, min(SMALLEST, self.size))
        return Style(self.theme.body.face(bold, italic), size, colour or self.theme.text)

    def wrap(
        self, spans: Sequence[Span], box: Box, align: Align = "left", anchor: float = 0.0, label: str = "text"
    ) -> Paragraph:
        """Sets running text in a box. The lines are not yet on the slide."""
        leading = self.slide.body.leading
        return set_paragraph(self.layout, spans, box, label, self.aligned(align), leading, anchor)

    def fit(
        self, text: str, style: Style, box: Box, align: Align = "centre", anchor: float = 0.5
    ) -> list[TextLine]:
        """A short text in a box, in smaller type if it would not fit."""
        size = min(style.size, box.height / LINE)
        align = self.aligned(align)
        lines: list[TextLine] = []
        skipped = self.layout.skipped_words
        while size >= min(SMALLEST, style.size):
            self.layout.skipped_words = skipped  # a word counts once, however often it is tried
            spans = [(text, style if size == style.size else replace(style, size=size))]
            paragraph = set_paragraph(self.layout, spans, box, "text", align, _LABEL_LEADING, anchor)
            lines = paragraph.lines
            if paragraph.complete:
                break
            size *= _SHRINK
        return lines

    def add(
        self,
        label: str,
        lines: Sequence[TextLine],
        outline: Box | None = None,
        cells: Sequence[TableCell] = (),
    ) -> None:
        """Puts a region on the slide, unless it has neither lines nor an outline."""
        if lines or outline:
            parts = [part for line in lines for part in split_at_gaps(line, _WIDEST_GAP)]
            self.layout.blocks.append(Block(label, parts, outline.corners if outline else (), cells=cells))

    def add_caption(self, lines: Sequence[TextLine], figure: Block) -> None:
        """Puts a caption on the slide, with the figure as its parent."""
        if lines:
            figure.id = f"{figure.label} over {lines[0].x}, {lines[0].y}"  # no other caption stands there
            self.add("caption", lines)
            self.layout.blocks[-1].parent = figure.id

    def settle(self, box: Box, anchor: float, fill: Callable[["Composer"], float]) -> float:
        """Fills a box from its top, then lowers it all by this fraction of the spare height."""
        aside = replace(self.layout, ground=[], blocks=[], pasted=[], skipped_words=0)
        bottom = fill(replace(self, layout=aside))
        drop = max(0, box.bottom - bottom) * anchor

        def lowered(points: Sequence[Point]) -> list[Point]:
            return [(x, y + drop) for x, y in points]

        for element in aside.ground:
            if isinstance(element, Picture):
                element.box = element.box.shifted(0, drop)
                element.clip = lowered(element.clip)
            elif isinstance(element, Shape):
                element.points = lowered(element.points)
        for block in aside.blocks:
            block.outline = lowered(block.outline)
            block.cells = [replace(cell, box=cell.box.shifted(0, drop)) for cell in block.cells]
            shift(block.lines, 0, drop)
        self.layout.ground += aside.ground
        self.layout.blocks += aside.blocks
        self.layout.pasted += [replace(pasted, box=pasted.box.shifted(0, drop)) for pasted in aside.pasted]
        self.layout.skipped_words += aside.skipped_words
        return bottom + drop

    def draw(
        self,
        outline: Box | Sequence[Point],
        fill: Colour | Gradient | None = None,
        stroke: Colour | None = None,
        width: float = 0.2,
        opacity: float = 1.0,
    ) -> None:
        points = outline.corners if isinstance(outline, Box) else outline
        self.layout.ground.append(Shape(points, fill, stroke, width, True, opacity))

    def line(self, points: Sequence[Point], colour: Colour, width: float = 0.2) -> None:
        self.layout.ground.append(Shape(points, None, colour, width, closed=False))

    def repeat(
        self,
        outline: Box | Sequence[Point],
        offsets: Sequence[Point],
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = 0.2,
    ) -> None:
        """Draws one shape, or a line between two points, at many offsets. It is much faster than `draw`."""
        points = outline.corners if isinstance(outline, Box) else outline
        if offsets:
            self.layout.ground.append(Shape(points, fill, stroke, width, len(points) > 2, offsets=offsets))

    def drawn_since(self, count: int) -> list[Box]:
        """The boxes round the shapes and pictures that came after the ground had this many."""
        return [element.box for element in self.layout.ground[count:] if isinstance(element, Shape | Picture)]

    def icon(self, box: Box, colour: Colour, label: str = "icon") -> None:
        """Puts a random icon in a box. With no label, it is decoration."""
        if glyph := self.icon_glyph(box, colour):
            self.add(label, [glyph])

    def icon_glyph(self, box: Box, colour: Colour) -> TextLine | None:
        """A random icon that fills a box. It is not yet on the slide."""
        face = self.assets.fonts.pick(self.rng, "icons").regular
        return fit_glyph(self.pick(face.alphabet), Style(face, 1, colour), box)

    def side_and_rest(self, box: Box, side: float, rest: float, leads: bool, gap: float = 0) -> list[Box]:
        """Two columns of these relative widths. The side is the one that is read first if it `leads`."""
        if leads:
            return self.columns(box, [side, rest], gap)
        return self.columns(box, [rest, side], gap)[::-1]
