"""Newspapers: a masthead, columns of articles, and headlines that span several."""

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.display import display_line
from docsynth.kinds.historical.flow import Flow, divide, separate
from docsynth.kinds.historical.frames import frame
from docsynth.kinds.historical.genres.adverts import add_advert
from docsynth.kinds.historical.genres.book import add_divider, add_heading, add_paragraph
from docsynth.kinds.historical.pictures import place_pictures
from docsynth.kinds.historical.typecase import reach
from docsynth.layout.typesetting import Align

_DATE_BAR: tuple[tuple[str, Align], ...] = (("issue", "left"), ("dateline", "centre"), ("year", "right"))


def set_newspaper(c: Compositor, area: Box) -> None:
    rng = c.rng
    if c.leaf.masthead and area.height > 30 * c.size:
        area = _masthead(c, area)
    tiers = [area]
    if area.height > 45 * c.size and c.chance(0.35):  # a second story, or the feuilleton, under a rule
        tiers = area.rows([rng.uniform(1, 3), 1], 1.6 * c.size)
    for index, tier in enumerate(tiers):
        if index:
            y = tier.top - 0.9 * c.size
            c.rule((area.left, y), (area.right, y), rng.uniform(0.1, 0.3), c.chance(0.4))
        _tier(c, divide(c, tier), c.leaf.pictures * (not index), adverts=tier is tiers[-1] and c.chance(0.3))


def _tier(c: Compositor, columns: list[Box], pictures: int, adverts: bool) -> None:
    """Columns side by side, in groups that each may share a headline."""
    headlined = c.chance(0.65 if c.leaf.era >= "1900" else 0.25)
    cut = c.rng.randint(1, len(columns)) if headlined else len(columns)
    groups = [group for group in (columns[:cut], columns[cut:]) if group]
    separate(c, [Box.union(group) for group in groups])
    for group in groups:
        if headlined and len(group) > 1:
            top = _headline(c, Box.union(group))
            group = [column.below(top) for column in group]
        placed = place_pictures(c, group, pictures * (len(group) == max(map(len, groups))))
        pictures -= len(placed)
        separate(c, group, placed)
        flow = Flow(c, group, placed)
        while not flow.full:
            if adverts and flow.column.right == columns[-1].right and len(columns) > 1:
                add_advert(flow, False)
            else:
                _article(flow)
        flow.finish()


def _headline(c: Compositor, box: Box) -> float:
    y, room = box.top, box.part(0, 0, 1, 0.25)
    for scale in (c.leaf.type.heading_size * 1.3, 1.4)[: c.rng.randint(1, 2)]:
        lines, bottom = display_line(
            c, c.say("phrase" if box.width > 30 * c.size else "heading"), room.below(y), scale
        )
        c.add("heading", lines)
        y = bottom + 0.5 * c.size
    return y


def _article(flow: Flow) -> None:
    c = flow.c
    if c.chance(0.55):
        add_heading(flow, "heading")
    for index in range(c.rng.randint(1, 4)):
        lead = f"{c.say('dateline')} ", c.style(c.case.bold) if c.chance(0.6) else c.style(tracking=0.15)
        add_paragraph(flow, lead=lead if c.chance(0.2 if index else 0.6) else None)
    if c.chance(0.5):
        add_divider(flow)


def _masthead(c: Compositor, area: Box) -> Box:
    rng, ears = c.rng, c.chance(0.5) and area.width > 45 * c.size
    left, middle, right = area.part(0, 0, 1, 0.16).columns([1, 4.2, 1], c.size)
    room = middle if ears else area.part(0, 0, 1, 0.16)
    face = c.assets.fonts.pick(
        rng, rng.choice(["textura", "fraktur", "fraktur" if c.case.blackletter else "poster"])
    ).regular
    name, y = display_line(c, c.say("masthead"), room, room.height * rng.uniform(0.4, 0.7) / c.size, face)
    motto, y = display_line(c, c.say("phrase"), room.below(y + 0.3 * c.size), rng.uniform(1.2, 2))
    y = max(y, area.top + 7 * c.size * ears)
    if ears:
        _ear(c, left.above(y))
    c.add("heading", name)
    c.add("heading", motto)
    if ears:
        _ear(c, right.above(y))
    style = c.style(c.case.bold, rng.uniform(1.1, 1.5))
    rise, drop = (part * style.size for part in reach(style.face))
    rules = [y + 0.5 * c.size, y + 1.7 * c.size + rise + drop]
    for (what, align), cell in zip(_DATE_BAR, area.columns([1, 2.5, 1], c.size), strict=True):
        c.add(
            "running-title",
            c.line(c.say(what), style, cell.left, cell.right, rules[0] + 0.7 * c.size + rise, align),
        )
    for y in rules:
        c.rule((area.left, y), (area.right, y), rng.uniform(0.1, 0.3), c.chance(0.4))
    return area.below(rules[-1] + 0.5 + 0.5 * c.size)


def _ear(c: Compositor, box: Box) -> None:
    """The notice beside a masthead."""
    if c.leaf.frame:
        box = frame(c, box, c.leaf.border).inset(0.4 * c.size)
    text = " ".join(c.prose.words(c.rng, 22))
    c.add("paragraph", c.lines(text, c.style(scale=0.8), box, "centre" if c.leaf.frame else "justify")[0])
