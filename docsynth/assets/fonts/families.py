"""Font families, and the bundled catalogue of them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from docsynth.assets.fonts.faces import Face, Quirks, face_at
from docsynth.bundled import bundled

STYLES = ("regular", "bold", "italic", "bold-italic")
"""In the order of `Family.faces`."""
OWN = "own"
"""The group of a user's families."""
WRITTEN = ("cursive", "book-hand", "typewriter")
"""The groups that manuscripts are written in."""
GROUPS_BY_LOOK = (
    *("rotunda", "textura", "fraktur", "schwabacher", "antiqua", "didone", "beamer-serif", "serif"),
    *("poster", "display", "headline", "condensed", "office", "sans", "beamer", "mono", "hand"),
    *WRITTEN,
)
"""In such an order that neighbours look most alike."""
_NO_LATIN = "no-latin"
_SLIDES_ONLY = "slides-only"
_PICTORIAL = ("ornaments", "symbols", "icons", "initials")


@dataclass(frozen=True, slots=True)
class Family:
    """The four faces of a font. For a style that it lacks, it has its nearest."""

    name: str
    group: str
    """Its class of typeface, such as `sans` or `fraktur`, or `own` if it is the user's."""
    regular: Face
    bold: Face
    italic: Face
    bold_italic: Face
    traits: tuple[str, ...] = ()
    """What the catalogue says that it is good for. fonts/sources.toml explains them."""

    @staticmethod
    def of(name: str, group: str, faces: dict[str, Face], traits: tuple[str, ...] = ()) -> "Family":
        """A family of these faces, which are keyed by their styles."""
        regular = faces.get("regular") or next(iter(faces.values()))
        bold = faces.get("bold", regular)
        italic = faces.get("italic", regular)
        return Family(name, group, regular, bold, italic, faces.get("bold-italic", bold), traits)

    @property
    def faces(self) -> tuple[Face, Face, Face, Face]:
        """The regular, bold, italic and bold italic faces."""
        return self.regular, self.bold, self.italic, self.bold_italic

    def face(self, bold: bool = False, italic: bool = False) -> Face:
        """The face that is `bold`, `italic`, both or neither."""
        if italic:
            return self.bold_italic if bold else self.italic
        return self.bold if bold else self.regular


@dataclass(frozen=True, slots=True)
class Fonts:
    """The families that a run sets its pages in."""

    text: tuple[Family, ...]
    pictorial: tuple[Family, ...]
    """Ornaments, symbols, icons and initials, which a user's fonts do not replace."""
    bullets: str
    written: tuple[Family, ...] = ()
    """The bundled hands and typewriters, which are picked only by their groups."""

    @property
    def are_own(self) -> bool:
        """Whether the text families are the user's."""
        return self.text[0].group == OWN

    @property
    def in_use(self) -> tuple[Family, ...]:
        """The families that text may be set or written in, each once."""
        hands = () if self.are_own else self.written
        names = {family.name for family in self.text}
        return (*self.text, *(family for family in hands if family.name not in names))

    def pick(self, rng: Random, group: str = "sans") -> Family:
        """A family of this group, or of the likest where it has none. A user's fonts serve for any text."""
        if group not in _PICTORIAL and self.are_own:
            return rng.choice(self.text)
        return rng.choice(self.group(group) or self._likest(group))

    def _likest(self, group: str) -> Sequence[Family]:
        if group in WRITTEN:
            return self.written or self.text
        if group not in GROUPS_BY_LOOK:
            return self.text
        distances = [abs(GROUPS_BY_LOOK.index(one.group) - GROUPS_BY_LOOK.index(group)) for one in self.text]
        return [one for one, distance in zip(self.text, distances, strict=True) if distance == min(distances)]

    def group(self, group: str) -> list[Family]:
        """The families of a group."""
        families = self.pictorial if group in _PICTORIAL else (*self.text, *self.written)
        return [family for family in families if family.group == group]

    def symbol(self, character: str) -> Face:
        """The face that draws one of `bullets`."""
        faces = (family.regular for family in self.group("symbols"))
        return next(face for face in faces if character in face.characters)


@cache
def bundled_fonts() -> Fonts:
    """The bundled families for text in the Latin script."""
    fonts = catalogued_fonts()
    text = tuple(family for family in fonts.text if _NO_LATIN not in family.traits)
    written = tuple(family for family in fonts.written if _NO_LATIN not in family.traits)
    return replace(fonts, text=text, written=written)


@cache
def catalogued_fonts() -> Fonts:
    """The families of fonts/catalogue.json that may set any text, whatever their scripts."""
    every_family, bullets = _catalogue()
    families = [family for family in every_family if _SLIDES_ONLY not in family.traits]
    text = tuple(family for family in families if family.group not in _PICTORIAL + WRITTEN)
    pictorial = tuple(family for family in families if family.group in _PICTORIAL)
    written = tuple(
        replace(family, group=group)
        for group in WRITTEN
        for family in families
        if group in (family.group, *family.traits)
    )
    return Fonts(text, pictorial, bullets, written)


def families_for(tag: str) -> list[Family]:
    """The families that the catalogue names for slides in a bundled language."""
    families, _ = _catalogue()
    return [family for family in families if tag in family.traits]


@cache
def _catalogue() -> tuple[list[Family], str]:
    """All its families, and its bullets."""
    folder = bundled("fonts")
    catalogue = json.loads((folder / "catalogue.json").read_bytes())
    return [_catalogued(entry, folder) for entry in catalogue["families"]], catalogue["bullets"]


def _catalogued(entry: dict[str, Any], folder: Path) -> Family:
    quirks = read_quirks(entry.get("quirks", {}))
    faces = {style: face_at(folder / path, 0, quirks=quirks) for style, path in entry["faces"].items()}
    return Family.of(entry["name"], entry["group"], faces, tuple(entry["traits"]))


def read_quirks(data: dict[str, Any]) -> Quirks:
    """Quirks from JSON data, as the catalogue and the cache hold them."""
    draws = tuple(dict(data.get("draws", ())).items())
    return Quirks(
        data.get("case", "both"), data.get("blanks", ""), draws, tuple(data.get("features_off", ()))
    )
