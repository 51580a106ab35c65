"""Rebuild faces/, licences/ and catalogue.json from the packages named in sources.toml.

Needs fontTools, apt-get, dpkg-deb and npm. Packages are unpacked into a cache, never installed.
"""

import argparse
import gzip
import json
import shutil
import subprocess
import tempfile
import tomllib
import unicodedata
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

from fontTools import subset
from fontTools.pens.boundsPen import ControlBoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

HERE = Path(__file__).parent
TEXTS = HERE.parent / "templates" / "text"
CATALOGUE = HERE / "catalogue.json"
PICTORIAL_GROUPS = ("initials", "ornaments", "symbols", "icons")  # set glyph by glyph, never shaped
WRITTEN_GROUPS = ("cursive", "book-hand", "typewriter")
DEFAULT_FEATURES = "ccmp locl rlig rclt calt clig liga isol init medi fina curs kern dist mark mkmk"
CREDIT_NAME_IDS = (0, 5, 7, 8, 9, 13, 14)  # copyright, version, trademark, maker, designer, licence
OWN_NOTICES = {"npm:@fontsource/": "LICENSE", "npm:": "LICENSE_FONT", "debian:": "copyright"}


@dataclass(frozen=True)
class Family:
    """One entry of sources.toml, which explains the fields."""

    name: str
    group: str
    origin: str
    package: str
    licence: str
    faces: dict[str, str]
    traits: list[str] = field(default_factory=list)
    quirks: dict[str, object] = field(default_factory=dict)
    version: str = "latest"
    notices: list[list[str]] = field(default_factory=list)
    keep: str = "latin"
    drop: str = ""
    lower: float = 0.0
    glyphs: str = ""
    glyphs_from: int = 0xE000


def unpack(package: str, cache: Path, version: str = "latest") -> Path:
    """Return the folder that holds the package's files, downloading it on first use."""
    registry, name = package.split(":")
    if registry == "npm":
        name = f"{name}@{version}"
    folder = cache / registry / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            download = ["npm", "pack", "--silent"] if registry == "npm" else ["apt-get", "download"]
            subprocess.run([*download, name], cwd=scratch, check=True)
            [archive] = Path(scratch).iterdir()
            files = Path(scratch, "files")
            if registry == "npm":
                shutil.unpack_archive(archive, files)
            else:
                subprocess.run(["dpkg-deb", "-x", archive, files], check=True)
            files.rename(folder)
    return folder


def find(folder: Path, pattern: str) -> Path:
    matches = [path for path in folder.rglob(pattern) if not path.is_symlink()]
    if len(matches) != 1:
        raise SystemExit(f"{pattern} matches {len(matches)} files in {folder}, expected one")
    return matches[0]


def code_points(words: str, repertoires: dict[str, str]) -> set[int]:
    """Expand repertoire names, files of bundled text, hexadecimal code points and ranges such as 20-7E."""
    points: set[int] = set()
    for word in words.split():
        if word in repertoires:
            points |= code_points(repertoires[word], repertoires)
        elif word.endswith(".toml"):
            points.update(map(ord, (TEXTS / word).read_text("utf-8")))
        else:
            points.update(subset.parse_unicodes(word))
    return points


def honest_cmap(font: TTFont, wanted: set[int]) -> dict[int, str]:
    """Map the wanted characters, less those that the face draws as a blank or as its missing glyph."""
    glyphs = font.getGlyphSet()

    def outline(name: str) -> object:
        recording, bounds = DecomposingRecordingPen(glyphs), ControlBoundsPen(None, ignoreSinglePoints=True)
        glyphs[name].draw(recording)
        recording.replay(bounds)
        left, bottom, right, top = bounds.bounds or (0, 0, 0, 0)
        return recording.value if left < right and bottom < top else None

    missing = outline(font.getGlyphName(0))

    def is_honest(point: int, name: str) -> bool:
        if unicodedata.category(chr(point)) == "Zs":
            return outline(name) is None
        return outline(name) not in (None, missing)

    return {
        point: name
        for point, name in font.getBestCmap().items()
        if point in wanted and is_honest(point, name)
    }


def features_to_keep(family: Family) -> list[str]:
    if family.group in PICTORIAL_GROUPS:
        return []
    is_latin_type = family.group not in WRITTEN_GROUPS and {"no-latin", "slides-only"}.isdisjoint(
        family.traits
    )
    return ["*"] if is_latin_type else DEFAULT_FEATURES.split()


def cut_down(font: TTFont, cmap: dict[int, str], features: list[str]) -> None:
    """Replace the character map, then remove the hinting and every glyph that it no longer reaches."""
    table = font["cmap"] = newTable("cmap")
    subtable = CmapSubtable.newSubtable(12 if max(cmap) > 0xFFFF else 4)
    subtable.platformID, subtable.platEncID = 3, 10 if subtable.format == 12 else 1
    subtable.language, subtable.cmap = 0, cmap
    table.tableVersion, table.tables = 0, [subtable]

    # Feature parameters are menu labels: they can repeat the old name, and some are malformed.
    if "GSUB" in font and font["GSUB"].table.FeatureList:
        for record in font["GSUB"].table.FeatureList.FeatureRecord:
            record.Feature.FeatureParams = None

    options = subset.Options(hinting=False, notdef_outline=True, name_IDs=CREDIT_NAME_IDS)
    options.layout_features = features
    options.drop_tables += ["FFTM", "MATH", "STAT", "TeX", "PfEd", "meta"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=cmap)
    subsetter.subset(font)


