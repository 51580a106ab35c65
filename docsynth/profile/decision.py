"""The outcome of the first phase: all that was drawn for one page."""

from dataclasses import dataclass

from pydantic_core import to_json

from docsynth.assets import Assets
from docsynth.errors import DocsynthError
from docsynth.kinds.base import Kind
from docsynth.kinds.capitals import keeping_case, transcribe_capitals
from docsynth.layout.elements import Layout
from docsynth.randomness import stream
from docsynth.render.stages import Effect


@dataclass(frozen=True, slots=True)
class Decision:
    """Everything that was drawn for one sample."""

    seed: int
    split: str
    index: int
    aspect: float
    """The sheet's width over its height."""
    page: Kind
    effects: dict[str, Effect]
    """The ones that touch this page."""

    @property
    def key(self) -> tuple[int, str, int]:
        return self.seed, self.split, self.index

    def lay_out(self, assets: Assets) -> Layout:
        layout = self.page.lay_out(self.aspect, keeping_case(assets), stream(*self.key, "lay out"))
        if not isinstance(layout, Layout):
            raise DocsynthError(f"{type(self.page).__name__}.lay_out must return its Layout")
        transcribe_capitals(layout, assets.fonts)
        return layout

    def to_json(self) -> str:
        return to_json(self).decode()
