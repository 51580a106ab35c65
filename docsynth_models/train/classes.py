"""Which mask scheme a run trains on. It comes from the data, unless the user names one."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from docsynth.errors import DocsynthError, first_problem
from docsynth.files import read_toml
from docsynth.inputs.schemes import scheme_for, suits
from docsynth.masks import Scheme, named_scheme
from docsynth_models.train.sources import Source


def choose_scheme(name: str | None, sources: Sequence[Source], inherited: Scheme | None) -> Scheme:
    real = [source.pages[i].page for source in sources if source.scheme is None for i in source.indices]
    made = [(source.name, source.scheme) for source in sources if source.scheme is not None]
    if name is not None and name.lower().endswith(".toml"):
        return _read(Path(name))
    if name is not None:  # a name gives the layers only, and the data still says how wide a baseline is
        base = made[0][1] if made else inherited or named_scheme(name)
        return base.model_copy(update={"layers": named_scheme(name).layers})
    if not made:
        scheme = inherited if inherited and suits(inherited, real) else scheme_for(real)
        if _classes(scheme) == {"background"}:
            raise DocsynthError("the pages have no labelled line or region to learn from")
        return scheme
    first, scheme = made[0]
    if inherited and all(_classes(own) < _classes(inherited) for _, own in made):
        made, scheme = [], inherited  # going on from a richer model must not cost it its heads
    for other, own in made:
        if own.layers != scheme.layers:
            raise DocsynthError(f"{first} and {other} have different classes; choose some with --scheme")
    if real and not suits(scheme, real):
        raise DocsynthError(f"the real pages are not labelled as {first} is; choose classes with --scheme")
    return scheme


def _read(path: Path) -> Scheme:
    try:
        return Scheme.model_validate(read_toml(path))
    except ValidationError as error:
        raise DocsynthError(f"{path} does not describe a mask scheme: {first_problem(error)}") from None


def _classes(scheme: Scheme) -> set[str]:
    return {name for layer in scheme.layers for name in layer.classes}
