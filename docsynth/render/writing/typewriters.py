"""How a typewriter strikes. Amounts are in x-heights."""

import numpy as np

from docsynth.geometry import Array
from docsynth.layout.elements import Typewriter
from docsynth.randomness import array_stream
from docsynth.render.writing.motion import Motion, mesh_rows, sloping
from docsynth.render.writing.ribbons import Ribbon

_TYPEBARS = 97


def typewriter_motion(ribbon: Ribbon, machine: Typewriter) -> Motion:
    """Gives each letter its own place and force. A bent or dirty typebar strikes alike every time."""
    glyph_of, strikes = _strikes(ribbon)
    ids = np.frombuffer(b"".join([run.shaped.glyphs for run in ribbon.glyphs.runs]), np.float32)[::3]
    typebars = array_stream("typebars", machine.seed).standard_normal((4, _TYPEBARS), np.float32).clip(-2, 2)
    bent_across, bent_down, weak, dirty = typebars[:, ids.astype(np.intp)[glyph_of] % _TYPEBARS]

    def chance(name: str) -> Array:
        return ribbon.drift(name, 0.5)[strikes]

    baseline = sloping(ribbon)
    stray = 0.075 * machine.misalignment * ribbon.x_height
    across = stray * (bent_across + 0.5 * chance("carriage"))
    down = baseline + stray * (bent_down + 0.5 * chance("platen"))
    boxes = ribbon.glyphs.line_boxes
    rows = mesh_rows(ribbon, boxes[:, 1].min() + down.min(), boxes[:, 3].max() + down.max())
    y = ((rows + 0.5) * ribbon.cell).astype(np.float32)[:, None] - down
    x = np.tile(np.maximum.accumulate(ribbon.columns - across), (len(rows), 1))

    touch = 0.75 * chance("touch") + 0.45 * weak + 0.4 * ribbon.drift("ribbon", 40)
    force = machine.unevenness * (touch + 0.5 * ribbon.wobble("cloth", 2.5, rows))
    clogging = machine.clogging * (1 + 0.6 * dirty)
    widths = ribbon.stroke + ribbon.x_height * (0.03 * force + 0.09 * clogging - 0.03)
    density = machine.density * np.clip(1 + 0.2 * (force - machine.unevenness), 0.3, 1)
    rounding = ribbon.x_height * (0.05 + 0.07 * machine.clogging)
    blur = 0.11 * machine.blur * ribbon.x_height
    sizes = np.ones_like(baseline)
    grain = 0.15 + 0.3 * machine.blur
    return Motion(rows, x, y, baseline, sizes, widths, density, rounding, blur, grain)


def _strikes(ribbon: Ribbon) -> tuple[Array, Array]:
    """The glyph that is nearest to each column, and the column at that glyph's middle."""
    boxes = ribbon.glyphs.glyph_boxes
    middles = (boxes[:, 0] + boxes[:, 2]) / 2
    order = middles.argsort()
    borders = (middles[order[1:]] + middles[order[:-1]]) / 2
    glyph_of = order[borders.searchsorted(ribbon.columns)]
    return glyph_of, (middles[glyph_of] / ribbon.cell).astype(np.intp)
