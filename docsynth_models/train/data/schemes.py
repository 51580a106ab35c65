"""Which mask scheme a run trains on. It comes from the data, unless the user names one."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from docsynth.errors import DocsynthError, first_problem
from docsynth.files import read_toml, user_path
from docsynth.formats.common.inventory import Inventory
from docsynth.inputs.schemes import scheme_for, suits
from docsynth.masks import Scheme, named_scheme
from docsynth_models.train.data.sources import PageSource


def choose_scheme(name: str | None, sources: Sequence[PageSource], inherited: Scheme | None) -> Scheme:
    """The named scheme, or else that of the pages. The `inherited` one is kept while it suits them."""
    if name is not None and is_scheme_file(name):
        return _read(user_path(name))
    generated = [(source.name, source.generated.scheme) for source in sources if source.generated]
    if name is not None:  # a name gives the layers only, and the data still says how wide a baseline is
        base = generated[0][1] if generated else inherited or named_scheme(name)
        return base.model_copy(update={"layers": named_scheme(name).layers})

    real = frozenset(sort for source in sources if source.is_real for sort in source.inventory())
    if not generated:
        if inherited and all(source.is_bare for source in sources):
            return inherited
        return _of_real_pages(real, inherited)
    scheme = _of_generated_pages(generated, inherited)
    if real and not suits(scheme, real):
        first, _ = generated[0]
        raise DocsynthError(f"the real pages are not labelled as {first} is; choose classes with --scheme")
    return scheme


def is_scheme_file(name: str) -> bool:
    return name.lower().endswith(".toml")


def same_classes(one: Scheme, other: Scheme) -> bool:
    """Whether each output of a network means the same in both."""
    return _outputs(one) == _outputs(other)


def _of_real_pages(inventory: Inventory, inherited: Scheme | None) -> Scheme:
    scheme = inherited if inherited and suits(inherited, inventory) else scheme_for(inventory)
    if _classes(scheme) == {"background"}:
        raise DocsynthError("the pages have no labelled line or region to learn from")
    return scheme


def _of_generated_pages(named: list[tuple[str, Scheme]], inherited: Scheme | None) -> Scheme:
    if inherited and all(_painted(scheme) < _painted(inherited) for _, scheme in named):
        return inherited  # going on from a richer model must not cost it its heads
    first, chosen = named[0]
    for other, scheme in named[1:]:
        if not same_classes(chosen, scheme):
            raise DocsynthError(f"{first} and {other} have different classes; choose some with --scheme")
    return chosen


def _read(path: Path) -> Scheme:
    try:
        return Scheme.model_validate(read_toml(path))
    except ValidationError as error:
        raise DocsynthError(f"{path} does not describe a mask scheme: {first_problem(error)}") from None


def _classes(scheme: Scheme) -> set[str]:
    return {name for layer in scheme.layers for name in layer.classes}


def _painted(scheme: Scheme) -> set[tuple[str, str]]:
    """Each part that it draws, alone and with each label that is named for it."""
    paints = [paint for layer in scheme.layers for paint in layer.paint]
    return {(paint.part, label) for paint in paints for label in ("", *paint.labels)}


def _outputs(scheme: Scheme) -> list[tuple[str, str]]:
    return [(layer.name, name) for layer in scheme.layers for name in layer.classes]
