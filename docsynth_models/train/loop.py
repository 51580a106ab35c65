"""The training loop: steps until the budget is spent, with a log and checkpoints on the way."""

import copy
import time
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from docsynth.errors import DocsynthError
from docsynth.geometry import Pixels
from docsynth_models.networks.devices import device_name, is_out_of_memory
from docsynth_models.notices import fall_back
from docsynth_models.train.data.shuffle_buffer import ShuffleBuffer
from docsynth_models.train.engine.cuda_graphs import WARM_UP
from docsynth_models.train.learner import Learner
from docsynth_models.train.output.checkpoint import STATE, save_checkpoint
from docsynth_models.train.output.log import Log
from docsynth_models.train.plan import TrainingPlan
from docsynth_models.train.settings import Settings
from docsynth_models.train.validation import Validation

_LOG_STEPS = 50
# Checkpoints come this often, unless they would then take more than this fraction of the time.
_CHECKPOINT_SECONDS = 60
_CHECKPOINT_FRACTION = 0.03
_BAR = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"


class _Interval:
    """The steps since the log's last entry."""

    def __init__(self, device: torch.device) -> None:
        self.loss = torch.zeros((), device=device)
        """Their sum, which stays on the device so that no step waits for it."""
        self.steps = 0
        self.timed_steps = 0
        self.seconds = 0.0


class TrainingLoop:
    """Runs a learner. Every process of the group has one, and only the main one has a `log`."""

    def __init__(
        self,
        settings: Settings,
        plan: TrainingPlan,
        learner: Learner,
        validation: Validation,
        log: Log | None,
        out: Path,
        seconds: float,
    ) -> None:
        self._settings = settings
        self._plan = plan
        self._learner = learner
        self._group = learner.group
        self._validation = validation
        self._log = log
        self._out = out
        self._seconds = seconds
        """The time that the run has had, in earlier sittings too."""
        self._set_up_until = learner.steps + WARM_UP + 1
        """Starting the workers and compiling last until this step, and are no part of the budget."""
        self._last_tick = time.monotonic()
        self._interval = _Interval(learner.group.device)
        self._scores: dict[str, float] = {}
        self._validates_on_cpu = False

    @property
    def progress(self) -> float:
        """The fraction of the budget that is spent."""
        return self._plan.budget.progress(self._learner.steps, self._seconds)

    def run(self, batches: ShuffleBuffer, check_every: float | None) -> None:
        """Trains until the budget is spent. The last checkpoint is left to the caller."""
        checkpoint_at = self._seconds + _checkpoint_gap(check_every, took=0)
        with tqdm(
            total=1, initial=self.progress, bar_format=_BAR, disable=None if self._log else True
        ) as bar:
            while self.progress < 1:
                rate = self._plan.recipe.rate_at(self._learner.steps, self.progress)
                self._step(batches, rate)
                bar.update(self.progress - bar.n)

                finished = self.progress >= 1
                checkpoint_due = self._seconds >= checkpoint_at and not finished
                if finished or checkpoint_due or self._learner.steps % _LOG_STEPS == 0:
                    loss = self._end_interval(rate, batches)
                    bar.set_postfix({"step": str(self._learner.steps), "loss": loss, **self._scores})
                if checkpoint_due:
                    took = self._group.on_main(self.checkpoint)
                    checkpoint_at = self._seconds + took + _checkpoint_gap(check_every, took)

    def checkpoint(self) -> float:
        """Validates, saves and draws, in the main process. Returns the seconds that it took."""
        assert self._log
        began = time.monotonic()
        learner = self._learner
        if self._validation.pages:
            self._scores, sheet = self._validate()
            self._log.add_validation(learner.steps, self._seconds, self._scores, sheet)
        record = self._record()
        if self._plan.tuned and self._scores and record["finished"]:
            record["comparison"] = self._validation.comparison(self._plan.tuned)
        config = self._plan.config.model_copy(update={"training": record})
        state = learner.state() | {"seconds": torch.tensor(self._seconds, dtype=torch.float64)}
        save_checkpoint(self._out, config, learner.model, state)
        self._log.draw()
        return time.monotonic() - began

    def _validate(self) -> tuple[dict[str, float], Pixels]:
        """Whole pages need more memory than crops, and the step's graphs keep theirs meanwhile."""
        if not self._validates_on_cpu:
            try:
                return self._validation.run(self._learner.model)
            except RuntimeError as error:
                if not is_out_of_memory(error):
                    raise
            fall_back("the GPU has too little memory for whole pages", "validating on the CPU")
            self._validates_on_cpu = True
        return self._validation.run(copy.deepcopy(self._learner.model).cpu())

    def _step(self, batches: ShuffleBuffer, rate: float) -> None:
        self._learner.step(next(batches), rate)
        self._interval.loss += self._learner.loss
        self._interval.steps += 1
        took = self._group.on_main(self._tick)  # by one clock, so that all processes stop together
        if self._learner.steps > self._set_up_until:
            self._seconds += took
            self._interval.seconds += took
            self._interval.timed_steps += 1

    def _tick(self) -> float:
        """The seconds since the last call."""
        before = self._last_tick
        self._last_tick = time.monotonic()
        return self._last_tick - before

    def _end_interval(self, rate: float, batches: ShuffleBuffer) -> float:
        """Checks and logs the steps since the last entry, and returns their mean loss."""
        interval = self._interval
        self._interval = _Interval(self._group.device)
        if not (interval.loss.isfinite() and self._learner.is_finite()):
            raise self._diverged()
        figures = {"loss": interval.loss.item() / interval.steps, "rate": rate}
        figures["showings"] = batches.crops_shown / batches.crops_loaded
        if interval.seconds:
            images = interval.timed_steps * self._plan.batch * self._group.world_size
            figures["images_per_second"] = images / interval.seconds
        if self._log:
            self._log.add(self._learner.steps, self._seconds, figures)
        return figures["loss"]

    def _diverged(self) -> DocsynthError:
        kept = f"; {self._out} keeps the last good checkpoint" if (self._out / STATE).exists() else ""
        return DocsynthError(f"the loss is not a number by step {self._learner.steps}{kept}; lower --rate")

    def _record(self) -> dict[str, Any]:
        """What model.json says of the training."""
        return {
            "settings": self._settings.model_dump(mode="json", exclude_defaults=True),
            "finished": self.progress >= 1,
            "steps": self._learner.steps,
            "total_steps": self._plan.earlier_steps + self._learner.steps,
            "batch": self._plan.batch * self._group.world_size,
            "seconds": round(self._seconds, 1),
            "device": device_name(self._group.device),
            "validation": self._scores,
        }


def _checkpoint_gap(check_every: float | None, took: float) -> float:
    """The seconds of training until the next checkpoint, given what the last one `took`."""
    if check_every is not None:
        return check_every
    return max(_CHECKPOINT_SECONDS, took / _CHECKPOINT_FRACTION)
