"""A user's font files: which faces they hold, which of those are fit for text, and their families."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from docsynth.assets.disk_cache import Unusable, check_size, described, nothing_usable
from docsynth.assets.fonts.coverage import Candidate, pack
from docsynth.assets.fonts.faces import Face, face_at
from docsynth.assets.fonts.families import STYLES, Family
from docsynth.assets.fonts.symbol_fonts import draws_other_signs
from docsynth.errors import DocsynthError
from docsynth.files import find_files, sha256
from docsynth.limits import MAX_FONT_BYTES

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
_HAIRLINE = 200  # lighter instances of a variable font vanish at the size of body text
_PICTORIAL = b"\5"  # in the font's PANOSE classification
_PANOSE, _MAC_STYLE = slice(32, 33), 45  # bytes of the tables OS/2 and head


class _Entry(NamedTuple):
    """One face of a file, as the cache holds it."""

    family: str
    style: str
    number: int
    axes: Sequence[float]
    coverage: str


def find_families(paths: Sequence[Path], skipped: list[str], unused: list[str]) -> list[Candidate]:
    """The families in files and folders, in an order that does not depend on the files' names."""
    broken: list[str] = []
    files: dict[str, tuple[Path, list[Any]]] = {}
    for path, (digest, entries) in described("fonts", paths, find_files(paths, SUFFIXES), _describe, broken):
        if (first := files.setdefault(digest, (path, entries))[0]) != path:
            unused.append(f"{path} is a copy of {first}")
    if not files:
        raise nothing_usable("usable font", paths, broken)
    skipped += broken
    found: dict[str, list[dict[str, Face]]] = defaultdict(list)
    coverage: dict[Face, str] = {}
    for digest, (path, entries) in sorted(files.items()):
        for entry in map(_Entry._make, entries):
            face, sets = face_at(path, entry.number, digest, tuple(entry.axes)), found[entry.family]
            if (faces := next((some for some in sets if entry.style not in some), None)) is None:
                sets.append(faces := {})
            faces[entry.style], coverage[face] = face, entry.coverage
    families = [Family.of(name, "own", faces) for name in sorted(found) for faces in found[name]]
    return [Candidate(family, coverage[family.regular]) for family in families]


def _describe(path: Path) -> tuple[str, list[_Entry]]:
    from fontTools.ttLib import TTCollection, TTFont  # slow to import and rarely needed

    check_size(path, MAX_FONT_BYTES)
    entries, faults = [], []
    try:
        digest = sha256(path)
        with path.open("rb") as file:
            collection = file.read(4) == b"ttcf"
            file.seek(0)
            for number, font in enumerate(
                TTCollection(file, lazy=True) if collection else [TTFont(file, lazy=True)]
            ):
                tables = () if font.flavor else font.reader.tables.values()
                if any(table.offset + table.length > path.stat().st_size for table in tables):
                    raise Unusable("is cut short")
                face = face_at(path, number, digest)
                if fault := _fault(face, font):
                    faults.append(fault)
                else:
                    coverage = pack(face.code_points)
                    entries += [
                        _Entry(name, style, number, axes, coverage) for name, style, axes in _styles(font)
                    ]
    except (Unusable, DocsynthError):
        raise
    except Exception:  # fontTools raises whatever the damage leads it into
        raise Unusable("is not a readable font") from None
    if not entries:
        raise Unusable(faults[0] if faults else "holds no font")
    return digest, entries


def _fault(face: Face, font: Any) -> str | None:
    letters = (letter for letter in map(chr, face.code_points) if letter.isalpha())
    if not any(map(face.ink_box, islice(letters, 500))):
        return "has no letters with ink"
    if ("OS/2" in font and font.reader["OS/2"][_PANOSE] == _PICTORIAL) or draws_other_signs(face):
        return "is a symbol font: it draws other signs than its characters, or letters past recognition"
    return None


def _styles(font: Any) -> Iterator[tuple[str, str, list[float]]]:
    """The family, style and axis values of each face that a font holds."""
    names = font["name"] if "name" in font else None  # noqa: SIM401
    flags = font.reader["head"][_MAC_STYLE] & 3  # decoding the table would log complaints about its dates
    family = (names and names.getDebugName(1)) or "unnamed"
    if "fvar" not in font or not names:
        yield family, STYLES[flags], []
        return
    axes, family = font["fvar"].axes, names.getDebugName(16) or family
    instances = [(names.getDebugName(i.subfamilyNameID) or "", i.coordinates) for i in font["fvar"].instances]
    instances = [instance for instance in instances if instance[1].get("wght", _HAIRLINE) >= _HAIRLINE]
    for name, values in instances or [("Regular", {"wght": 400}), ("Bold", {"wght": 700})]:
        words = name.split()
        bold = "Bold" in words and not {"Semi", "Demi", "Extra", "Ultra"} & set(words)
        italic = bool(flags & 2 or {"Italic", "Oblique"} & set(words))
        rest = [word for word in words if word not in ("Regular", "Italic", "Oblique", "Bold" * bold)]
        place = [min(max(values.get(a.axisTag, a.defaultValue), a.minValue), a.maxValue) for a in axes]
        yield " ".join([family, *rest]), STYLES[bold + 2 * italic], place
