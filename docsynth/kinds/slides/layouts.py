"""How a slide's room is divided. Each layout gets the area that the theme left free."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from docsynth.colour import hsl
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.kinds.slides.content import FIGURES, fill
from docsynth.kinds.slides.content.lists import add_list
from docsynth.kinds.slides.content.paragraphs import add_callout
from docsynth.kinds.slides.content.pictures import add_picture
from docsynth.kinds.slides.decisions import Arrangement, Content, FontGroup
from docsynth.kinds.slides.furniture import structure_colour
from docsynth.kinds.slides.titles import add_subtitle, head_title, on_band, set_title
from docsynth.layout.elements import Shape
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import Align, extent

_GUTTER = 4.0
_BESIDE_A_PICTURE = ("title", "section", "content", "picture")
_TRIES = 40  # to find a free place for each scattered part


def _frame(c: Composer, free: Box) -> Box:
    """What is free, less the deck's margins."""
    margin = min(c.slide.theme.margin, free.width * 0.15)
    return free.trim(margin, 2 + margin * 0.35, margin, 3)


def _narrowed(c: Composer, box: Box) -> Composer:
    """Type shrinks in a narrow column, as presentation programs make it."""
    return c.sized(box.width / 15)


def bleed(c: Composer) -> tuple[Box, Box | None]:
    """The free part of the slide, and the side that a picture covers from edge to edge, if one does."""
    page, slide = c.layout.box, c.slide
    if not slide.figure.bleed or slide.layout not in _BESIDE_A_PICTURE or page.width < page.height:
        return page, None
    share = c.rng.uniform(0.42, 0.55) if slide.layout == "picture" else c.rng.uniform(0.22, 0.42)
    if c.chance(0.65):
        return page.part(0, 0, 1 - share, 1), page.part(1 - share, 0, 1, 1)
    return page.part(share, 0, 1, 1), page.part(0, 0, share, 1)


def _body(c: Composer, box: Box) -> None:
    bottom = c.settle(box, c.slide.body.anchor, lambda own: _placeholders(own, box))
    if c.slide.body.callout and box.bottom - bottom > 2 * c.size + 5:
        add_callout(c, box.below(max(bottom + 2, box.bottom - 24)))


def _placeholders(c: Composer, box: Box) -> float:
    slide = c.slide
    if not slide.paired:
        inset = box.width * c.rng.uniform(0, 0.1) if slide.content in FIGURES else 0
        return fill(_narrowed(c, box), slide.content, box.inset(inset, 0))
    if c.chance(0.5) and box.width > 90:
        first, second = box.columns([c.rng.uniform(0.9, 1.6), 1], _GUTTER)
        return max(
            fill(_narrowed(c, first), slide.content, first), fill(_narrowed(c, second), slide.second, second)
        )
    bottom = fill(c.sized(4.4), slide.content, box.part(0, 0, 1, c.rng.uniform(0.25, 0.5)))
    return fill(c.sized(4.4), slide.second, box.below(bottom + 3))


def _content(c: Composer, free: Box) -> None:
    _body(c, head_title(c, free, _frame(c, free)))


def _no_title(c: Composer, free: Box) -> None:
    _body(c, _frame(c, free).trim(top=c.rng.uniform(0, 12)))


def _two_columns(c: Composer, free: Box) -> None:
    boxes = head_title(c, free, _frame(c, free)).columns([c.rng.choice([1, 1, 0.75, 1.35]), 1], _GUTTER)
    contents = [c.slide.content, c.slide.second]
    for content, box in zip(contents[:: -1 if c.chance(0.25) else 1], boxes, strict=True):
        fill(_narrowed(c, min(boxes, key=lambda b: b.width)), content, box)


def _comparison(c: Composer, free: Box) -> None:
    area, rng = head_title(c, free, _frame(c, free)), c.rng
    boxes, look = area.columns(2, _GUTTER + 1), rng.choice(["plain", "rule", "bar", "divider"])
    c = _narrowed(c, boxes[0]).sized(4.4)
    align: Align = "centre" if c.chance(0.4) else "left"
    if look == "divider":
        c.line([area.point(0.5, 0), area.point(0.5, 0.95)], c.theme.muted)
    for box, accent in zip(boxes, c.theme.accents, strict=False):
        head = box.above(box.top + c.size * 2)
        own = c.on(accent) if look == "bar" else c
        if look == "bar":
            c.draw(head, accent)
        elif look == "rule":
            c.line(head.corners[2:], accent, 0.4)
        c.add(
            "heading",
            own.fit(
                c.say("term"), own.style(c.size * 1.1, bold=True), head.inset(1.5 * (look == "bar"), 0), align
            ),
        )
        fill(c, c.slide.content, box.below(head.bottom + 2))


