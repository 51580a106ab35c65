"""A user's text. It is tidied once into one file of the cache, from which workers read passages."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryFile
from typing import IO, Any

from docsynth.assets import disk_cache
from docsynth.assets.text.unicode import GLUE, UNSPACED, unbreakable
from docsynth.errors import DocsynthError
from docsynth.files import find_files
from docsynth.limits import MAX_TEXT_BYTES

SUFFIXES = (".txt", ".md", ".text")
_BLOCK = 1 << 20
_LENGTHS = {"sentence": (6, 18), "phrase": (2, 7), "heading": (2, 5), "term": (1, 2), "word": (1, 1)}
_LIST_MARKER = re.compile(r"\W+|\(?\w{1,2}[.)]")
_INVISIBLE = re.compile("[\x01-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u200b\u2060\ufeff]")
_NO_SPACE = re.compile(rf"(?<={UNSPACED.pattern})([^\w\s]*)\n|\n(?=[^\w\s]*{UNSPACED.pattern})")
"""Where the end of a line does not stand for a space."""
_WORD_BYTES, _SAMPLES, _SAMPLE_BYTES = 32, 200, 1500
_LEAD = 8  # words in which a passage may find a good start


@dataclass(frozen=True)
class Corpus:
    """A user's text files, used in runs of consecutive words."""

    roots: tuple[Path, ...]
    digest: str
    size: int
    """The hash and the bytes of the tidied text."""

    @staticmethod
    def find(paths: Sequence[Path], skipped: list[str] | None = None) -> "Corpus":
        """Each unusable file adds a line to `skipped`."""
        roots, files = tuple(paths), list(dict.fromkeys(find_files(paths, SUFFIXES)))
        index = disk_cache.cache_path("text", f"{disk_cache.key(roots)}.json")
        stamp, known = disk_cache.key([disk_cache.stamp(file) for file in files]), disk_cache.recall(index)
        if known.get("stamp") != stamp or not _is_whole(index.with_name(known["name"]), known["size"]):
            known = _gather(roots, files) | {"stamp": stamp}
            disk_cache.remember(index, known)
        if skipped is not None:
            skipped += known["skipped"]
        return Corpus(roots, known["digest"], known["size"])

    def __reduce__(self) -> tuple[Any, ...]:
        return Corpus, (self.roots, self.digest, self.size)  # another machine has another cache

    def make(self, rng: Random, what: str) -> str:
        return " ".join(self.words(rng, rng.randint(*_LENGTHS.get(what, (1, 3)))))

    def words(self, rng: Random, count: int, what: str = "sentence") -> list[str]:
        """Where a script has no spaces, a word is two or three characters and ends in `GLUE`."""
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

    def _passage(self, start: int, length: int, most: int) -> list[str]:
        words = list(islice(_split(self._read(start, length)), most + 2))
        return words[1:-1] or words[:1] or ["."]  # the first and the last may be cut

    def _read(self, start: int, length: int) -> str:
        """After the text's end comes its start again."""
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
        path = _tidied_path(self.roots, self.digest)
        if not _is_whole(path, self.size) and Corpus.find(self.roots) != self:
            raise DocsynthError(f"the text in {', '.join(map(str, self.roots))} changed after the run began")
        return path


def _split(text: str) -> Iterator[str]:
    if not UNSPACED.search(text):
        yield from text.split()
        return
    for token in _NO_SPACE.sub(r"\1", text).split():
        word = ""
        for part in unbreakable(token):
            if len(word) > 1:
                yield word + GLUE
                word = ""
            word += part
        yield word


def _tidied_path(roots: Sequence[Path], digest: str) -> Path:
    return disk_cache.cache_path("text", f"{disk_cache.key(roots)[:24]}-{digest[:24]}.txt")


def _is_whole(path: Path, size: int) -> bool:
    return path.is_file() and path.stat().st_size == size


def _gather(roots: Sequence[Path], files: Sequence[Path]) -> dict[str, Any]:
    """Write the tidied files as one, in the order of their hashes, so that their names play no part."""
    from tqdm import tqdm

    folder, parts, skipped = _tidied_path(roots, "").parent, [], []
    total = sum(file.stat().st_size for file in files)
    with (
        disk_cache.writing_to(folder),
        TemporaryFile(dir=folder) as scratch,
        tqdm(
            None, "reading text", total, unit="B", unit_scale=True, delay=2, disable=None, leave=False
        ) as bar,
    ):
        for file in files:
            start, own = scratch.tell(), hashlib.sha256()
            try:
                for block in _tidied(file):
                    own.update(block)
                    bar.update(scratch.write(block))
                parts.append((own.hexdigest(), start, scratch.tell() - start))
            except disk_cache.Unusable as why:
                skipped.append(f"{file} {why}")
        if not parts:
            raise disk_cache.nothing_usable("text", roots, skipped)
        parts.sort()
        digest, size = disk_cache.key([part[0] for part in parts]), sum(part[2] for part in parts)
        path = _tidied_path(roots, digest)
        if not _is_whole(path, size):
            with disk_cache.caching(path) as out:
                out.writelines(
                    block for _, start, length in parts for block in _blocks(scratch, start, length)
                )
    for old in set(folder.glob(f"{path.name.partition('-')[0]}-*.txt")) - {path}:
        with suppress(OSError):
            old.unlink()
    return {"name": path.name, "digest": digest, "size": size, "skipped": skipped}


def _blocks(file: IO[bytes], start: int, length: int) -> Iterator[bytes]:
    file.seek(start)
    return (file.read(min(_BLOCK, length - done)) for done in range(0, length, _BLOCK))


def _tidied(path: Path) -> Iterator[bytes]:
    """Composed characters, single spaces, and no blank line."""
    disk_cache.check_size(path, MAX_TEXT_BYTES)
    blank = True
    for block in _lines(path):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", block))
        if lines := [line for raw in text.splitlines() if (line := " ".join(raw.split()))]:
            blank = False
            yield "\n".join([*lines, ""]).encode()
    if blank:
        raise disk_cache.Unusable("holds no words")


def _lines(path: Path) -> Iterator[str]:
    """Whole lines, a block at a time. A line that is longer than a block is cut at a space."""
    rest = ""
    try:
        with path.open(encoding="utf-8") as file:
            while block := file.read(_BLOCK):
                if "\0" in block:
                    raise UnicodeError
                block = rest + block
                cut = block.rfind("\n") + 1 or block.rfind(" ") + 1 or len(block)
                yield block[:cut]
                rest = block[cut:]
    except UnicodeError:
        raise disk_cache.Unusable("is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise disk_cache.Unusable(f"cannot be read: {error.strerror}") from None
    yield rest
