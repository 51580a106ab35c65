"""What is decided about a slide. templates/profiles/slides.toml explains each key and gives its range.

A new key needs a default, the same as there: older profiles then load.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from docsynth.kinds.choices import Fraction

Scale = Annotated[float, Field(ge=0.4, le=1)]
Leading = Annotated[float, Field(ge=0.95, le=2.5)]
Gap = Annotated[float, Field(ge=2, le=12)]
TypeSize = Annotated[float, Field(ge=1, le=20)]
Ems = Annotated[float, Field(ge=0, le=5)]
Few = Annotated[int, Field(ge=1, le=8)]
Many = Annotated[int, Field(ge=1, le=60)]
Words = Annotated[int, Field(ge=1, le=5000)]

FontGroup = Literal[
    "office", "sans", "condensed", "serif", "mono", "beamer", "beamer-serif", "hand", "display", "headline"
]
Arrangement = Literal[
    "title",
    "section",
    "content",
    "two-columns",
    "comparison",
    "side-title",
    "cards",
    "picture",
    "figure",
    "figures",
    "no-title",
    "empty",
    "scatter",
    "closing",
    "statement",
    "message",
    "numbers",
    "logos",
    "speakers",
    "agenda",
    "stacked",
    "full-slide",
]
_ALWAYS_HEADED = ("figure", "figures", "content", "two-columns", "comparison", "cards", "message", "agenda")
_MAYBE_HEADED = ("numbers", "logos", "speakers")
_POSTERS = ("title", "section", "closing", "statement")
Content = Literal[
    "list",
    "paragraphs",
    "quote",
    "formula",
    "table",
    "chart",
    "diagram",
    "code",
    "picture",
    "icons",
    "window",
    "blocks",
    "terms",
]
Art = Literal[
    "none",
    "side-bar",
    "bottom-band",
    "top-strip",
    "frame",
    "facets",
    "corners",
    "bubbles",
    "waves",
    "circuits",
    "dots",
    "panel",
    "blobs",
    "confetti",
    "stitches",
]
BundledLanguage = Literal[
    "english",
    "spanish",
    "german",
    "chinese",
    "japanese",
    "korean",
    "russian",
    "greek",
    "arabic",
    "hebrew",
    "random-words",
]
Marker = Literal["symbol", "number", "letter", "roman"]


@dataclass(frozen=True, slots=True)
class ThemeDecision:
    style: Literal["office", "beamer"]
    background: Literal["white", "light", "dark", "gradient", "pattern", "photo", "artwork"]
    dark: bool
    template: bool
    hue: Annotated[float, Field(ge=0, le=360)]
    saturation: Fraction
    art: Art
    logo: bool
    font: FontGroup
    paired: bool
    title_font: FontGroup
    margin: Annotated[float, Field(ge=1, le=25)]
    logo_below: Fraction = 0.6
    mirrored: bool = False
    bold_text: bool = False
    coloured_text: bool = False


@dataclass(frozen=True, slots=True)
class TitleDecision:
    size: TypeSize
    words: Many
    align: Literal["left", "centre", "right"]
    case: Literal["sentence", "title", "upper"]
    bold: bool
    coloured: bool
    decor: Literal["none", "band", "rule", "dash", "tick", "box"]
    subtitle: bool
    leading: Leading = 1.15
    display: Annotated[float, Field(ge=0.7, le=5)] = 1.35
    variant: Literal["plain", "two-tone", "two-weight", "italic", "underlined", "pale"] = "plain"
    kicker: bool = False
    shown: bool = True


@dataclass(frozen=True, slots=True)
class BodyDecision:
    size: TypeSize
    leading: Leading
    spacing: Ems
    emphasis: Fraction
    align: Literal["left", "centre", "justify"]
    paragraphs: Many
    words: Words
    anchor: Fraction
    callout: bool
    notes: bool
    headings: Fraction = 0.2
    sources: Fraction = 0.3
    explained: bool = False
    boxed: bool = False


@dataclass(frozen=True, slots=True)
class ListDecision:
    items: Many
    words: Words
    depth: Annotated[int, Field(ge=1, le=4)]
    hanging: Literal["usual", "tight", "wide", "typed"]
    marker: Marker
    inner_marker: Marker
    any_symbol: bool
    gap: Annotated[float, Field(ge=0.05, le=5)]
    coloured: bool
    lead_ins: bool
    snippets: bool
    full_stops: Fraction = 0.2
    shrink: Scale = 0.8
    indent: Ems = 1.2
    fills: bool = False
    balls: bool = False
    formulas: bool = False


@dataclass(frozen=True, slots=True)
class TableDecision:
    rows: Many
    columns: Annotated[int, Field(ge=1, le=12)]
    style: Literal["banded", "grid", "rules", "header", "plain", "spreadsheet"]
    numbered: bool
    numeric: Fraction = 0.55
    centred: Fraction = 0.4
    empty_cells: Fraction = 0.04
    head: bool = True
    merged: bool = False
    coloured: bool = False


@dataclass(frozen=True, slots=True)
class ChartDecision:
    type: Literal[
        "columns",
        "bars",
        "lines",
        "scatter",
        "area",
        "histogram",
        "pie",
        "curves",
        "signal",
        "boxes",
        "heatmap",
        "contours",
        "radar",
        "map",
    ]
    look: Literal["theme", "framed", "shaded", "office", "open", "dark", "textbook"]
    series: Few
    legend: bool
    titles: bool
    cropped: bool
    panels: Annotated[int, Field(ge=1, le=6)] = 1


@dataclass(frozen=True, slots=True)
class DiagramDecision:
    type: Literal[
        "flow",
        "graph",
        "tree",
        "cycle",
        "chevrons",
        "layers",
        "timeline",
        "classes",
        "cells",
        "steps",
        "architecture",
        "messages",
        "schedule",
        "states",
        "neurons",
        "solids",
        "venn",
        "circuit",
        "molecule",
        "geometry",
        "anatomy",
        "stages",
        "ladder",
        "spectrum",
        "construction",
    ]
    nodes: Annotated[int, Field(ge=2, le=12)]
    shape: Literal["box", "rounded", "ellipse", "mixed", "icons"]
    fill: Literal["solid", "pale", "outline"]
    colourful: Fraction = 0.5
    imported: bool = False
    sketched: bool = False


@dataclass(frozen=True, slots=True)
class WindowDecision:
    type: Literal[
        "program", "page", "dashboard", "dialog", "phone", "document", "cover", "catalogue", "poster"
    ] = "program"
    marked: bool = False


@dataclass(frozen=True, slots=True)
class CodeDecision:
    lines: Many
    language: Literal["python", "c", "script", "shell", "sql", "markup", "settings", "console", "pseudocode"]
    proportional: bool
    panel: Literal["none", "light", "dark", "outline", "rules", "window"]
    coloured: bool
    numbered: bool
    count: Few = 1


@dataclass(frozen=True, slots=True)
class FormulaDecision:
    type: Literal["nested", "plain", "matrix", "cases", "words"] = "nested"
    lines: Few = 1
    terms: Few = 2
    boxed: bool = False
    numbered: bool = False
    count: Few = 1


@dataclass(frozen=True, slots=True)
class FigureDecision:
    picture: Literal[
        "photo",
        "clipart",
        "landscape",
        "portrait",
        "still-life",
        "micrograph",
        "abstract",
        "object",
        "illustration",
        "montage",
    ]
    own: bool
    bleed: bool
    caption: bool
    pasted: bool
    scale: Annotated[float, Field(ge=0.3, le=1)]
    quality: Annotated[int, Field(ge=5, le=100)]
    outlined: Fraction = 0.2
    caption_size: Scale = 0.675


@dataclass(frozen=True, slots=True)
class FooterDecision:
    text: bool
    date: bool
    number: bool
    size: Annotated[float, Field(ge=1, le=4)]
    band: Fraction = 0.2
    rule: Fraction = 0.2
    header: Literal["none", "line", "corner", "tabs", "sidebar", "banner"] = "none"
    number_above: bool = False


@dataclass(frozen=True, slots=True)
class SlideDecision:
    layout: Arrangement
    content: Content
    second: Content
    paired: bool
    parts: Few
    language: BundledLanguage
    theme: ThemeDecision
    title: TitleDecision
    body: BodyDecision
    list: ListDecision
    table: TableDecision
    chart: ChartDecision
    diagram: DiagramDecision
    code: CodeDecision
    figure: FigureDecision
    footer: FooterDecision
    formula: FormulaDecision = FormulaDecision()
    window: WindowDecision = WindowDecision()
    side_by_side: Fraction = 0.5
    gutter: Gap = 4.0

    @property
    def has_head_title(self) -> bool:
        """Whether a title runs across its top."""
        return self.layout in _ALWAYS_HEADED or (self.layout in _MAYBE_HEADED and self.title.shown)

    @property
    def is_poster(self) -> bool:
        """Whether it has a few large words, so that its art can be bold."""
        return self.layout in _POSTERS