def _cards(c: Composer, free: Box) -> None:
    area, rng, count = head_title(c, free, _frame(c, free)), c.rng, max(2, c.slide.parts)
    rows = (
        area.rows(2, 3)
        if count > 4 or (count == 4 and c.chance(0.4))
        else [area.part(0, 0, 1, rng.uniform(0.55, 1))]
    )
    cards = [card for row in rows for card in row.columns(-(-count // len(rows)), 3)]
    c = c.sized(min(cards[0].width / 11, cards[0].height / 7))
    look, radius, colourful = (
        rng.choice(["pale", "outline", "headed", "headed", "solid"]),
        rng.choice([0, 2]),
        c.chance(0.5),
    )
    icons, listed = (
        look != "headed" and len(rows) == 1 and c.chance(0.4),
        c.slide.content == "list" and c.chance(0.75),
    )
    for index, card in enumerate(cards):
        accent = c.theme.accents[index % len(c.theme.accents) * colourful]
        ground = {"solid": accent, "outline": c.theme.ground}.get(look) or c.theme.tint(accent, 0.15)
        c.draw(rounded(card, radius), ground, accent if look == "outline" else None, 0.35)
        inside = top = c.on(ground)
        if icons:
            c.icon(Box.centred(card.centre[0], card.top + 7, 9, 9), inside.theme.readable(accent))
        head = Box.at(card.left, card.top + 12 * icons, card.width, c.size * 2.8)
        if look == "headed":
            c.draw(rounded(head, radius), accent)
            top = c.on(accent)
        c.add("heading", top.fit(c.say("term"), top.style(c.size * 1.1, bold=True), head.inset(1.5, 0.3)))
        room, inside = card.below(head.bottom).inset(2, 1.5), inside.sized(c.size * 0.9)
        if listed:
            add_list(inside, room, rng.randint(2, 4))
        else:
            c.add(
                "paragraph",
                inside.wrap([(c.say("sentence"), inside.style())], room, "centre" if icons else "left").lines,
            )


def _side_title(c: Composer, free: Box) -> None:
    share, left = c.rng.uniform(0.28, 0.42), c.chance(0.8)
    first, second = free.columns([share, 1 - share] if left else [1 - share, share])
    side, main = (first, second) if left else (second, first)
    own, look = c, c.rng.choice(["panel", "panel", "rule", "plain"])
    if look == "panel":
        c.draw(side, panel := structure_colour(c))
        own = on_band(c, panel)
    elif look == "rule":
        c.line([first.point(1, 0.2), first.point(1, 0.8)], c.theme.accent, 0.3)
    align: Align = c.rng.choice(["left", "left", "centre", "right" if left else "left"])
    anchor = c.rng.choice([0, 0.47, 0.47, 0.47])
    c.add("title", set_title(own, side.inset(4.5, 12), align, 1, anchor).lines)
    box = main.inset(5, c.rng.uniform(6, 12) if anchor else 12)
    c.settle(box, anchor, lambda beside: fill(_narrowed(beside, box), c.slide.content, box))


def _picture(c: Composer, free: Box) -> None:
    """A picture with a title and a caption beside it or under it."""
    bled = free.width < 0.6 * c.layout.width
    if not bled and c.chance(0.5):
        area = _frame(c, free)
        bottom = add_picture(c, area.part(0.1, 0, 0.9, 0.7))
        box = area.below(bottom + 3)
        title = set_title(c, box.above(box.top + box.height * 0.55), "centre", 0.8)
        c.add("title", title.lines)
        c.add(
            "caption", c.fit(c.say("sentence"), c.style(c.size * 0.8), box.below(title.bottom + 1), anchor=0)
        )
        return
    picture, text = (None, free) if bled else free.columns(2)[:: c.rng.choice([1, -1])]
    text = text.inset(5, c.rng.uniform(7, 14))
    content: Content = "list" if c.slide.content == "list" and c.chance(0.6) else "paragraphs"

    def write(own: Composer) -> float:
        title = set_title(own, text.part(0, 0, 1, 0.45), "left", 0.9)
        own.add("title", title.lines)
        return fill(own.sized(text.width / 16), content, text.below(title.bottom + 4))

    c.settle(text, c.rng.choice([0, 0.45]), write)
    if picture:
        add_picture(c, picture.inset(4, 10))


def _opening(c: Composer, free: Box) -> None:
    """A title slide or a section header: large type in the middle, and little else."""
    section, decision, rng = c.slide.layout == "section", c.slide.title, c.rng
    area, own = _frame(c, free).inset(2, 0), c
    banded, fill_colour = decision.decor in ("band", "box"), structure_colour(c)
    if banded:
        own = on_band(c, fill_colour)
    middle = rng.uniform(0.45, 0.68) if section else rng.uniform(0.4, 0.56)
    title = set_title(own, area.part(0, 0.08, 1, middle), decision.align, rng.uniform(1.1, 1.6), 1)
    c.add("title", title.lines)
    y = title.bottom + rng.uniform(2, 5)
    if title.lines and banded:
        span = free if decision.decor == "band" else area.inset(-2.5, 0)
        band = Box(span.left, extent(title.lines).top - (y - title.bottom), span.right, y)
        c.layout.ground.append(Shape(rounded(band, 2 * (decision.decor == "box")), fill_colour))
    elif decision.decor != "none":
        c.line([(area.left, y), (area.right, y)], c.theme.accent, rng.uniform(0.2, 0.7))
    y += 3
    if not section or decision.subtitle or c.chance(0.4):
        y = add_subtitle(
            c, area.below(y), decision.align, min(c.size * 1.1, decision.size * 0.75)
        ) + rng.uniform(2, 9)
    details = rng.sample(["brand", "date", "footer", "url"], 0 if section else rng.randint(0, 3))
    for what in details:
        line = c.wrap([(c.prose.make(rng, what), c.style(c.size * 0.8))], area.below(y), decision.align)
        if line.complete:
            c.add("paragraph", line.lines)
            y = line.bottom + c.size * 0.3


def _scatter(c: Composer, free: Box) -> None:
    """The STSN paper's recipe: parts at random places that do not overlap, each in a type of its own."""
    rng, area, decision = c.rng, free.inset(2), c.slide
    width = area.width * rng.uniform(0.45, 1)
    top = area.top + area.height * rng.choice([rng.uniform(0, 0.12)] * 3 + [rng.uniform(0.25, 0.45)])
    box = Box.at(area.left + (area.width - width) * rng.random(), top, width, decision.title.size * 3 * LINE)
    title = set_title(_restyled(c), box, decision.title.align)
    c.add("title", title.lines)
    taken = [extent(title.lines)] if title.lines else []
    contents: list[Content] = ["list", "list", "paragraphs", "paragraphs", *[decision.second] * 2]
    placed = []
    for content in (decision.content, *rng.choices(contents, k=decision.parts)):
        for _ in range(_TRIES):
            width, height = area.width * rng.uniform(0.2, 0.7), area.height * rng.uniform(0.22, 0.55)
            box = Box.at(
                rng.uniform(area.left, area.right - width),
                rng.uniform(area.top, area.bottom - height),
                width,
                height,
            )
            if not any(box.inset(-2).overlaps(other) for other in taken):
                taken.append(box)
                placed.append((box, content))
                break
    for box, content in sorted(placed, key=lambda part: part[0].top):
        fill(_narrowed(_restyled(c), box.inset(-10)), content, box)


def _restyled(c: Composer) -> Composer:
    rng = c.rng
    family = rng.choice(
        [f for f in c.assets.fonts.text if f.group in (*get_args(FontGroup), "own")] or c.assets.fonts.text
    )
    colour = c.theme.readable(
        hsl(rng.uniform(0, 360), rng.random(), rng.triangular(0, 1, float(c.theme.dark)))
    )
    theme = replace(c.theme, body=family, title=family, text=colour)
    return replace(c, theme=theme, size=c.size * rng.uniform(0.7, 1.35), list_seed=rng.random())


LAYOUTS: dict[Arrangement, Callable[[Composer, Box], None]] = {
    "title": _opening,
    "section": _opening,
    "content": _content,
    "two-columns": _two_columns,
    "comparison": _comparison,
    "side-title": _side_title,
    "cards": _cards,
    "picture": _picture,
    "no-title": _no_title,
    "scatter": _scatter,
}
