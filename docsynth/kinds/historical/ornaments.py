"""Printers' flowers, headpieces, tailpieces and the dashes that divide a page."""

from dataclasses import replace

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import HAIRLINE, Compositor
from docsynth.kinds.historical.cuts.scrollwork import Form, Look, Scrollwork
from docsynth.kinds.historical.pictures import picture
from docsynth.layout.elements import FLIPPED, MIRRORED, UPRIGHT, UPSIDE_DOWN, Axes, Block, Style, TextLine
from docsynth.layout.outlines import diamond, ellipse
from docsynth.layout.typesetting import fit_glyph

Flower = tuple[str, Style]
_QUARTET: tuple[Axes, ...] = (UPRIGHT, MIRRORED, FLIPPED, UPSIDE_DOWN)


def flower(c: Compositor) -> Flower:
    """One sort, about as wide as it is high, so that it tiles."""
    faces = [
        f.regular for f in c.assets.fonts.group("ornaments") for _ in range(1 + 2 * ("arabesque" in f.name))
    ]
    for _ in range(8):
        face = c.rng.choice(faces)
        character = c.rng.choice(face.alphabet)
        if (ink := face.ink_box(character)) and 0.75 < Box(*ink).width / Box(*ink).height < 1.35:
            break
    return character, Style(face, 1, c.ink)


def tile(sort: Flower, cell: Box, row: int = 0, column: int = 0) -> list[TextLine]:
    """A flower in a cell, turned to answer its neighbours."""
    square = Box.centred(*cell.centre, *[round(min(cell.width, cell.height) * 0.97, 3)] * 2)
    glyph = fit_glyph(*sort, square, _QUARTET[row % 2 * 2 + column % 2])
    return [glyph] if glyph else []


def scrollwork(c: Compositor, box: Box, form: Form, scroll: float) -> Scrollwork:
    boxed = form == "band" and c.chance(0.4)
    look: Look = c.rng.choice(["solid", "solid", "outlined", "reversed" if boxed else "solid"])
    return Scrollwork(box, c.ink, form, scroll, c.rng.getrandbits(32), look, boxed)


def _add_scrollwork(c: Compositor, box: Box, form: Form, scroll: float) -> None:
    cut = scrollwork(c, c.lifted(box), form, scroll)
    c.layout.blocks += c.cut("ornament", cut, [cut.outline()])


def headpiece(c: Compositor, area: Box) -> float:
    """A band across the top of an area. Returns its bottom."""
    rng, kind = c.rng, c.rng.choice(["flowers", "flowers", "scrolls", "scrolls", "scrolls", "scene"])
    height = min(area.width * rng.uniform(0.12, 0.3), area.height * 0.22)
    band = area.above(area.top + height).shifted(0, 1.2 * c.clearance(area))
    if height < 1.5:
        return area.top
    if kind == "flowers":
        side = min(c.size * rng.triangular(0.8, 4, 1.2), height)
        rows, sorts = rng.randint(1, min(4, int(height / side))), [flower(c), flower(c)]
        band, mixed = band.above(band.top + rows * side), rng.choice([0, 0, 1, 2])
        cells = [row.columns(max(1, int(band.width / side))) for row in band.rows(rows)]
        sort_at = [
            [sorts[mixed and (i, j // 2)[mixed - 1] % 2] for j in range(len(row))]
            for i, row in enumerate(cells)
        ]
        c.add(
            "ornament",
            [
                g
                for i, row in enumerate(cells)
                for j, cell in enumerate(row)
                for g in tile(sort_at[i][j], cell, i, j)
            ],
        )
    elif kind == "scrolls":
        _add_scrollwork(c, band, rng.choice(["band", "band", "crest"]), height * rng.uniform(0.22, 0.5))
    else:
        decision = replace(c.leaf.picture, subject="scene", border="box", own=False, caption=False)
        c.layout.blocks += [replace(block, label="ornament") for block in picture(c, band, decision)]
    return band.bottom + c.clearance(area)


def tailpiece(c: Compositor, area: Box, down: float = 0.0) -> None:
    """An ornament in the middle of what is left of a page, at this share of the spare height."""
    rng = c.rng
    width = min(area.width * rng.uniform(0.25, 0.7), area.height * 1.2)
    if width < 4:
        return
    box = area.inset((area.width - width) / 2, c.clearance(area)).fit(rng.uniform(1, 1.7), down=down)
    if box.height < 2:
        return
    kind = rng.choice(["scrolls", "scrolls", "scrolls", "flowers", "flowers", "fleuron"])
    if kind == "scrolls":
        _add_scrollwork(
            c, box, rng.choice(["pendant", "pendant", "lozenge"]), box.width * rng.uniform(0.07, 0.14)
        )
    elif kind == "fleuron":
        c.add("ornament", tile(flower(c), Box.centred(*box.centre, *[min(box.height, 3 * c.size)] * 2)))
    else:
        side, sort, glyphs = min(c.size * rng.uniform(1.1, 2), box.height / 2), flower(c), []
        rows = max(1, min(int(box.height / side), int(box.width / side / 2), 4))
        for row in range(rows):
            count = 2 * (rows - row)
            cells = Box.centred(box.centre[0], box.top + (row + 0.5) * side, count * side, side).columns(
                count
            )
            glyphs += [glyph for column, cell in enumerate(cells) for glyph in tile(sort, cell, row, column)]
        c.add("ornament", glyphs)


def divider(c: Compositor, box: Box) -> None:
    """A short rule, a swelled dash or a few flowers, centred in a box about a line high."""
    rng, (x, y) = c.rng, box.centre
    half, kind = (
        box.width * rng.uniform(0.06, 0.25),
        rng.choice(["rule", "rule", "rule", "swelled", "fancy", "flowers"]),
    )
    if kind == "rule" or (kind != "flowers" and c.leaf.era < "1700"):
        c.rule((x - half, y), (x + half, y), rng.uniform(HAIRLINE, 0.16))
    elif kind == "flowers":
        side, sort = min(box.height, c.size * 1.2), flower(c)
        count = max(1, min(rng.choice([1, 1, 2, 3, 6]), int(box.width / side)))
        cells = Box.centred(x, y, side * count, side).columns(count)
        c.add(
            "ornament", [glyph for column, cell in enumerate(cells) for glyph in tile(sort, cell, 0, column)]
        )
    else:
        thick = min(box.height * 0.5, 0.5 if kind == "fancy" else 0.22)
        dash = Box.centred(x, y, 2 * half, thick)
        for part in dash.columns(2, 3 * thick) if kind == "fancy" and half > 3 * thick else [dash]:
            c.mark(diamond(part.inset(0, thick * 0.25)))
        if kind == "fancy":
            c.mark(ellipse(Box.centred(x, y, thick * 1.6, thick), 4))
        c.layout.blocks.append(Block("rule", outline=c.outline(dash.inset(-0.08))))
