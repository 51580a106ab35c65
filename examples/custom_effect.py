"""An effect of your own: the streaks that dust on a sheet-fed scanner's glass draws down a page.

python examples/custom_effect.py OUT
"""

import sys
from dataclasses import dataclass

import numpy as np

import docsynth


@dataclass(frozen=True)
class Streaks(docsynth.Effect):
    stage = "capture"
    count: int
    strength: float

    def apply(self, canvas: docsynth.Canvas, rng: np.random.Generator) -> None:
        width = max(1, round(canvas.unit))
        for x in (rng.random(self.count) * canvas.width).astype(int):
            streak = canvas.pixels[:, x : x + width]
            streak[:] = streak * (1 - self.strength)


# In a profile: [effects.streaks], with use = "custom_effect.py:Streaks" and the same keys.
STREAKS = {"use": Streaks, "chance": 0.8, "count": [1, 6], "strength": [0.15, 0.4]}

if __name__ == "__main__":
    slides = docsynth.Generator("slides", settings={"effects": {"streaks": STREAKS}})
    docsynth.generate(slides, sys.argv[1], 8)
