"""What happens to a page between its layout and its image file. One module holds one effect."""

from docsynth.effects.base import Effect
from docsynth.effects.blur import Blur
from docsynth.effects.jpeg import Jpeg
from docsynth.effects.noise import Noise
from docsynth.effects.rescale import Rescale
from docsynth.effects.skew import Skew

EFFECTS: dict[str, type[Effect]] = {
    "skew": Skew,
    "blur": Blur,
    "rescale": Rescale,
    "noise": Noise,
    "jpeg": Jpeg,
}
"""By their names in a profile. Within a stage, they apply in this order."""
