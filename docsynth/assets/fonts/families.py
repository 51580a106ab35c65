"""Font families, and the bundled catalogue of them."""

import json
from dataclasses import dataclass
from random import Random

from docsynth.assets.fonts.faces import Face, face_at
from docsynth.bundled import bundled

STYLES = ("regular", "bold", "italic", "bold-italic")
"""In the order of `Family.faces`."""
_PICTORIAL = ("ornaments", "symbols", "icons", "initials")


@dataclass(frozen=True, slots=True)
class Family:
    """A style that the family lacks is stood in for by its nearest."""

    name: str
    group: str
    regular: Face
    bold: Face
    italic: Face
    bold_italic: Face
    traits: tuple[str, ...] = ()
    """What the catalogue says that it is good for. fonts/sources.toml explains them."""

    @staticmethod
    def of(name: str, group: str, faces: dict[str, Face], traits: tuple[str, ...] = ()) -> "Family":
        regular = faces.get("regular") or next(iter(faces.values()))
        bold, italic = faces.get("bold", regular), faces.get("italic", regular)
        return Family(name, group, regular, bold, italic, faces.get("bold-italic", bold), traits)

    @property
    def faces(self) -> tuple[Face, Face, Face, Face]:
        return self.regular, self.bold, self.italic, self.bold_italic

    def face(self, bold: bool = False, italic: bool = False) -> Face:
        return self.faces[bold + 2 * italic]


@dataclass(frozen=True, slots=True)
class Fonts:
    text: tuple[Family, ...]
    pictorial: tuple[Family, ...]
    """Ornaments, symbols, icons and initials, which a user's fonts do not replace."""
    bullets: str

    def pick(self, rng: Random, group: str = "sans") -> Family:
        """A family of this group, or any text family where the group has none, as with a user's fonts."""
        return rng.choice(self.group(group) or self.text)

    def group(self, group: str) -> list[Family]:
        return [f for f in (self.pictorial if group in _PICTORIAL else self.text) if f.group == group]

    def symbol(self, character: str) -> Face:
        """The face that draws one of `bullets`."""
        return next(f.regular for f in self.group("symbols") if character in f.regular.characters)


def bundled_fonts() -> Fonts:
    folder = bundled("fonts")
    catalogue = json.loads((folder / "catalogue.json").read_bytes())
    families = [
        Family.of(
            f["name"],
            f["group"],
            {style: face_at(folder / p, 0) for style, p in f["faces"].items()},
            tuple(f["traits"]),
        )
        for f in catalogue["families"]
    ]
    text = tuple(f for f in families if f.group not in _PICTORIAL)
    return Fonts(text, tuple(f for f in families if f.group in _PICTORIAL), catalogue["bullets"])
