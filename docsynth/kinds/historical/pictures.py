"""Pictures with their captions, and their places in the columns."""

from collections.abc import Sequence
from dataclasses import replace

from docsynth.assets.pictures import PictureFile
from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.cuts.engraving import Engraving
from docsynth.kinds.historical.decisions import PictureDecision
from docsynth.kinds.historical.flow import Obstacle
from docsynth.layout.elements import Block

_SMALLEST = 3.0  # on a side
_TRIES = 10


def engraving(c: Compositor, box: Box, decision: PictureDecision) -> Engraving:
    files: tuple[PictureFile, ...]
    if decision.own and c.assets.pictures:
        decision, files = replace(decision, subject="photo"), (c.rng.choice(c.assets.pictures),)
    else:
        files = (c.rng.choice(c.assets.photos),) if decision.subject == "photo" else c.assets.clipart
    if decision.subject != "photo" and decision.technique in ("binarised", "halftone"):
        decision = replace(
            decision, technique="woodcut" if decision.technique == "binarised" else "engraving"
        )
    return Engraving(box, c.ink, decision, files, c.rng.getrandbits(32))


def picture(c: Compositor, box: Box, decision: PictureDecision | None = None) -> list[Block]:
    """A picture that fills a box, less the room for its caption. Returns their regions."""
    decision = decision or c.leaf.picture
    caption = c.style(c.rng.choice([None, c.case.contrast]), c.rng.uniform(0.7, 0.95))
    room = c.size * c.rng.choice([1.5, 1.5, 2.6]) * (decision.caption and box.height > 8 * c.size)
    plate = box.trim(bottom=room).inset(0, c.clearance(box))
    if min(plate.width, plate.height) < _SMALLEST:
        return []
    plate = plate.fit(min(max(plate.width / plate.height, 1 / 3), 1.3 if decision.border == "oval" else 4))
    cut = engraving(c, c.lifted(plate), decision)
    if not (outlines := cut.outlines()):
        return []
    lines, _ = c.lines(c.say("caption"), caption, box.below(box.bottom - room + 0.4 * c.size), "centre", 1)
    return c.cut("picture", cut, outlines) + ([c.block("caption", lines)] if lines else [])


def place_pictures(c: Compositor, columns: Sequence[Box], count: int | None = None) -> list[Obstacle]:
    """The page's pictures in its columns: across one or several, or at one side with text beside."""
    rng, placed = c.rng, list[Obstacle]()
    count = c.leaf.pictures if count is None else count
    for _ in range(count):
        for attempt in range(_TRIES):
            first = rng.randrange(len(columns))
            span = Box.union(columns[first : first + rng.choice([1, 1, 2])])
            beside = c.leaf.picture.run_around and columns[first].width > 14 * c.size
            if beside:
                span = columns[first]
            width = span.width * (
                rng.uniform(0.3, 0.55) if beside else rng.choice([1, 1, rng.uniform(0.65, 1)])
            )
            tallest = span.height * min(0.62, len(columns) * 0.8 / count) * (1 - 0.06 * attempt)
            height = min(width * rng.uniform(0.55, 1.35), tallest)
            left = rng.choice([span.left, span.right - width]) if beside else span.centre[0] - width / 2
            top = rng.choice([span.top, *(rng.uniform(span.top, span.bottom - height) for _ in range(3))])
            box = Box.at(left, top, width, height)
            space = (box if beside else Box(span.left, top, span.right, box.bottom)).inset(0, -0.45 * c.size)
            space = space.inset(-0.5 * c.size * beside, 0)
            if not any(space.overlaps(other.box) for other in placed) and (blocks := picture(c, box)):
                inside = Box(
                    max(space.left, span.left), space.top, min(space.right, span.right), space.bottom
                )
                placed.append(Obstacle(inside, blocks))
                break
    return sorted(placed, key=lambda obstacle: obstacle.box.top)
