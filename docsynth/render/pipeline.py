"""From a Layout to an image and its Page, through the stages of effects."""

from collections.abc import Mapping
from dataclasses import dataclass

from docsynth.assets import Assets
from docsynth.geometry import Pixels
from docsynth.layout.elements import Layout
from docsynth.memory import keep_freed_pages
from docsynth.page import Page
from docsynth.render.annotation import annotate
from docsynth.render.fitting import Size, aspect_with_margins, fit, place_text
from docsynth.render.placement import Placement
from docsynth.render.scan import scan
from docsynth.render.scene import Filmed, film, plan_shots
from docsynth.render.sheet import blank_sheet, print_sheet
from docsynth.render.stages import Effect, Stages
from docsynth.render.turning import quarter_turns, turn_page, turn_pixels, upright
from docsynth.render.unreadable import clear_unreadable

_SMEAR = 0.5  # pixels by which resampling widens ink


@dataclass(frozen=True, slots=True)
class Rendered:
    pixels: Pixels
    page: Page
    ink: Pixels | None
    """1 where there is ink, if it was asked for."""
    idle: set[str]
    """The effects that left the page alone."""


def render(
    layout: Layout,
    size: Size,
    effects: Mapping[str, Effect],
    assets: Assets,
    key: tuple[object, ...] = (),
    ink_mask: bool = False,
    later_blur: float = 0.0,
) -> Rendered:
    """Paints a layout and labels it.

    `key` names the page, so that each effect has its own random stream. `later_blur` is what encoding the
    image will do to it, as in `Effect.blur_deviation`.
    """
    keep_freed_pages()
    stages = Stages(effects, key)
    turns = quarter_turns(effects.values())
    shots, size = plan_shots(stages, upright(size, turns), aspect_with_margins(layout, effects.values()))
    image_size, scale, sheet = fit(layout, size, effects.values())
    layout, glyphs = place_text(layout, scale, sheet)
    spread = sum(effect.spread for effect in effects.values()) * max(sheet.width, sheet.height) / 1000

    canvas = blank_sheet(layout, glyphs, scale, sheet, spread, stages, assets)
    canvas, warp, ink = scan(print_sheet(canvas, glyphs, stages, ink_mask), image_size, sheet, stages)

    if warp:
        placement = Placement(*image_size, sheet[:2], warp, spread + _SMEAR, warp.bends, warp.zoom)
    else:
        placement = Placement(*image_size, sheet[:2], spread=spread)
    page = annotate(canvas.layout, glyphs, scale, placement)
    canvas, page, placement, ink = film(shots, Filmed(canvas, page, placement, ink))

    canvas.regions = page.regions
    stages.run("capture", canvas)
    stages.run("file", canvas)
    clear_unreadable(canvas, effects.values(), later_blur, placement)
    ink = None if ink is None else turn_pixels(ink >> 7, turns)
    return Rendered(turn_pixels(canvas.pixels, turns), turn_page(page, turns), ink, stages.idle)
