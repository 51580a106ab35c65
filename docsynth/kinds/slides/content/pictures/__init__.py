"""Pictures: photographs, made-up scenes and artwork. None holds lettering."""

from collections.abc import Sequence

from docsynth.colour import WHITE
from docsynth.geometry import Box, Point
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.drawing import Drawing
from docsynth.kinds.slides.content.parts import shadow
from docsynth.kinds.slides.content.pictures import artwork, scenes
from docsynth.kinds.slides.content.pictures.files import crop_to, draw_photo
from docsynth.kinds.space import proportioned
from docsynth.labels import IGNORE
from docsynth.layout.elements import Picture
from docsynth.layout.outlines import blob, ellipse, rounded

_SCENES = {
    "landscape": scenes.landscape,
    "portrait": scenes.portrait,
    "still-life": scenes.still_life,
    "micrograph": scenes.micrograph,
    "abstract": scenes.abstract,
}
_ARTWORK = {
    "clipart": artwork.clip_art,
    "object": artwork.lone_thing,
    "illustration": artwork.illustration,
    "montage": artwork.montage,
}
_NARROWEST = (0.5, 1)  # width over height
_WIDEST = (1.4, 2.8)  # width over height
_ANCHORS = (0.2, 0.5)
_CUTS = weighted({"square": 13, "rounded": 3, "oval": 1, "disc": 2, "blob": 1})
_MOUNTS = weighted({"none": 7, "shadow": 2, "mat": 1})
_MAT = 1.2
_EDGES = weighted({"straight": 6, "curved": 1, "slanting": 1, "torn": 1})
_EDGE_DEPTH = (0.1, 0.25)  # of the picture's width
_EDGE_STEPS = 40


def add_picture(c: Composer, box: Box, bleed: bool = False) -> float:
    """Puts a picture in a box. With `bleed` it covers all of it, as one that runs off the slide does."""
    users = bool(c.assets.pictures) and c.slide.figure.own
    kind = c.slide.figure.picture
    if kind in _ARTWORK and not (users or bleed):
        drawing = Drawing(c, box)
        _ARTWORK[kind](drawing, box)
        return drawing.finish("picture")
    if bleed:
        inner, clip = box, _inner_edge(c, box)
    else:
        box = proportioned(box, c.between(_NARROWEST), c.between(_WIDEST), c.pick(_ANCHORS))
        box, clip = _cut(c, box)
        inner = box if clip or users else _mounted(c, box)
    if users:
        file = c.photo(own=True)
        c.layout.ground.append(Picture(file, inner, crop_to(c, file, inner), clip=clip))
    else:
        draw_picture(c, inner, kind, clip)
    if not (bleed or clip) and c.chance(c.slide.figure.outlined):
        c.draw(box, stroke=c.pick([c.theme.text, c.theme.accent]), width=0.4)
    c.add("picture", [], box)
    if users:
        c.add(IGNORE, [], box)
    return box.bottom


def draw_picture(c: Composer, box: Box, kind: str = "", clip: Sequence[Point] = ()) -> None:
    """Fills a box with a scene of this kind, or else a photograph; with no kind, any. It makes no region."""
    kind = kind or c.pick([*_SCENES, *["photo"] * len(_SCENES)])
    if kind in _SCENES:
        c.layout.ground.append(Picture(scenes.scene(c, box, _SCENES[kind]), box, clip=clip))
    else:
        draw_photo(c, box, clip)


def _cut(c: Composer, box: Box) -> tuple[Box, list[Point]]:
    """The box of a picture, and the outline that it is cut to, if any."""
    cut = c.pick(_CUTS)
    if cut == "square":
        return box, []
    if cut == "rounded":
        return box, rounded(box, c.rng.uniform(1, 4))
    box = box.fit(1) if cut == "disc" else box
    return box, blob(box, c.rng, 0.12) if cut == "blob" else ellipse(box)


def _mounted(c: Composer, box: Box) -> Box:
    """Draws what a picture lies on, and returns the room that this leaves for it."""
    mount = c.pick(_MOUNTS)
    if mount != "none":
        shadow(c, box)
    if mount != "mat":
        return box
    c.draw(box, WHITE)
    return box.inset(min(_MAT, box.width / 10, box.height / 10))


def _inner_edge(c: Composer, box: Box) -> list[Point]:
    """The outline of a picture down one side of the slide, if its inner edge is not straight."""
    edge = c.pick(_EDGES)
    page = c.layout.box
    if edge == "straight" or box.height < page.height or box.width > page.width * 0.7:
        return []
    depth = c.between(_EDGE_DEPTH)
    downs = [step / _EDGE_STEPS for step in range(_EDGE_STEPS + 1)]
    if edge == "torn":
        bites = [c.rng.random() / 2 for _ in downs]
    else:
        bites = [(2 * down - 1) ** 2 if edge == "curved" else down for down in downs]
    outline = [*((depth * bite, down) for bite, down in zip(bites, downs, strict=True)), (1, 1), (1, 0)]
    on_right = box.centre[0] > page.centre[0]
    return [box.point(across if on_right else 1 - across, down) for across, down in outline]
