"""Rehearsal: generated pages among a user's own, so that a model keeps what those pages do not show."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from docsynth.backgrounds import paper_of
from docsynth.errors import DocsynthError
from docsynth.generator import Generator
from docsynth.limits import MAX_PAPER_SIDE
from docsynth.masks import named_scheme
from docsynth_models.config import ModelConfig
from docsynth_models.train.data.schemes import same_classes
from docsynth_models.train.data.sources import PageSource, endless

SHARE = 0.35
"""The fraction of the crops that are rehearsed."""
_PROFILES = {
    "slides": ["slides"],
    "slides-layout": ["slides", "lecture"],
    "historical": ["historical"],
    "historical-rich": ["historical"],
    "historical-layout": ["historical", "manuscript"],
}
"""The profiles that teach each bundled scheme."""
_OFTENER: dict[str, dict[str, Any]] = {"historical": {"frame": 0.35}}
"""Each profile's settings for a class that is otherwise too rare to be rehearsed in a short run."""
_PAPERS = 6
_OWN_PAPER = 0.6  # the chance that a generated page has the user's paper


@contextmanager
def rehearsal(
    config: ModelConfig, real: Sequence[PageSource], seed: int
) -> Iterator[tuple[list[PageSource], list[PageSource]]]:
    """Generated pages to train on, and others to validate on; none if no profile teaches these classes."""
    profiles = [
        profile
        for scheme, profiles in _PROFILES.items()
        if same_classes(named_scheme(scheme), config.scheme)
        for profile in profiles
    ]
    with TemporaryDirectory() as folder:
        paper = _on_their_paper(real, Path(folder)) if profiles and config.task.material == "print" else {}
        settings = {name: _OFTENER.get(name, {}) | paper for name in profiles}
        yield (
            [endless(name, Generator(name, seed, settings=settings[name])) for name in profiles],
            [endless(name, Generator(name, split="val", settings=settings[name])) for name in profiles],
        )


def _on_their_paper(real: Sequence[PageSource], folder: Path) -> dict[str, Any]:
    """Writes the blank paper of a few scans, and gives the settings of a profile that uses it."""
    refs = (ref for source in real for ref in source.spread(_PAPERS))
    for number, ref in enumerate(islice(refs, _PAPERS)):
        with suppress(DocsynthError):  # a bitonal scan has no paper to give
            (folder / f"{number}.jpg").write_bytes(paper_of(ref.scan(MAX_PAPER_SIDE**2).pixels))
    if not any(folder.iterdir()):
        return {}
    return {"assets.backgrounds": [str(folder)], "effects.backgrounds.chance": _OWN_PAPER}
