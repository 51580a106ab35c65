"""Font families: the bundled catalogue, or a user's own files."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from docsynth.assets.faces import Face, face_at
from docsynth.bundled import bundled
from docsynth.errors import DocsynthError
from docsynth.files import find_files

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
_PICTORIAL = ("ornaments", "symbols", "icons", "initials")
_ENOUGH = 0.97  # of the corpus characters that the best family can draw


@dataclass(frozen=True, slots=True)
class Family:
    """A style that the family lacks is stood in for by its nearest."""

    name: str
    group: str
    regular: Face
    bold: Face
    italic: Face
    bold_italic: Face

    @staticmethod
    def of(name: str, group: str, faces: dict[str, Face]) -> "Family":
        regular = faces.get("regular") or next(iter(faces.values()))
        bold, italic = faces.get("bold", regular), faces.get("italic", regular)
        return Family(name, group, regular, bold, italic, faces.get("bold-italic", bold))

    def face(self, bold: bool = False, italic: bool = False) -> Face:
        return (self.regular, self.bold, self.italic, self.bold_italic)[bold + 2 * italic]


@dataclass(frozen=True, slots=True)
class Fonts:
    text: tuple[Family, ...]
    pictorial: tuple[Family, ...]
    """Ornaments, symbols, icons and initials, which a user's fonts do not replace."""
    bullets: str

    def pick(self, rng: Random, group: str) -> Family:
        """A family of this group, or any text family where the group has none, as with a user's fonts."""
        return rng.choice(self.group(group) or self.text)

    def group(self, group: str) -> list[Family]:
        return [f for f in (self.pictorial if group in _PICTORIAL else self.text) if f.group == group]

    def symbol(self, character: str) -> Face:
        """The face that draws one of `bullets`."""
        return next(f.regular for f in self.group("symbols") if character in f.regular.characters)

    def covering(self, characters: Counter[str]) -> "Fonts":
        """Only the families that draw about as much of a text as any does."""
        letters = {c: n for c, n in characters.items() if c.isalpha()} or characters
        scores = [sum(n for c, n in letters.items() if c in f.regular.characters) for f in self.text]
        if not max(scores):
            raise cannot_draw(characters)
        enough = _ENOUGH * max(scores)
        return replace(self, text=tuple(f for f, n in zip(self.text, scores, strict=True) if n >= enough))


def cannot_draw(characters: Counter[str]) -> DocsynthError:
    named = ", ".join(f"U+{ord(c):04X} {c}" for c, _ in characters.most_common(6))
    return DocsynthError(f"no font can draw the text, which needs {named}; add one that can with --fonts")


def bundled_fonts() -> Fonts:
    folder = bundled("fonts")
    catalogue = json.loads((folder / "catalogue.json").read_bytes())
    families = [
        Family.of(f["name"], f["group"], {style: face_at(folder / p, 0) for style, p in f["faces"].items()})
        for f in catalogue["families"]
    ]
    text = tuple(f for f in families if f.group not in _PICTORIAL)
    return Fonts(text, tuple(f for f in families if f.group in _PICTORIAL), catalogue["bullets"])


def find_families(paths: Sequence[Path], skipped: list[str]) -> tuple[Family, ...]:
    """The families in a user's files and folders. Each unusable file adds a line to `skipped`."""
    found: dict[str, list[dict[str, Face]]] = defaultdict(list)
    for path in find_files(paths, SUFFIXES):
        try:
            described = _describe(path)
        except Exception:  # fontTools raises whatever the damage leads it into
            skipped.append(f"{path} is not a readable font")
            continue
        for name, style, face in described:
            if not any(face.ink_box(c) for c in face.characters if c.isalpha()):
                skipped.append(f"{path} has no letters with ink")
                continue
            if not found[name] or style in found[name][-1]:
                found[name].append({})
            found[name][-1][style] = face
    if not found:
        why = f" ({skipped[-1]})" if skipped else ""
        raise DocsynthError(f"no usable font in {', '.join(map(str, paths))}{why}")
    return tuple(Family.of(name, "own", faces) for name, sets in found.items() for faces in sets)


def _describe(path: Path) -> list[tuple[str, str, Face]]:
    """The family name, style and Face of each font in a file."""
    from fontTools.ttLib import TTCollection, TTFont  # slow to import and rarely needed

    described = []
    with path.open("rb") as file:
        collection = path.suffix.lower() in (".ttc", ".otc")
        for index, font in enumerate(
            TTCollection(file, lazy=True) if collection else [TTFont(file, lazy=True)]
        ):
            style = ("regular", "bold", "italic", "bold-italic")[font["head"].macStyle & 3]
            described.append((font["name"].getDebugName(1) or path.stem, style, face_at(path, index)))
    return described
