"""The strip that a digitiser adds under the image, with a credit line that has no label."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.colour import grey
from docsynth.geometry import Box
from docsynth.layout.elements import Style
from docsynth.render.canvas import Canvas
from docsynth.render.lettering import choices, inscribe
from docsynth.render.paint import blend, flood
from docsynth.render.stages import Effect

_OPENINGS = ("Source:", "Digitised by", "©", "Bereitgestellt von", "Image courtesy of", "Provenance :")
_OWNERS = (
    "City Archives",
    "Staatsarchiv",
    "Archives départementales",
    "University Library",
    "Biblioteca civica",
)
_ENDINGS = ("/ Manuscripts, MS {}", "- public domain", "| no. {}", "Cod. {}", "example.org/scans?page={}", "")


@dataclass(frozen=True)
class Credit(Effect):
    height: Annotated[float, Field(ge=8, le=100)]

    @property
    def margins(self) -> Box:
        return Box(0, 0, 0, self.height)

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        choose = choices(rng)
        top = max(canvas.height - self.height * canvas.unit, canvas.labelled.bottom + 1)
        [ground] = choose.choices([255, 195, 25], [6, 2, 2])
        strip = flood(canvas.window(Box(0, top, *canvas.size)), grey(ground))
        if not strip.size:  # a warp has brought the text down to the edge
            return
        ending = choose.choice(_ENDINGS).format(choose.randint(10, 9999))
        text = f"{choose.choice(_OPENINGS)} {choose.choice(_OWNERS)} {ending}"
        style = Style(canvas.assets.fonts.pick(choose, choose.choice(("office", "sans"))).regular, 1)
        lettering = np.zeros(strip.shape[:2], np.uint8)
        start = choose.uniform(0, 0.4)
        place = Box(0, 0, canvas.width, len(strip)).part(start, 0.2, choose.uniform(start + 0.5, 1), 0.85)
        inscribe(
            lettering,
            text,
            style,
            place.inset(0, max(0, place.height / 2 - choose.uniform(7, 16) * canvas.unit)),
        )
        blend(strip, grey(abs(ground - choose.uniform(105, 230))), lettering)
