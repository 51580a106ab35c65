"""The bundled fonts are complete, licensed, renamed and honest about what they can print."""

import json
import re
import string
import unicodedata
from pathlib import Path
from typing import Any

import pytest
import uharfbuzz as hb
from fontTools.ttLib import TTFont
from support.places import ROOT

FONTS = ROOT / "fonts"
CATALOGUE = json.loads((FONTS / "catalogue.json").read_text("utf-8"))
FAMILIES = CATALOGUE["families"]
FACES = [FONTS / path for family in FAMILIES for path in family["faces"].values()]

SLIDE_GROUPS = {
    "office",
    "sans",
    "condensed",
    "serif",
    "mono",
    "beamer",
    "beamer-serif",
    "hand",
    "display",
    "headline",
}
BLACKLETTER_GROUPS = {"fraktur", "schwabacher", "textura"}
OTHER_GROUPS = {"rotunda", "antiqua", "didone", "poster", "initials", "ornaments", "symbols", "icons"}
WRITTEN_GROUPS = {"cursive", "book-hand", "typewriter"}
LICENCE_WORDING = {
    "OFL-1.1": "permission is hereby granted, free of charge, to any person obtaining a copy of the font",
    "Apache-2.0": "terms and conditions for use, reproduction, and distribution",
    "Bitstream-Vera": "bitstream vera",
    "LicenseRef-Public-Domain": "public domain",
}

each_family = pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family["name"])


def faces_of(*groups: str) -> list[Path]:
    return [FONTS / path for f in FAMILIES if f["group"] in groups for path in f["faces"].values()]


def characters(face: Path) -> set[str]:
    return set(map(chr, hb.Face(hb.Blob.from_file_path(face)).unicodes))


def inked(face: Path) -> set[str]:
    font = hb.Font(hb.Face(hb.Blob.from_file_path(face)))
    extents = {c: font.get_glyph_extents(font.get_nominal_glyph(ord(c))) for c in characters(face)}
    return {c for c, box in extents.items() if box and box.width and box.height}


def licence_of(family: dict[str, Any]) -> str:
    return " ".join((FONTS / "licences" / f"{family['name']}.txt").read_text("utf-8").split())


def reserved_names(licence: str) -> set[str]:
    """The names that a licence text declares as reserved, before or after the words themselves."""
    names = set(re.findall(r'"([^"]+)" is a Reserved Font Name', licence))
    for listed in re.findall(r"with Reserved Font(?: Names?)? (.+?)(?:\.|==| Copyright| This Font)", licence):
        names.update(name.strip("\"' ") for name in re.split(r",| and ", listed))
    return names - {""}


def squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def test_many_faces_in_little_space() -> None:
    assert len(FACES) >= 140
    assert sum(path.stat().st_size for path in [*FACES, *FONTS.glob("licences/*")]) <= 17_000_000


def test_catalogue_matches_the_files() -> None:
    assert sorted(FACES) == sorted(FONTS.glob("faces/*"))
    assert sorted(f["name"] for f in FAMILIES) == sorted(path.stem for path in FONTS.glob("licences/*"))
    assert {f["group"] for f in FAMILIES} == SLIDE_GROUPS | BLACKLETTER_GROUPS | OTHER_GROUPS | WRITTEN_GROUPS
    for family in FAMILIES:
        assert {"regular"} <= family["faces"].keys() <= {"regular", "bold", "italic", "bold-italic"}


@each_family
def test_licence_text_is_bundled(family: dict[str, Any]) -> None:
    assert LICENCE_WORDING[family["licence"]] in licence_of(family).lower()


def test_reserved_names_are_recognised() -> None:
    assert reserved_names('(c) X, with Reserved Font Names "A B", "C" and "D". This Font') == {
        "A B",
        "C",
        "D",
    }
    assert reserved_names('"E F" is a Reserved Font Name for this Font Software.') == {"E F"}


@each_family
def test_no_reserved_name_remains(family: dict[str, Any]) -> None:
    forbidden = reserved_names(licence_of(family)) | {family["origin"], "Bitstream", "Vera"}
    for path in family["faces"].values():
        with TTFont(FONTS / path, lazy=True) as font:
            names = [path, *(str(n) for n in font["name"].names if n.nameID not in (0, 5, 7, 8, 9, 13, 14))]
            if "CFF " in font:
                cff = font["CFF "].cff
                names += [*cff.fontNames, cff[0].FamilyName, cff[0].FullName]
        assert not [(word, name) for word in forbidden for name in names if squeezed(word) in squeezed(name)]


@each_family
def test_every_character_but_the_spaces_has_ink(family: dict[str, Any]) -> None:
    for path in family["faces"].values():
        printing = {c for c in characters(FONTS / path) if unicodedata.category(c) != "Zs"}
        assert printing
        assert inked(FONTS / path) == printing


def test_slide_faces_cover_ascii() -> None:
    for face in faces_of(*SLIDE_GROUPS):
        borrowed = {"`"} if face.name == "korean-soft-regular.ttf" else set()
        assert set(map(chr, range(0x20, 0x7F))) - characters(face) == borrowed, face.name


def test_six_blackletter_faces_cover_german() -> None:
    german = set(string.ascii_letters + string.digits + "äöüÄÖÜßſ .,;:!?-()")
    assert sum(german <= characters(face) for face in faces_of(*BLACKLETTER_GROUPS)) >= 6


def test_pictorial_faces_hold_no_letters_or_spaces() -> None:
    for face in faces_of("ornaments", "icons"):
        assert {unicodedata.category(c) for c in characters(face)} <= {"So", "Co"}, face.name


def test_every_bullet_has_ink() -> None:
    bullets = CATALOGUE["bullets"]
    assert len(set(bullets)) == len(bullets) >= 36
    assert set(bullets) <= set().union(*map(inked, faces_of("symbols")))
