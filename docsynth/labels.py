"""The one table of labels: what each is, where it is read, what other tools call it, and its colour.

A label that is not in the table is a user's own class. It has the defaults of `Label`.
"""

from dataclasses import dataclass
from typing import Literal

from docsynth.colour import Colour

IGNORE = "ignore"
"""The label of a region whose content has no ground truth."""
TEXT, TITLE, BULLET = "text", "title", "bullet"
"""The labels of a slide's lines. `text` is also that of any line whose role is unknown."""
PARAGRAPH = "paragraph"
"""The label of a block of text whose role is unknown."""
LIST = "list"
TABLE = "table"
CODE = "code"
CAPTION = "caption"
PICTURE = "picture"
ICON = "icon"
LOGO = "logo"
SLIDE_NUMBER = "slide-number"
PAGE_NUMBER = "page-number"
INITIAL = "initial"
STAMP = "stamp"
SLIDE = "slide"
"""The label of the slide itself, in a frame that shows more or less than the slide. It has no lines."""
INTERLINEAR = "interlinear"
"""The label of a gloss or an insertion between two lines. It is a line of their region."""

Content = Literal["text", "picture", "figure", "frame", "rule", "initial", "stamp", "other"]
"""What a region holds. A `figure` may have lines of text inside it, and a `picture` has none."""
Place = Literal["head", "body", "float", "margin", "footnote", "foot", "overlay"]
"""Where a region is read. Columns of the body run on past a `float`; an `overlay` may lie on anything, and
comes last. The others are in reading order."""
Material = Literal["slides", "print"]


@dataclass(frozen=True, slots=True)
class Label:
    """What a label means to masks, formats, decoding, reading order, scores and previews."""

    name: str
    content: Content = "other"
    found_on: tuple[Material, ...] = ()
    """The generated pages that have regions with this label."""
    place: Place = "body"
    page_xml: tuple[str, str] | None = None
    """PAGE's element, and its `type`."""
    segmonto: str = ""
    """SegmOnto's zone."""
    colour: Colour | None = None
    """In previews."""
    scored: bool = True
    """Whether what a model finds inside it counts."""
    stand_in: str = ""
    """What it is, on a real page, to a model of print that has no class for it."""

    @property
    def is_text_block(self) -> bool:
        """Whether it is nothing but its lines."""
        return self.content == "text"

    @property
    def is_graphic(self) -> bool:
        """Whether it is drawn, so that a line which crosses it is not its own."""
        return self.content in ("picture", "frame", "rule", "initial", "stamp")

    @property
    def is_separator(self) -> bool:
        """Whether it is a thin line that parts text."""
        return self.content in ("frame", "rule")


_PRINT: tuple[Material, ...] = ("print",)
_SLIDES: tuple[Material, ...] = ("slides",)
_BOTH = (*_PRINT, *_SLIDES)
_ORNAMENTATION = "GraphicZone:ornamentation"

# Print's labels are in the order of their class ids in COCO and YOLO, so a new one goes after them.
_ROWS = [
    Label(PARAGRAPH, "text", _BOTH, "body", ("TextRegion", "paragraph"), "MainZone", (0, 150, 125)),
    Label("heading", "text", _BOTH, "body", ("TextRegion", "heading"), "MainZone", (190, 40, 100)),
    Label("running-title", "text", _PRINT, "head", ("TextRegion", "header"), "RunningTitleZone"),
    Label(PAGE_NUMBER, "text", _PRINT, "head", ("TextRegion", "page-number"), "NumberingZone:page"),
    Label("footnote", "text", _PRINT, "footnote", ("TextRegion", "footnote"), "MarginTextZone:note"),
    Label("marginal-note", "text", _PRINT, "margin", ("TextRegion", "marginalia"), "MarginTextZone:note"),
    Label(CAPTION, "text", _BOTH, "float", ("TextRegion", "caption"), "MainZone"),
    Label("catchword", "text", _PRINT, "foot", ("TextRegion", "catch-word"), "QuireMarksZone"),
    Label(TABLE, "text", _BOTH, "body", ("TableRegion", ""), "TableZone", (0, 190, 200)),
    Label(
        PICTURE, "picture", _BOTH, "float", ("ImageRegion", ""), "GraphicZone:illustration", (150, 70, 255)
    ),
    Label(
        "ornament",
        "picture",
        _PRINT,
        "body",
        ("GraphicRegion", "decoration"),
        _ORNAMENTATION,
        (255, 120, 175),
    ),
    Label("frame", "frame", _PRINT, "float", ("GraphicRegion", "frame"), _ORNAMENTATION, (175, 120, 0)),
    Label("rule", "rule", _PRINT, "body", ("SeparatorRegion", ""), _ORNAMENTATION),
    # Sources disagree on whether an initial is a line, a picture or neither.
    Label(
        INITIAL, "initial", _PRINT, "body", ("TextRegion", "drop-capital"), "DropCapitalZone", scored=False
    ),
    Label("music", "figure", _PRINT, "body", ("MusicRegion", ""), "MusicZone", stand_in=IGNORE),
    Label(
        STAMP,
        "stamp",
        _PRINT,
        "overlay",
        ("GraphicRegion", "stamp"),
        "StampZone",
        (220, 90, 0),
        scored=False,
        stand_in=IGNORE,
    ),
    Label(TITLE, "text", _SLIDES, colour=(240, 40, 40)),
    Label("subtitle", "text", _SLIDES),
    Label(LIST, "text", _SLIDES, colour=(120, 140, 40)),
    Label(CODE, "text", _SLIDES),
    Label("formula", "figure", _SLIDES, page_xml=("MathsRegion", ""), stand_in=IGNORE),
    Label(
        "chart", "figure", _SLIDES, page_xml=("ChartRegion", ""), stand_in="picture", colour=(150, 105, 70)
    ),
    Label("diagram", "figure", _SLIDES),
    Label("screenshot", "figure", _SLIDES),
    Label(ICON, "figure", _SLIDES),
    Label(LOGO, "figure", _SLIDES, "foot"),
    Label("header", "text", _SLIDES, "head"),
    Label("footer", "text", _SLIDES, "foot"),
    Label(SLIDE_NUMBER, "text", _SLIDES, "foot"),
    Label(SLIDE, place="head", colour=(255, 200, 0)),
    Label(INTERLINEAR, colour=(230, 140, 0)),
    Label(TEXT, colour=(0, 120, 255)),
    Label(BULLET, colour=(0, 175, 70)),
    Label(IGNORE, page_xml=("UnknownRegion", ""), colour=(135, 135, 135), scored=False),
]
LABELS = {label.name: label for label in _ROWS}
SLIDE_LINES = (TEXT, TITLE, BULLET)


def label_of(name: str) -> Label:
    """The row of this label, or the defaults for a user's own class."""
    return LABELS.get(name) or Label(name)


def is_figure(name: str) -> bool:
    """Whether a region with this label is a picture or another figure, which only an image can show."""
    return label_of(name).content in ("picture", "figure")


def labels_on(material: Material, content: Content | None = None) -> tuple[str, ...]:
    """The names of the regions on such pages, or only of those with this content."""
    on_material = (label for label in _ROWS if material in label.found_on)
    return tuple(label.name for label in on_material if content in (None, label.content))
