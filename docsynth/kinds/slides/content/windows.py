"""Screenshots of a program's window, with its small print, check boxes and buttons."""

from dataclasses import replace

from docsynth.colour import WHITE, grey, hsl, mix
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import SMALLEST, Composer
from docsynth.layout.elements import TextLine
from docsynth.layout.outlines import ellipse, rounded


def add_window(c: Composer, box: Box) -> float:
    rng = c.rng
    box = box.fit(min(max(box.width / box.height, 0.8), rng.uniform(1.3, 2)), down=0)
    ground, brand = rng.choice([WHITE, WHITE, grey(246), grey(36)]), hsl(rng.uniform(180, 280), 0.7, 0.4)
    c = c.on(ground).sized(rng.uniform(SMALLEST, 2.4))
    c = replace(c, theme=replace(c.theme, body=c.assets.fonts.pick(rng, "sans")))
    row, faint = c.size * 2.1, c.theme.tint(c.theme.text, 0.25)
    lines: list[TextLine] = []

    def write(own: Composer, what: str, room: Box, bold: bool = False) -> None:
        lines.extend(
            own.wrap([(own.say(what), own.style(bold=bold))], room.inset(1, 0), anchor=0.5).lines[:1]
        )

    bar, bar_colour = box.above(box.top + row), rng.choice([brand, grey(222), grey(50)])
    c.draw(box, ground, faint)
    c.draw(bar, bar_colour)
    for index in range(3):
        dot = Box.centred(bar.right - 2 - 2.2 * index, bar.centre[1], 1.2, 1.2)
        c.draw(ellipse(dot, 6), mix(bar_colour, c.theme.on(bar_colour).text, 0.6))
    write(c.on(bar_colour), "heading", bar.trim(right=8))
    main, count = box.below(bar.bottom + 1).trim(bottom=1), int((box.height - row - 2) / row)
    if box.width > 30 * c.size:
        side, main = main.columns([1, 3.2], 1)
        c.line(side.corners[1:3], faint)
        for entry in side.rows(count)[: rng.randint(3, 8)]:
            write(c, "word", entry)
    for entry in main.inset(1, 0).rows(count)[:12]:
        kind, (name, value) = (
            rng.choice(["field", "field", "row", "button", "bar", "none"]),
            entry.columns([2, 3]),
        )
        if kind == "field":
            write(c, "word", name)
            c.draw(value.inset(0, 0.35), stroke=faint)
            write(c, rng.choice(["term", "figure"]), value)
        elif kind == "row":
            write(c, "phrase", entry.trim(right=4), c.chance(0.2))
            c.draw(
                Box.centred(entry.right - 2, entry.centre[1], c.size * 0.8, c.size * 0.8),
                stroke=c.theme.muted,
            )
        elif kind == "button":
            c.draw(rounded(button := name.inset(0, 0.3).trim(right=name.width * 0.2), 0.6), brand)
            write(c.on(brand), "short", button)
        elif kind == "bar":
            c.draw(entry.part(0.02, 0.35, rng.uniform(0.3, 0.95), 0.65), c.theme.tint(brand, 0.4))
    c.add("screenshot", lines, box)
    return box.bottom
