"""Newspapers: a masthead, columns of articles, and headlines that span several."""

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.display import display_line
from docsynth.kinds.historical.flow import Flow, divide, separate
from docsynth.kinds.historical.frames import frame
from docsynth.kinds.historical.genres.adverts import add_advert
from docsynth.kinds.historical.pictures import place_pictures
from docsynth.kinds.historical.prose import add_divider, add_heading, add_paragraph
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.layout.galley import Align

_RULE_WEIGHT = (0.1, 0.3)
_DOUBLE_RULE_CHANCE = 0.4
_TIER_RATIO = (1, 3)  # the upper one's height over the lower one's
_OLD_HEADLINE_CHANCE = 0.25  # before 1900
_HEADLINE_CHANCE = 0.65
_HEADLINE_SCALE = 1.3  # of a heading
_DECK_SIZE = 1.4  # the line under it, in sizes
_DEEPEST_HEADLINE = 0.25  # of the tier
_PARAGRAPHS = (1, 4)
_FIRST_DATELINE_CHANCE = 0.6
_LATER_DATELINE_CHANCE = 0.2
_DATELINE_TRACKING = 0.15

_MASTHEAD_DEPTH = 0.16  # of the page
_MASTHEAD_WIDTHS = (1, 4.2, 1)
_DATE_BAR_WIDTHS = (1, 2.5, 1)
_DATE_BAR: tuple[tuple[str, Align], ...] = (("issue", "left"), ("dateline", "centre"), ("year", "right"))
_EAR_WORDS = 22

# In sizes
_ROOM_FOR_A_MASTHEAD = 30
_ROOM_FOR_TIERS = 45
_ROOM_FOR_EARS = 45
_ROOM_FOR_A_PHRASE = 30
_TIER_GAP = 1.6
_MOTTO_SIZE = (1.2, 2)
_DATE_SIZE = (1.1, 1.5)
_EAR_SIZE = 0.8
_EAR_HEIGHT = 7


def set_newspaper(c: Compositor, area: Box) -> None:
    """Sets a masthead, if the page has one, and one or two tiers of articles."""
    decision = c.leaf.newspaper
    if c.leaf.masthead and area.height > _ROOM_FOR_A_MASTHEAD * c.size:
        bottom = _masthead(c, area.part(0, 0, 1, _MASTHEAD_DEPTH))
        area = _date_bar(c, area.below(bottom))
    pictures = c.leaf.pictures
    if area.height > _ROOM_FOR_TIERS * c.size and c.chance(decision.tiers):
        upper, area = area.rows([c.between(_TIER_RATIO), 1], _TIER_GAP * c.size)
        _tier(c, divide(c, upper), pictures, adverts=False)
        _rule(c, area, area.top - 0.9 * c.size)
        pictures = 0
    _tier(c, divide(c, area), pictures, adverts=c.chance(decision.adverts))


def _rule(c: Compositor, area: Box, y: float) -> None:
    c.rule_across(area, y, c.between(_RULE_WEIGHT), c.chance(_DOUBLE_RULE_CHANCE))


def _tier(c: Compositor, columns: list[Box], pictures: int, adverts: bool) -> None:
    """Columns side by side, in groups that each may share a headline. Adverts take the last."""
    headlined = c.chance(_HEADLINE_CHANCE if c.leaf.era == "1900" else _OLD_HEADLINE_CHANCE)
    cut = c.randint((1, len(columns))) if headlined else len(columns)
    groups = [group for group in (columns[:cut], columns[cut:]) if group]
    separate(c, [Box.union(group) for group in groups])
    for group in groups:
        if headlined and len(group) > 1:
            top = _headline(c, Box.union(group))
            group = [column.below(top) for column in group]
        is_widest = len(group) == max(map(len, groups))
        placed = place_pictures(c, group, pictures if is_widest else 0)
        pictures -= len(placed)
        separate(c, group, placed)
        flow = Flow(c, group, placed)
        while not flow.full:
            if adverts and flow.column.right == columns[-1].right and len(columns) > 1:
                add_advert(flow, False, 0.5 * c.size)
            else:
                _article(flow)
        flow.finish()


def _headline(c: Compositor, box: Box) -> float:
    y = box.top
    room = box.part(0, 0, 1, _DEEPEST_HEADLINE)
    what = "phrase" if box.width > _ROOM_FOR_A_PHRASE * c.size else "heading"
    scales = c.leaf.type.heading_size * _HEADLINE_SCALE, _DECK_SIZE
    for scale in scales[: c.rng.randint(1, 2)]:
        lines, bottom = display_line(c, c.capitalised_text(what), room.below(y), scale)
        c.add("heading", lines)
        y = bottom + 0.5 * c.size
    return y


def _article(flow: Flow) -> None:
    c = flow.c
    if c.chance(c.leaf.newspaper.headings):
        add_heading(flow, "heading")
    for index in range(c.randint(_PARAGRAPHS)):
        dateline = f"{c.capitalised_text('dateline')} "
        bold = c.chance(0.6)
        style = c.style(c.case.bold) if bold else c.style(tracking=_DATELINE_TRACKING)
        dated = c.chance(_LATER_DATELINE_CHANCE if index else _FIRST_DATELINE_CHANCE)
        add_paragraph(flow, lead=(dateline, style) if dated else None)
    if c.chance(0.5):
        add_divider(flow)


def _masthead(c: Compositor, box: Box) -> float:
    """The paper's name and motto, often between two ears. Returns their bottom."""
    ears = c.chance(c.leaf.newspaper.ears) and box.width > _ROOM_FOR_EARS * c.size
    first, middle, last = c.columns(box, _MASTHEAD_WIDTHS, c.size)
    room = middle if ears else box
    typeface_class = c.pick(["textura", "fraktur", "fraktur" if c.case.blackletter else "poster"])
    face = c.assets.fonts.pick(c.rng, typeface_class).regular
    scale = room.height * c.between((0.4, 0.7)) / c.size
    name, y = display_line(c, c.capitalised_text("masthead"), room, scale, face)
    under_name = room.below(y + 0.3 * c.size)
    motto, y = display_line(c, c.capitalised_text("phrase"), under_name, c.between(_MOTTO_SIZE))
    if ears:
        y = max(y, box.top + _EAR_HEIGHT * c.size)
        _ear(c, first.above(y))
    c.add("heading", name)
    c.add("heading", motto)
    if ears:
        _ear(c, last.above(y))
    return y


def _ear(c: Compositor, box: Box) -> None:
    """The notice beside a masthead."""
    if c.leaf.frame:
        box = frame(c, box, c.leaf.border).inset(0.4 * c.size)
    text = " ".join(c.words(_EAR_WORDS))
    style = c.style(scale=_EAR_SIZE)
    lines, _ = c.lines(text, style, box, "centre" if c.leaf.frame else "justify")
    c.add("paragraph", lines)


def _date_bar(c: Compositor, area: Box) -> Box:
    """A line between two rules. Returns what is left under it."""
    style = c.style(c.case.bold, c.between(_DATE_SIZE))
    rise, drop = rise_and_drop(style)
    baseline = area.top + 1.2 * c.size + rise
    for (what, align), cell in zip(_DATE_BAR, c.columns(area, _DATE_BAR_WIDTHS, c.size), strict=True):
        line = c.one_line(c.capitalised_text(what), style, cell.left, cell.right, baseline, c.aligned(align))
        c.add("running-title", line)
    _rule(c, area, area.top + 0.5 * c.size)
    bottom = baseline + drop + 0.5 * c.size
    _rule(c, area, bottom)
    return area.below(bottom + 0.5 + 0.5 * c.size)