def move_down(font: TTFont, ems: float) -> None:
    """Move every outline. Glyphs that are made of others follow them."""
    outlines = font["glyf"]
    for name in font.getGlyphOrder():
        if outlines[name].numberOfContours > 0:
            outlines[name].coordinates.translate((0, -round(ems * font["head"].unitsPerEm)))


def rename(font: TTFont, slug: str, style: str) -> None:
    family = "Docsynth " + slug.replace("-", " ").title()
    subfamily = style.replace("-", " ").title()
    full = f"{family} {subfamily}"
    postscript = f"{family}-{subfamily}".replace(" ", "")
    for name_id, text in {1: family, 2: subfamily, 3: postscript, 4: full, 6: postscript}.items():
        font["name"].removeNames(nameID=name_id)
        font["name"].setName(text, name_id, 3, 1, 0x409)
    if "CFF " in font:
        cff = font["CFF "].cff
        top = cff.topDictIndex[0]
        cff.fontNames, top.FamilyName, top.FullName = [postscript], family, full


def read_notice(path: Path) -> str:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("latin-1")


def licence_text(family: Family, copyright_line: str, cache: Path) -> str:
    own_notice = next(name for start, name in OWN_NOTICES.items() if family.package.startswith(start))
    notices = [
        read_notice(find(unpack(package, cache, family.version), pattern))
        for package, pattern in family.notices or [[family.package, own_notice]]
    ]
    moved = "outlines moved, " if family.lower else ""
    header = (
        f"{family.name} is a modified version of {family.origin}, from {family.package}.\n"
        f"Changes: characters and hinting removed, {moved}character map rebuilt, renamed.\n"
        "The original's authors neither endorse nor support this version.\n"
        f"Licence: {family.licence}\n{copyright_line}"
    )
    parts = ["\n".join(part.splitlines()).strip("\n") for part in [header, *notices]]
    return f"\n\n{'=' * 79}\n\n".join(parts) + "\n"


def build(family: Family, repertoires: dict[str, str], cache: Path) -> dict[str, str]:
    """Write one family's faces and licence, and return the path of each style."""
    folder = unpack(family.package, cache, family.version)
    wanted = code_points(family.keep, repertoires) - code_points(family.drop, repertoires)
    faces, copyrights = {}, set()
    for style, pattern in family.faces.items():
        font = TTFont(find(folder, pattern), recalcTimestamp=False)
        font.flavor = None  # unpacks a WOFF file
        copyrights.add(font["name"].getDebugName(0) or "")
        cmap = honest_cmap(font, wanted) | dict(enumerate(family.glyphs.split(), family.glyphs_from))
        cut_down(font, cmap, features_to_keep(family))
        if family.lower:
            move_down(font, family.lower)
        rename(font, family.name, style)
        faces[style] = f"faces/{family.name}-{style}.{'otf' if 'CFF ' in font else 'ttf'}"
        font.save(HERE / faces[style])
    text = licence_text(family, "\n".join(sorted(copyrights)), cache)
    (HERE / "licences" / f"{family.name}.txt").write_text(text, "utf-8")
    return faces


def catalogue_entry(family: Family, faces: dict[str, str]) -> dict[str, object]:
    described = ("name", "group", "origin", "package", "licence", "traits", "quirks")
    return {key: getattr(family, key) for key in described} | {"faces": faces}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "docsynth-fonts")
    parser.add_argument("names", nargs="*", default=["*"], help="the families to build, such as 'cursive-*'")
    arguments = parser.parse_args()

    sources = tomllib.loads((HERE / "sources.toml").read_text("utf-8"))
    for folder in ("faces", "licences"):
        (HERE / folder).mkdir(exist_ok=True)
    families = [Family(name, **entry) for name, entry in sources["families"].items()]
    bullets = " ".join(f"{ord(bullet):X}" for bullet in sources["bullets"])
    repertoires = sources["repertoires"] | {"bullets": bullets}
    built = {entry["name"]: entry["faces"] for entry in json.loads(CATALOGUE.read_bytes())["families"]}
    for family in families:
        if family.name not in built or any(fnmatch(family.name, name) for name in arguments.names):
            built[family.name] = build(family, repertoires, arguments.cache.resolve())
    entries = [catalogue_entry(family, built[family.name]) for family in families]
    catalogue = {"format": 1, "families": entries, "bullets": sources["bullets"]}
    CATALOGUE.write_text(json.dumps(catalogue, indent=1, ensure_ascii=False) + "\n", "utf-8")

    current = {f"{family.name}-{style}" for family in families for style in family.faces}
    current |= {family.name for family in families}
    for path in [*HERE.glob("faces/*"), *HERE.glob("licences/*")]:
        if path.stem not in current:
            path.unlink()


if __name__ == "__main__":
    main()
