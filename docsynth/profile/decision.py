"""The outcome of the first phase: all that was drawn for one page, and the record of what it used."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace

from pydantic_core import to_json

from docsynth.assets import Assets
from docsynth.errors import DocsynthError
from docsynth.kinds.base import Kind
from docsynth.kinds.capitals import keeping_case, transcribe_capitals
from docsynth.kinds.slides import Slide
from docsynth.layout.elements import Layout
from docsynth.randomness import stream
from docsynth.render.stages import Effect
from docsynth.render.users_pictures import ignore_lettering
from docsynth.render.watching import fields_read, watched

_SLIDE_ASPECTS = (1.0, 3.6)  # a background outside them is a picture, and no slide
_LAYOUT_FIELDS = [one.name for one in fields(Layout)]


@dataclass(slots=True)
class DecidedLayout(Layout):
    """A Layout that knows which of its page's decisions were read to make it."""

    decisions: object = field(default=None, compare=False, repr=False, kw_only=True)
    """Still watched, since a stencil reads some of them only when it is rendered."""
    aspect: float = field(kw_only=True)


@dataclass(frozen=True, slots=True)
class Decision:
    """Everything that was drawn for one sample. `Generator.decide` makes one."""

    seed: int
    split: str
    index: int
    aspect: float
    """The sheet's width over its height."""
    page: Kind
    """The decisions of its kind of page."""
    effects: dict[str, Effect]
    """The ones that touch this page, by their names in the profile."""
    any_aspect: bool = False
    """Whether the profile leaves the sheet's proportions open, so that a template can set them."""

    @property
    def key(self) -> tuple[int, str, int]:
        """What names the page's random streams."""
        return self.seed, self.split, self.index

    def lay_out(self, assets: Assets) -> Layout:
        """Places the page's text, pictures and shapes, which it takes from these assets."""
        page = watched(self.page)
        aspect = self.aspect
        if self.any_aspect and isinstance(page, Slide) and page.uses_template(assets):
            template = stream(*self.key, "template").choice(assets.backgrounds)
            assets = replace(assets, backgrounds=(template,))
            if _SLIDE_ASPECTS[0] <= template.aspect <= _SLIDE_ASPECTS[1]:
                aspect = template.aspect
        layout = page.lay_out(aspect, keeping_case(assets), stream(*self.key, "lay out"))
        if not isinstance(layout, Layout):
            raise DocsynthError(f"{type(self.page).__name__}.lay_out must return its Layout")
        transcribe_capitals(layout)
        if assets.backgrounds or assets.pictures:
            ignore_lettering(layout)
        parts = {name: getattr(layout, name) for name in _LAYOUT_FIELDS}
        return DecidedLayout(**parts, decisions=page, aspect=aspect)

    def record(self, layout: Layout, effects: Mapping[str, Effect]) -> str:
        """The values that the page used, as JSON text. `effects` are those that changed it, watched."""
        used = {
            "seed": self.seed,
            "split": self.split,
            "index": self.index,
            "aspect": layout.aspect if isinstance(layout, DecidedLayout) else self.aspect,
            "page": fields_read(layout.decisions) if isinstance(layout, DecidedLayout) else self.page,
            "effects": {name: fields_read(effect) for name, effect in effects.items()},
        }
        return to_json(used).decode()
