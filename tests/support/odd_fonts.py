"""Fonts with the oddities that users' fonts have, made from bundled ones."""

import io
import shutil
from contextlib import contextmanager
from string import ascii_letters, ascii_lowercase, digits

import numpy as np
import shapely
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph as SbixGlyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image
from support.places import ROOT

SERIF = "serif-newspaper"


def bundled_file(name):
    return next((ROOT / "fonts/faces").glob(f"{name}-regular.*"))


def copied(path, name):
    return shutil.copy(bundled_file(name), path)


@contextmanager
def edited(path, name=SERIF):
    with TTFont(bundled_file(name)) as font:
        yield font
        font.save(path)


def outline(font, character, matrix=(1, 0, 0, 1, 0, 0)):
    """A character's glyph and its metrics, transformed."""
    glyph_set = font.getGlyphSet()
    name = font.getBestCmap()[ord(character)]
    recording = DecomposingRecordingPen(glyph_set)
    glyph_set[name].draw(recording)
    pen = TTGlyphPen(None)
    recording.replay(TransformPen(pen, matrix))
    glyph = pen.glyph()
    glyph.recalcBounds(font["glyf"])
    return glyph, (round(font["hmtx"][name][0] * matrix[0]), glyph.xMin)


def put(font, outlines):
    names = font.getBestCmap()
    for character, (glyph, metrics) in outlines.items():
        font["glyf"][names[ord(character)]] = glyph
        font["hmtx"][names[ord(character)]] = metrics


def redrawn(path, changes, scale=1.0):
    """Some characters keep their glyphs' names, but get the outlines of others."""
    with edited(path) as font:
        matrix = scale, 0, 0, scale, 0, 0
        put(font, {character: outline(font, other, matrix) for character, other in changes.items()})
    return path


def capitals(path, scale=1.0, letters=ascii_lowercase + "é"):
    """Draws small letters as capitals; with a scale under 1, as small capitals."""
    return redrawn(path, {letter: letter.upper() for letter in letters}, scale)


def without(path, characters):
    with edited(path) as font:
        for table in font["cmap"].tables:
            table.cmap = {point: name for point, name in table.cmap.items() if chr(point) not in characters}
    return path


def slanted(path, name):
    """Leans by 40 degrees, as a copperplate hand does."""
    with edited(path, name) as font:
        characters = [chr(point) for point in font.getBestCmap() if chr(point).isalpha()]
        put(font, {character: outline(font, character, (0.8, 0, 0.85, 1, 0, 0)) for character in characters})
    return path


def hairline(path):
    """Draws each letter and digit as its edges alone, in strokes of a two-hundredth of an em."""
    with edited(path) as font:
        width = font["head"].unitsPerEm / 200
        put(font, {character: _edges(font, character, width) for character in ascii_letters + digits})
    return path


def _edges(font, character, width):
    glyph, metrics = outline(font, character)
    points, ends, _ = glyph.getCoordinates(font["glyf"])
    contours = np.split(np.array(points), np.add(ends[:-1], 1))
    strokes = shapely.MultiLineString([[*contour, contour[0]] for contour in contours]).buffer(width / 2, 1)
    pen = TTGlyphPen(None)
    for ring in shapely.get_rings(shapely.get_parts(strokes)):
        pen.moveTo(ring.coords[0])
        for point in ring.coords[1:-1]:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph(), metrics


def coloured(path, characters):
    """Has these characters as colour bitmaps without outlines, as emoji fonts do."""
    picture = io.BytesIO()
    Image.new("RGBA", (20, 20), "red").save(picture, "PNG")
    with edited(path) as font:
        strike = Strike(ppem=20, resolution=72)
        donors = [name for point, name in font.getBestCmap().items() if chr(point) in "ĲĳĿŀŉ"]
        for character, name in zip(characters, donors, strict=False):
            font["glyf"][name] = TTGlyphPen(None).glyph()
            strike.glyphs[name] = SbixGlyph(glyphName=name, graphicType="png ", imageData=picture.getvalue())
            for table in font["cmap"].tables:
                table.cmap[ord(character)] = name
        font["sbix"] = newTable("sbix")
        font["sbix"].strikes[20] = strike
    return path
