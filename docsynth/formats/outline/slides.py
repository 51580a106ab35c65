"""What an outline is made of."""

from dataclasses import dataclass, field

from docsynth.labels import TEXT, is_figure

UNREAD = "[unreadable]"
"""Stands where a slide shows text that could not be read."""


@dataclass(slots=True)
class Item:
    """A paragraph, a list item, a table, a listing or a figure of a slide."""

    text: str
    """A table's has a line for each row, with tabs between the cells. A figure's is the text inside it."""
    level: int = 0
    """How many list items it is nested in."""
    marker: str = ""
    """`-`, or a number as the slide shows it, such as `2.` or `b)`. Only a list item has one."""
    kind: str = TEXT
    """`text`, `caption`, `table`, `code`, or a figure's label, such as `chart` or `formula`."""
    rows: list[list[str]] = field(default_factory=list)
    """A table's cells. One that spans several has its text in the first."""
    file: str = ""
    """Where the Markdown looks for a figure's image."""
    image: bytes = field(default=b"", repr=False)
    """That file's content: JPEG for a picture, and otherwise PNG."""


@dataclass(slots=True)
class Slide:
    """The content of a slide, which has this `number` in its deck."""

    number: int
    title: str = ""
    items: list[Item] = field(default_factory=list)
    """All but the title, in reading order."""
    time: float | None = None
    """The second at which it first appears, if it is from a video."""
    unread: int = 0
    """How many of its lines could not be read."""
    repeats: int = 0
    """How many of its lines and logos were left out, since other slides show them too."""

    @property
    def bullets(self) -> list[Item]:
        """The items that have a marker."""
        return [item for item in self.items if item.marker]

    @property
    def figures(self) -> list[Item]:
        """The items that are images."""
        return [item for item in self.items if is_figure(item.kind)]
