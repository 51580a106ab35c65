"""People, drawn in flat colours."""

from docsynth.colour import BLACK, WHITE, Colour, hsl, mix
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.outlines import arc, ellipse, rounded, within

_SKINS = ((250, 220, 195), (235, 190, 155), (205, 150, 110), (150, 100, 70), (100, 65, 45))
_HAIRS = ((25, 20, 20), (70, 45, 30), (130, 85, 45), (215, 180, 110), (185, 185, 185))
_LONG_HAIR_CHANCE = 0.45
_GLASSES_CHANCE = 0.3


def draw_bust(c: Composer, room: Box) -> None:
    """A head and shoulders, standing on the foot of a box."""
    box = room.fit(0.9, down=1)
    skin = c.pick(_SKINS)
    hair = c.pick(_HAIRS)
    head = box.part(0.29, 0.08, 0.71, 0.58)
    if c.chance(_LONG_HAIR_CHANCE):
        c.draw(rounded(box.part(0.22, 0.04, 0.78, c.rng.uniform(0.55, 0.8)), box.width / 4), hair)
    c.draw(arc(box.part(0, 0.64, 1, 1.36), 0.5, 1), _cloth(c))
    c.draw(within(box, (0.36, 0.66), (0.64, 0.66), (0.5, 0.95)), c.pick([WHITE, skin, _cloth(c)]))
    c.draw(rounded(box.part(0.41, 0.5, 0.59, 0.73), box.width / 12), mix(skin, BLACK, 0.18))
    c.draw(ellipse(head, 2), skin)
    c.draw([*arc(head.inset(-box.width / 40), 0.48, 1.02), head.point(c.jitter(0.5, 0.35), 0.18)], hair)
    apart = [(0.0, 0.0), (head.width * 0.4, 0.0)]
    c.repeat(ellipse(head.part(0.23, 0.47, 0.37, 0.53), 6), apart, mix(hair, BLACK, 0.6))
    if c.chance(_GLASSES_CHANCE):
        c.repeat(ellipse(head.part(0.13, 0.4, 0.47, 0.6), 4), apart, None, BLACK, box.width / 90)
    c.draw(arc(head.part(0.33, 0.68, 0.67, 0.84), 0, 0.5), c.pick([WHITE, mix(skin, (150, 40, 40), 0.6)]))


def draw_person(c: Composer, room: Box) -> None:
    """A whole figure, standing on the foot of a box."""
    box = room.fit(0.42, down=1)
    skin = c.pick(_SKINS)
    shirt = _cloth(c)
    trousers = mix(_cloth(c), BLACK, 0.5)
    for side in (-1, 1):
        foot = 0.5 + side * c.rng.uniform(0.12, 0.35)
        c.draw(
            within(
                box, (0.5, 0.48), (0.5 + side * 0.2, 0.48), (foot + side * 0.07, 1), (foot - side * 0.05, 1)
            ),
            trousers,
        )
        hand = (0.5 + side * 0.45, c.rng.uniform(0.1, 0.5))
        c.line(within(box, (0.5 + side * 0.16, 0.21), (0.5 + side * 0.33, 0.33), hand), shirt, box.width / 10)
    c.draw(rounded(box.part(0.29, 0.16, 0.71, 0.52), box.width / 8), shirt)
    c.draw(ellipse(box.part(0.34, 0, 0.66, 0.12), 3), c.pick(_HAIRS))
    c.draw(ellipse(box.part(0.37, 0.035, 0.64, 0.16), 3), skin)


def _cloth(c: Composer) -> Colour:
    return hsl(c.pick([215, c.rng.uniform(0, 360)]), c.rng.uniform(0.1, 0.7), c.rng.uniform(0.15, 0.7))
