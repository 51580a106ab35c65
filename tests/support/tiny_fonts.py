"""Fonts whose glyphs are boxes of known widths, with just enough layout rules to test shaping."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

HEBREW, ARABIC, DEVANAGARI = "אבגדה", "بلا١٢", "कषि्"
JAPANESE = "日本語のです、。「」"
THAI = "ตลาดเปิ"
JOINING = """
languagesystem arab dflt;
feature init { sub uni0628 by first; } init;
feature medi { sub uni0628 by middle; } medi;
feature fina { sub uni0628 by last; } fina;
"""
CONJUNCT = "languagesystem dev2 dflt; feature akhn { sub uni0915 uni094D uni0937 by first; } akhn;"


def box(width):
    pen = TTGlyphPen(None)
    if width:
        pen.moveTo((50, 0))
        for point in (50, 600), (50 + width, 600), (50 + width, 0):
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def build(path, characters, features="", weights=None, flavor=None, names=None):
    """`weights` makes it variable, with these named instances; its ink widens with the weight."""
    cmap = {ord(c): (names or {}).get(c, f"uni{ord(c):04X}") for c in f" {characters}"}
    order = [".notdef", *cmap.values(), "first", "middle", "last"]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(cmap)
    builder.setupGlyf({name: box(0 if name == "uni0020" else 400) for name in order})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (600, 50)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": path.stem, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    if features:
        builder.addOpenTypeFeatures(features)
    if weights is not None:
        instances = [{"stylename": name, "location": {"wght": w}} for name, w in weights.items()]
        builder.setupFvar([("wght", 100, 400, 900, "Weight")], instances)
        wider = TupleVariation({"wght": (0, 1, 1)}, [(0, 0), (0, 0), (100, 0), (100, 0), *[(0, 0)] * 4])
        builder.setupGvar({name: [wider] for name in order if name != "uni0020"})
    builder.font.flavor = flavor
    builder.save(path)
    return path


def glyphs(run):
    """The ids of a run's glyphs, from left to right."""
    return [int(glyph) for glyph in memoryview(run.shaped.glyphs).cast("f")[::3]]
