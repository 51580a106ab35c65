"""A user's font files: which faces they hold, which of those are fit for text, and their families."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from docsynth.assets.disk_cache import Unusable, check_size, described, nothing_usable
from docsynth.assets.fonts.coverage import Candidate, pack
from docsynth.assets.fonts.faces import Face, Quirks, face_at
from docsynth.assets.fonts.families import OWN, STYLES, Family, read_quirks
from docsynth.assets.fonts.likeness import likest_group
from docsynth.assets.fonts.quirks import find_blanks, find_quirks, has_colour
from docsynth.assets.fonts.shaping import drawable
from docsynth.assets.fonts.symbol_fonts import draws_other_signs
from docsynth.errors import DocsynthError
from docsynth.files import sha256
from docsynth.io.listing import find_files
from docsynth.limits import MAX_FONT_BYTES

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
_HAIRLINE = 200  # lighter instances of a variable font vanish at the size of body text
_PANOSE_FAMILY = slice(32, 33)  # in the table OS/2
_PICTORIAL = b"\5"
_MAC_STYLE = 45  # a byte of the table head, with these two bits
_BOLD = 1
_ITALIC = 2


class _Entry(NamedTuple):
    """One face of a file, as the cache holds it."""

    family: str
    style: str
    axes: Sequence[float]
    number: int
    quirks: dict[str, Any]
    coverage: str
    look: str


def find_families(paths: Sequence[Path], skipped: list[str], unused: list[str]) -> list[Candidate]:
    """The families in files and folders, in an order that does not depend on the files' names."""
    styles_by_name = defaultdict[str, list[dict[str, Face]]](list)
    entry_of: dict[Face, _Entry] = {}
    for digest, (path, entries) in sorted(_distinct_files(paths, skipped, unused).items()):
        for entry in map(_Entry._make, entries):
            face = face_at(path, entry.number, digest, tuple(entry.axes), read_quirks(entry.quirks))
            entry_of[face] = entry
            namesakes = styles_by_name[entry.family]  # two files may claim one name and style
            if all(entry.style in faces for faces in namesakes):
                namesakes.append({})
            next(faces for faces in namesakes if entry.style not in faces)[entry.style] = face
    names = sorted(styles_by_name)
    families = [Family.of(name, OWN, faces) for name in names for faces in styles_by_name[name]]
    return [Candidate(one, entry_of[one.regular].coverage, entry_of[one.regular].look) for one in families]


def _distinct_files(
    paths: Sequence[Path], skipped: list[str], unused: list[str]
) -> dict[str, tuple[Path, list[Any]]]:
    """The path and the entries of each usable file, by its hash."""
    broken: list[str] = []
    files: dict[str, tuple[Path, list[Any]]] = {}
    found = find_files(paths, SUFFIXES, broken)
    for path, (digest, entries) in described("fonts", paths, found, _describe, broken):
        if digest in files:
            unused.append(f"{path} is a copy of {files[digest][0]}")
        else:
            files[digest] = path, entries
    if not files:
        raise nothing_usable("usable font", paths, broken)
    skipped += broken
    return files


def _describe(path: Path) -> tuple[str, list[_Entry]]:
    """A file's hash and its usable faces."""
    check_size(path, MAX_FONT_BYTES)
    entries = []
    faults = []
    try:
        digest = sha256(path)
        for number, font in enumerate(_fonts_in(path)):
            face = face_at(path, number, digest)
            face = face_at(path, number, digest, quirks=Quirks(blanks=find_blanks(face)))
            if fault := _fault(face, font):
                faults.append(fault)
                continue
            face = face_at(path, number, digest, quirks=find_quirks(face))
            facts = number, face.quirks._asdict(), pack(drawable(face)), likest_group(face)
            entries += [_Entry(family, style, axes, *facts) for family, style, axes in _styles(font)]
    except (Unusable, DocsynthError):
        raise
    except Exception:  # fontTools raises whatever the damage leads it into
        raise Unusable("is not a readable font") from None
    if not entries:
        raise Unusable(faults[0] if faults else "holds no font")
    return digest, entries


def _fonts_in(path: Path) -> Iterator[Any]:
    from fontTools.ttLib import TTCollection, TTFont  # slow to import and rarely needed

    with path.open("rb") as file:
        is_collection = file.read(4) == b"ttcf"
        file.seek(0)
        for font in TTCollection(file, lazy=True) if is_collection else [TTFont(file, lazy=True)]:
            tables = () if font.flavor else font.reader.tables.values()
            if any(table.offset + table.length > path.stat().st_size for table in tables):
                raise Unusable("is cut short")
            yield font


def _fault(face: Face, font: Any) -> str | None:
    """Why a face cannot set text."""
    if not any(map(str.isalpha, face.alphabet)):
        if has_colour(face):
            return "is a colour font: its glyphs are pictures, which cannot be printed in one ink"
        return "has no letters with ink"
    is_pictorial = "OS/2" in font and font.reader["OS/2"][_PANOSE_FAMILY] == _PICTORIAL
    if is_pictorial or draws_other_signs(face):
        return "is a symbol font: it draws other signs than its characters, or letters past recognition"
    return None


def _styles(font: Any) -> Iterator[tuple[str, str, list[float]]]:
    """The family, style and axis values of each face that a font holds."""
    names = font["name"] if "name" in font else None  # noqa: SIM401
    flags = font.reader["head"][_MAC_STYLE]  # decoding the table would log complaints about its dates
    family = (names and names.getDebugName(1)) or "unnamed"
    if "fvar" not in font or not names:
        yield family, _style(bool(flags & _BOLD), bool(flags & _ITALIC)), []
        return
    family = names.getDebugName(16) or family
    for name, values in _instances(font) or [("Regular", {"wght": 400}), ("Bold", {"wght": 700})]:
        words = name.split()
        bold = "Bold" in words and not {"Semi", "Demi", "Extra", "Ultra"} & set(words)
        italic = bool(flags & _ITALIC or {"Italic", "Oblique"} & set(words))
        style_words = {"Regular", "Italic", "Oblique", "Bold"} if bold else {"Regular", "Italic", "Oblique"}
        rest = [word for word in words if word not in style_words]
        place = [_within(axis, values.get(axis.axisTag, axis.defaultValue)) for axis in font["fvar"].axes]
        yield " ".join([family, *rest]), _style(bold, italic), place


def _instances(font: Any) -> list[tuple[str, dict[str, float]]]:
    """The names and axis values of a variable font's instances that are heavy enough."""
    return [
        (font["name"].getDebugName(instance.subfamilyNameID) or "", instance.coordinates)
        for instance in font["fvar"].instances
        if instance.coordinates.get("wght", _HAIRLINE) >= _HAIRLINE
    ]


def _within(axis: Any, value: float) -> float:
    return float(min(max(value, axis.minValue), axis.maxValue))


def _style(bold: bool, italic: bool) -> str:
    return STYLES[(_BOLD if bold else 0) + (_ITALIC if italic else 0)]
