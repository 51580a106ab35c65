"""The named recipes, which fill in what a run's settings leave open, and the learning rate's schedule."""

from dataclasses import dataclass
from typing import Literal

from docsynth.masks import Scheme
from docsynth_models.config import PAPER_DECODING, Decoding

# The warm-up ends after this many steps, or this fraction of the budget if that comes first.
_WARM_UP_STEPS = 100
_WARM_UP_FRACTION = 0.05
_DECAY_FRACTION = 0.8  # the last part of the budget, over which the rate falls linearly to zero
# What suits a minute's run would make the weights wander in an hour's, so the rate also follows a power law.
_POWER_LAW_START = 1000  # steps
_POWER_LAW_EXPONENT = -0.3


@dataclass(frozen=True)
class TrainingRecipe:
    """How a network is trained."""

    network: str = "slim"
    loss: Literal["cross-entropy", "mse"] = "cross-entropy"
    optimiser: Literal["muon", "adam"] = "muon"
    rate: float = 2e-3
    """The peak learning rate."""
    decay: bool = True
    """Whether the rate warms up and then falls to zero at the end of the budget, or stays as it is."""
    average: bool = True
    """Whether the model is a running average of the weights, or the last ones."""
    vary: bool = True
    """Whether pages are scaled and stretched at random."""
    batch: int = 8
    cpu_batch: int = 2
    """A CPU is no faster on a large batch, so it takes more steps on small ones."""
    steps: int = 20_000
    decoding: Decoding = Decoding()  # noqa: RUF009, as it is frozen

    def network_for(self, scheme: Scheme) -> str:
        """The recipe's network. Slim has a variant for schemes with further layers of regions."""
        has_regions = len(scheme.layers) > 1 and scheme.has_lines_in_first_layer_only
        return "slim-layout" if self.network == "slim" and has_regions else self.network

    def rate_at(self, steps: int, progress: float) -> float:
        """The learning rate after so many steps, with the fraction `progress` of the budget spent."""
        if not self.decay:
            return self.rate
        warm_up = max((steps + 1) / _WARM_UP_STEPS, progress / _WARM_UP_FRACTION)
        linear_decay = (1 - progress) / _DECAY_FRACTION
        power_law: float = max(1, steps / _POWER_LAW_START) ** _POWER_LAW_EXPONENT
        return self.rate * power_law * min(1, warm_up, linear_decay)


RECIPES = {
    "default": TrainingRecipe(),
    "paper": TrainingRecipe(
        network="stsn",
        loss="mse",
        optimiser="adam",
        rate=1e-3,
        decay=False,
        average=False,
        vary=False,
        cpu_batch=8,
        steps=50_000,
        decoding=PAPER_DECODING,
    ),
    "historical-paper": TrainingRecipe(
        network="dhsegment",
        optimiser="adam",
        rate=5e-5,
        decay=False,
        average=False,
        cpu_batch=8,
        steps=50 * 1000 // 8,  # 50 epochs of 1,000 pages
    ),
}
