"""What every slide of a deck repeats: footers, slide numbers, logos and Beamer's navigation bars.

Each takes the area that is free and returns what it leaves free.
"""

from docsynth.colour import BLACK, WHITE, Colour, luma, mix, with_luma
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.layout.elements import Style
from docsynth.layout.outlines import diamond, ellipse, rounded, star
from docsynth.layout.typesetting import Align

_STANDS_OUT = 35  # the least difference in luma between a band and the slide


def structure_colour(c: Composer) -> Colour:
    """The deep shade of the accent that bands are filled with."""
    shade, ground = min(luma(c.theme.accent), 105), luma(c.theme.ground)
    return with_luma(c.theme.accent, shade if abs(shade - ground) > _STANDS_OUT else ground - _STANDS_OUT)


def _number(c: Composer) -> str:
    number = c.rng.randint(1, c.rng.choice([9, 30, 120]))
    total = number + c.rng.randint(0, 40)
    return c.rng.choice([f"{number}"] * 6 + [f"{number} / {total}", f"{number}/{total}"])


def footer(c: Composer, free: Box) -> Box:
    decision, logo = c.slide.footer, c.slide.theme.logo
    entries: list[str] = [
        c.say("date") * decision.date,
        c.say("footer") * decision.text,
        _number(c) * decision.number,
    ]
    logo_below = logo and c.chance(0.6)
    left_free = free
    if logo and not logo_below:
        size = c.rng.uniform(7, 12)
        _logo(c, Box.at(free.right - size - 2.5, free.top + 2.5, size, size), "right")
        left_free = free.trim(right=size + 4)
    if not (any(entries) or logo_below):
        return left_free
    height = c.rng.uniform(6, 9) if logo_below else decision.size * LINE + 2.4
    strip = free.below(free.bottom - height - c.rng.uniform(0, 2)).above(free.bottom)
    inner = strip.inset(c.rng.uniform(2, max(2, c.slide.theme.margin)), 0).above(strip.top + height)
    if not logo_below and c.chance(0.2):
        c.draw(strip, band := c.rng.choice([structure_colour(c), c.theme.tint(c.theme.text, 0.1)]))
        c, inner = c.on(band), Box(inner.left, strip.top, inner.right, strip.bottom)
    elif c.chance(0.2):
        c.line([(inner.left, strip.top), (inner.right, strip.top)], c.theme.tint(c.theme.accent, 0.7))
    slots: list[tuple[Box, Align]] = list(
        zip(inner.columns([3, 7, 2], 2), ("left", "centre", "right"), strict=True)
    )
    if logo_below:
        _logo(c, slots[0][0].inset(0, 0.8), "left")
        entries[0] = ""
    elif not decision.date and c.chance(0.5):
        slots[1] = (Box.union([slots[0][0], slots[1][0]]), "left")
    style = Style(
        c.theme.body.regular, decision.size, c.rng.choice([c.theme.muted, c.theme.muted, c.theme.text])
    )
    for label, text, (box, align) in zip(("footer", "footer", "slide-number"), entries, slots, strict=True):
        c.add(label, c.fit(text, style, box, align) if text else [])
    return left_free.above(strip.top)


def _logo(c: Composer, box: Box, side: Align) -> None:
    mark, colour = box.fit(1, 0 if side == "left" else 1), c.theme.readable(c.rng.choice(c.theme.accents))
    if c.chance(0.6):
        c.draw(c.rng.choice([ellipse(mark), rounded(mark, 1), diamond(mark), star(mark, 3, 1)]), colour)
        c.icon(mark.inset(mark.width * 0.27), c.theme.on(colour).text, "")
    else:
        c.icon(mark, colour, "")
    name = box.trim(left=mark.width + 0.8)
    style = Style(c.theme.title.bold, box.height * c.rng.uniform(0.35, 0.6), colour)
    lines = c.fit(c.say("brand"), style, name, "left") if name.width > 8 and c.chance(0.7) else []
    c.add("logo", lines, mark)


def beamer_bars(c: Composer, free: Box) -> Box:
    deep = structure_colour(c)
    shades = [mix(deep, BLACK, 0.55), mix(deep, BLACK, 0.25), deep]
    if c.chance(0.3):
        shades = [deep, c.theme.tint(c.theme.text, 0.08), c.theme.tint(c.theme.text, 0.16)]
    style = Style(c.theme.body.regular, max(c.slide.footer.size, 2), WHITE)
    bar = style.size * LINE + 1
    heading = c.rng.choices(["none", "split", "sections", "sidebar"], [10, 4, 4, 1])[0]
    if heading == "split":
        for box, shade, align in zip(
            free.above(free.top + bar * 1.2).columns(2), shades[::2], ("right", "left"), strict=True
        ):
            _bar(c, box, shade, c.say("heading"), style, align, "header")  # type: ignore[arg-type]
        free = free.trim(top=bar * 1.2)
    elif heading == "sections":
        c.draw(free.above(free.top + bar + 2.4), shades[0])
        for box in free.above(free.top + bar).columns(c.rng.randint(3, 5)):
            _bar(c, box, shades[0], c.say("term"), style, "left", "header")
            for dot in range(c.rng.randint(2, 7)):
                c.draw(
                    ellipse(Box.at(box.left + 1.6 + 1.7 * dot, box.bottom + 0.2, 1.1, 1.1), 6),
                    stroke=mix(shades[0], WHITE, 0.6),
                )
        free = free.trim(top=bar + 2.4)
    elif heading == "sidebar":
        side = Box.at(free.left, free.top, 17, free.height)
        c.draw(side, deep)
        for row in range(c.rng.randint(3, 7)):
            _bar(
                c,
                Box.at(side.left, side.top + 18 + 7 * row, side.width, 6),
                deep,
                c.say("term"),
                style,
                "left",
                "header",
            )
        return free.trim(left=side.width)
    if not c.slide.footer.text:
        return footer(c, free)
    strip = free.below(free.bottom - bar)
    texts = [c.say("brand"), c.say("heading"), c.say("date"), _number(c)]
    boxes = strip.columns([3, 3, 2, 1]) if c.slide.footer.number else strip.columns(2)
    for box, shade, text, label in zip(
        boxes, [*shades, shades[2]], texts, ["footer"] * 3 + ["slide-number"], strict=False
    ):
        _bar(c, box, shade, text, style, "centre", label)
    if c.chance(0.5):  # the navigation symbols
        for index in range(12):
            mark = Box.at(free.right - 34 + 2.7 * index, strip.top - 2.2, 1.1, 1.1)
            outline = mark.corners if index % 3 == 1 else diamond(mark)[index % 3 // 2 :][:3]
            c.draw(outline, stroke=c.theme.tint(deep, 0.3))
    return free.above(strip.top - 2)


def _bar(c: Composer, box: Box, fill: Colour, text: str, style: Style, align: Align, label: str) -> None:
    c.draw(box, fill)
    c.add(
        label, c.fit(text, Style(style.face, style.size, c.theme.on(fill).text), box.inset(1.5, 0.2), align)
    )
