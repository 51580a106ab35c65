"""Colours as RGB triples from 0 to 255."""

import colorsys

Colour = tuple[int, int, int]
BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
_LIGHT = 145  # the luma above which black reads better than white


def grey(level: float) -> Colour:
    return round(level), round(level), round(level)


def hsl(hue: float, saturation: float, lightness: float) -> Colour:
    """The colour of this hue, in degrees, and this saturation and lightness, from 0 to 1."""
    red, green, blue = colorsys.hls_to_rgb(hue / 360 % 1, lightness, saturation)
    return round(red * 255), round(green * 255), round(blue * 255)


def mix(a: Colour, b: Colour, fraction: float) -> Colour:
    """`a` moved this fraction of the way to `b`."""
    return (
        round(a[0] + (b[0] - a[0]) * fraction),
        round(a[1] + (b[1] - a[1]) * fraction),
        round(a[2] + (b[2] - a[2]) * fraction),
    )


def luma(colour: Colour) -> float:
    """Brightness as JPEG and greyscale conversion see it: what is left of contrast after either."""
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def with_luma(colour: Colour, target: float) -> Colour:
    """The same hue, lightened or darkened to this luma."""
    current = luma(colour)
    target = min(max(target, 0), 255)
    if abs(target - current) < 0.5:
        return colour
    return (
        mix(colour, WHITE, (target - current) / (255 - current))
        if target > current
        else mix(BLACK, colour, target / current)
    )


def readable_on(ground: Colour) -> Colour:
    """Black or white, whichever reads better on this colour."""
    return BLACK if luma(ground) > _LIGHT else WHITE
