"""Which task a run states in its model."""

from collections.abc import Sequence

from docsynth.masks import Scheme, named_scheme
from docsynth_models.config import Material, Task, lines_of
from docsynth_models.train.data.sources import PageSource
from docsynth_models.train.settings import Settings

_MATERIAL_OF_KIND: dict[str, Material] = {"slides": "slides", "historical": "print", "manuscript": "print"}
_MATERIAL_OF_SCHEME: dict[str, Material] = {
    "slides": "slides",
    "slides-layout": "slides",
    "historical": "print",
    "historical-rich": "print",
    "historical-layout": "print",
}


def choose_task(
    settings: Settings, sources: Sequence[PageSource], scheme: Scheme, inherited: Task | None
) -> Task:
    """The task that the options, the pages or the `inherited` model state."""
    return Task(
        material=settings.material or _material(sources, scheme, inherited),
        lines=lines_of(scheme),
        direction=settings.direction or (inherited.direction if inherited else "ltr"),
    )


def _material(sources: Sequence[PageSource], scheme: Scheme, inherited: Task | None) -> Material:
    kinds = {kind for source in sources if source.generated for kind in source.generated.kinds}
    materials = {_MATERIAL_OF_KIND[kind] for kind in kinds if kind in _MATERIAL_OF_KIND}
    if len(materials) == 1:
        return materials.pop()
    if inherited and inherited.lines == lines_of(scheme):  # or else only its features are taken over
        return inherited.material
    for name, material in _MATERIAL_OF_SCHEME.items():
        if scheme.layers == named_scheme(name).layers:
            return material
    return "other"
