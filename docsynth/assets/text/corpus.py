"""A user's text. It is tidied once into one file of the cache, from which workers read passages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

from docsynth.assets import disk_cache
from docsynth.assets.text.tidying import gather, is_intact, tidied_path
from docsynth.assets.text.unicode import GLUE, UNSPACED, compiled, unbreakable
from docsynth.errors import DocsynthError
from docsynth.io.listing import find_files

SUFFIXES = (".txt", ".md", ".text")
_LENGTHS = {"sentence": (6, 18), "phrase": (2, 7), "heading": (2, 5), "term": (1, 2), "word": (1, 1)}
_OTHER_LENGTH = (1, 3)
_LIST_MARKER = re.compile(r"\W+|\(?\w{1,2}[.)]")
_NO_SPACE = rf"(?<={UNSPACED.pattern})([^\w\s]*)\n|\n(?=[^\w\s]*{UNSPACED.pattern})"
"""Where the end of a line does not stand for a space."""
_WORD_BYTES = 32
_LEAD = 8  # words in which a passage may find a good start
_SAMPLES = 200
_SAMPLE_BYTES = 1500


@dataclass(frozen=True)
class Corpus:
    """A user's text files, used in runs of consecutive words."""

    roots: tuple[Path, ...]
    digest: str
    size: int
    """The hash and the bytes of the tidied text."""
    characters: Counter[str] = field(default_factory=Counter, compare=False, repr=False)
    """How often each one occurs. Workers do not need this, and do not get it."""

    @staticmethod
    def find(paths: Sequence[Path], skipped: list[str] | None = None) -> "Corpus":
        """The text in these files and folders. Each unusable file adds a line to `skipped`."""
        roots = tuple(paths)
        files = list(dict.fromkeys(find_files(paths, SUFFIXES, skipped)))
        stamp = disk_cache.key([disk_cache.stamp(file) for file in files])
        index = disk_cache.cache_path("text", f"{disk_cache.key(roots)}.json")
        known = disk_cache.recall(index)
        if known.get("stamp") != stamp or not is_intact(tidied_path(roots, known["digest"]), known["size"]):
            known = gather(roots, files) | {"stamp": stamp}
            disk_cache.remember(index, known)
        if skipped is not None:
            skipped += known["skipped"]
        return Corpus(roots, known["digest"], known["size"], Counter(known["characters"]))

    def __reduce__(self) -> tuple[Any, ...]:
        return Corpus, (self.roots, self.digest, self.size)  # another machine has another cache

    def make(self, rng: Random, what: str) -> str:
        """A passage about as long as this sort of text."""
        count = rng.randint(*_LENGTHS.get(what, _OTHER_LENGTH))
        return " ".join(self.words(rng, count))

    def words(self, rng: Random, count: int, what: str = "sentence") -> list[str]:
        """Consecutive words. In a script without spaces, each is two or three characters and `GLUE`."""
        words = self._passage(rng.randrange(self.size), _WORD_BYTES * (count + _LEAD + 4), count + _LEAD)
        # A text that began with "-" or "2." would look like a list item without being labelled as one.
        start = next((at for at, word in enumerate(words[:_LEAD]) if not _LIST_MARKER.fullmatch(word)), 0)
        return list(islice(cycle(words), start, start + count))

    def sample(self) -> list[str]:
        """Words from all over the corpus, or all of a small one."""
        if self.size <= _SAMPLES * _SAMPLE_BYTES:
            words = list(_split(self._read(0, self.size)))
        else:
            starts = (self.size * step // _SAMPLES for step in range(_SAMPLES))
            words = [word for start in starts for word in self._passage(start, _SAMPLE_BYTES, _SAMPLE_BYTES)]
        return [word.removesuffix(GLUE) for word in words]

    def _passage(self, start: int, length: int, most_words: int) -> list[str]:
        words = list(islice(_split(self._read(start, length)), most_words + 2))
        return words[1:-1] or words[:1] or ["."]  # the first and the last may be cut

    def _read(self, start: int, length: int) -> str:
        """Reads so many bytes of the text. After its end comes its start again."""
        try:
            with self._path.open("rb", buffering=0) as file:
                file.seek(start)
                data = file.read(length)
                if len(data) < length:
                    file.seek(0)
                    data += file.read(length) * (length // self.size + 1)
        except OSError as error:
            raise DocsynthError(f"cannot read {self._path}: {error.strerror}; did the text change?") from None
        return data[:length].decode(errors="ignore")

    @cached_property
    def _path(self) -> Path:
        path = tidied_path(self.roots, self.digest)
        if not is_intact(path, self.size) and Corpus.find(self.roots) != self:
            raise DocsynthError(f"the text in {', '.join(map(str, self.roots))} changed after the run began")
        return path


def _split(text: str) -> Iterator[str]:
    if not UNSPACED.search(text):
        yield from text.split()
        return
    for token in compiled(_NO_SPACE).sub(r"\1", text).split():
        word = ""
        for part in unbreakable(token):
            if len(word) > 1:
                yield word + GLUE
                word = ""
            word += part
        yield word
