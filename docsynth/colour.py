"""Colours as RGB triples from 0 to 255."""

import colorsys

Colour = tuple[int, int, int]
BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
_LIGHT = 145  # the luma above which black reads better than white


def grey(level: float) -> Colour:
    return round(level), round(level), round(level)


def hsl(hue: float, saturation: float, lightness: float) -> Colour:
    """Hue is in degrees, the others from 0 to 1."""
    red, green, blue = colorsys.hls_to_rgb(hue / 360 % 1, lightness, saturation)
    return round(red * 255), round(green * 255), round(blue * 255)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """`a` moved this share of the way to `b`."""
    return (
        round(a[0] + (b[0] - a[0]) * share),
        round(a[1] + (b[1] - a[1]) * share),
        round(a[2] + (b[2] - a[2]) * share),
    )


def luma(colour: Colour) -> float:
    """Brightness as JPEG and greyscale conversion see it: what is left of contrast after either."""
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def with_luma(colour: Colour, target: float) -> Colour:
    """The same hue, lightened or darkened to this luma."""
    own, target = luma(colour), min(max(target, 0), 255)
    if abs(target - own) < 0.5:
        return colour
    return (
        mix(colour, WHITE, (target - own) / (255 - own)) if target > own else mix(BLACK, colour, target / own)
    )


def readable_on(ground: Colour) -> Colour:
    return BLACK if luma(ground) > _LIGHT else WHITE
