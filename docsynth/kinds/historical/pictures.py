"""Pictures with their captions, and their places in the columns."""

from collections.abc import Sequence
from dataclasses import replace

import shapely

from docsynth.geometry import Box, Point
from docsynth.geometry.polygons import mitred
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import INK, Compositor
from docsynth.kinds.historical.decisions import PictureDecision
from docsynth.kinds.historical.flow import Obstacle
from docsynth.kinds.historical.woodcuts.engraving import Engraving
from docsynth.kinds.regions import regions_of
from docsynth.kinds.space import proportioned
from docsynth.labels import IGNORE
from docsynth.layout.elements import Block

_SMALLEST = 3.0  # on a side
_NARROWEST = 1 / 3  # aspects
_WIDEST = 4  # aspects
_WIDEST_OVAL = 1.3  # aspects
_THINNEST = 0.15  # strip of a picture between its lettering and its edge
_SCRAP = 0.02  # of its area; a smaller part that lettering cuts off is no picture

# In sizes
_CAPTION_SPREAD = 0.125
_CAPTION_GAP = 0.4
_CAPTION_HEIGHTS = weighted({1.5: 2, 2.6: 1})
_ROOM_FOR_A_CAPTION = 8
_ROOM_TO_RUN_AROUND = 14
_MORE_SPACE_BESIDE = 0.05

_SPANS = weighted({1: 2, 2: 1})  # columns
_TALLEST = 0.62  # of a column, for one picture
_MOST_COVERED = 0.8  # of the columns, for all
_AT_THE_TOP_CHANCE = 0.25
_TRIES = 10
_LOWER_EACH_TRY = 0.06


def engraving(c: Compositor, box: Box, decision: PictureDecision) -> Engraving:
    """A picture in a box, from a photograph or from clip art."""
    is_users = decision.own and bool(c.assets.pictures)
    if is_users or decision.subject == "photo":
        photo = c.photo(is_users)
        return Engraving(box, INK, replace(decision, subject="photo"), (photo,), c.rng.getrandbits(32))
    if decision.technique in ("binarised", "halftone"):  # a drawing is cut by hand
        coarse = decision.technique == "binarised"
        decision = replace(decision, technique="woodcut" if coarse else "engraving")
    return Engraving(box, INK, decision, c.assets.clipart, c.rng.getrandbits(32))


def picture(c: Compositor, box: Box, decision: PictureDecision | None = None) -> list[Block]:
    """Fills a box with a picture and its caption. Returns their regions."""
    decision = decision or c.leaf.picture
    caption_height = 0.0
    if decision.caption and box.height > _ROOM_FOR_A_CAPTION * c.size:
        caption_height = c.size * c.pick(_CAPTION_HEIGHTS)
    room = box.trim(bottom=caption_height).inset(0, c.clearance(box))
    if min(room.width, room.height) < _SMALLEST:
        return []
    room = proportioned(room, _NARROWEST, _WIDEST_OVAL if decision.border == "oval" else _WIDEST)
    cut = engraving(c, c.lifted(room), decision)
    outlines = cut.outlines()
    if not outlines:
        return []
    pieces = c.cut("picture", cut, outlines)
    if lettering := cut.lettering():
        pieces = _with_ignored(pieces, lettering)
    if not caption_height:
        return pieces
    return pieces + _caption(c, box.below(box.bottom - caption_height), pieces)


def _with_ignored(pieces: Sequence[Block], lettering: Sequence[Sequence[Point]]) -> list[Block]:
    """Cuts lettering out of a picture's regions and makes it `ignore`, so that masks show it as such."""
    inked = shapely.union_all([shapely.Polygon(piece.outline).buffer(0) for piece in pieces])
    marks = shapely.union_all([shapely.Polygon(outline) for outline in lettering])
    # A warp could make the two sides of a thin strip cross, so such strips go with the marks.
    kept = inked - mitred(marks, _THINNEST)
    kept = mitred(mitred(kept, -_THINNEST), _THINNEST)
    strips = [part for part in shapely.get_parts(inked - kept) if part.intersects(marks)]
    lettered = mitred(shapely.union_all(strips), _THINNEST / 10)
    rest = shapely.get_parts(inked - lettered)
    scraps = [part for part in rest if part.area < _SCRAP * inked.area]
    ignored = shapely.union_all([lettered, *scraps])
    return regions_of("picture", inked - ignored) + regions_of(IGNORE, inked & ignored)


def _caption(c: Compositor, box: Box, pieces: Sequence[Block]) -> list[Block]:
    """Sets a caption, whose parent is the largest piece of its picture."""
    style = c.style(c.either_face(), c.jitter(c.leaf.type.caption_size, _CAPTION_SPREAD))
    lines, _ = c.lines(c.capitalised_text("caption"), style, box.trim(top=_CAPTION_GAP * c.size), "centre", 1)
    if not lines:
        return []
    largest = max([piece for piece in pieces if piece.label != IGNORE] or pieces, key=_area)
    largest.id = f"picture-{len(c.layout.ink)}"  # each picture adds to the ink
    return [replace(c.block("caption", lines), parent=largest.id)]


def _area(piece: Block) -> float:
    box = Box.around(piece.outline)
    return box.width * box.height


def place_pictures(c: Compositor, columns: Sequence[Box], count: int) -> list[Obstacle]:
    """Puts pictures in columns: across one or several, or at one side with text beside."""
    placed = list[Obstacle]()
    for _ in range(count):
        for attempt in range(_TRIES):
            tallest = min(_TALLEST, len(columns) * _MOST_COVERED / count) * (1 - _LOWER_EACH_TRY * attempt)
            box, space, span = _try_place(c, columns, tallest)
            if any(space.overlaps(other.box) for other in placed):
                continue
            if blocks := picture(c, box):
                inside = space._replace(left=max(space.left, span.left), right=min(space.right, span.right))
                placed.append(Obstacle(inside, blocks))
                break
    return sorted(placed, key=lambda obstacle: obstacle.box.top)


def _try_place(c: Compositor, columns: Sequence[Box], tallest: float) -> tuple[Box, Box, Box]:
    """A picture's box, the space that it keeps from text, and the columns that it stands in."""
    first = c.rng.randrange(len(columns))
    beside_text = c.leaf.picture.run_around and columns[first].width > _ROOM_TO_RUN_AROUND * c.size
    if beside_text:
        span = columns[first]
        width = span.width * c.between((0.3, 0.55))
        left = c.pick([span.left, span.right - width])
    else:
        span = Box.union(columns[first : first + c.pick(_SPANS)])
        width = span.width * c.pick([1, 1, c.between((0.65, 1))])
        left = span.centre[0] - width / 2
    height = min(width * c.between((0.55, 1.35)), span.height * tallest)
    top = span.top if c.chance(_AT_THE_TOP_CHANCE) else c.between((span.top, span.bottom - height))
    box = Box.at(left, top, width, height)
    space = c.leaf.picture.space * c.size
    if beside_text:
        return box, box.inset(-space - _MORE_SPACE_BESIDE * c.size, -space), span
    return box, span.below(top).above(box.bottom).inset(0, -space), span
