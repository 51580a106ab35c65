"""One sample, made and counted for storage."""

from collections import Counter

from docsynth.dataset.manifest import Tally
from docsynth.dataset.storage import EncodedSample
from docsynth.errors import DocsynthError
from docsynth.generator import Generator
from docsynth.layout.elements import Layout
from docsynth.memory import collector_paused


class PageError(DocsynthError):
    """A page could not be made. `generator[index]` makes it again."""

    def __init__(self, seed: int, split: str, index: int, cause: str) -> None:
        super().__init__(seed, split, index, cause)
        self.seed = seed
        self.split = split
        self.index = index
        self.cause = cause

    def __str__(self) -> str:
        return f"page {self.index} of split {self.split!r}, seed {self.seed}, failed: {self.cause}"


@collector_paused()
def encode_sample(generator: Generator, index: int) -> EncodedSample:
    """Generates one sample and its files. Any failure becomes a PageError."""
    try:
        decision = generator.decide(index)
        layout = generator.lay_out(decision)
        sample = generator.render(layout, decision)
        files = sample.files()
    except Exception as error:
        cause = str(error) if isinstance(error, DocsynthError) else f"{type(error).__name__}: {error}"
        raise PageError(generator.seed, generator.split, index, cause) from error
    tally = Tally(
        fields=list(files),
        bytes=sum(map(len, files.values())),
        labels=Counter(line.label for line in sample.page.lines),
        fonts=fonts_of(layout),
        skipped_words=layout.skipped_words,
    )
    return EncodedSample(sample.key, files, tally)


def fonts_of(layout: Layout) -> Counter[str]:
    """How many labelled lines begin in each face, which goes by the name of its file."""
    lines = (line for block in layout.blocks for line in block.lines if line.label and line.runs)
    return Counter(line.runs[0].style.face.path.stem for line in lines)
