"""A training run, from its settings to its model."""

import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from docsynth.errors import DocsynthError
from docsynth.files import write_whole
from docsynth.io.encoding import encode_png
from docsynth.memory import keep_freed_memory
from docsynth_models.config import GRAPH, ModelConfig
from docsynth_models.networks import find_device, read_predictor
from docsynth_models.networks.export import disagreement
from docsynth_models.train import folder
from docsynth_models.train.crops import rescaled
from docsynth_models.train.cuda_graphs import WARM_UP
from docsynth_models.train.curves import VALIDATION
from docsynth_models.train.distributed import ProcessGroup, joined
from docsynth_models.train.learner import Learner
from docsynth_models.train.loader import Batches, ShuffleBuffer
from docsynth_models.train.log import Log
from docsynth_models.train.machine import sharing_cores, should_compile
from docsynth_models.train.plan import Plan, make_plan
from docsynth_models.train.settings import Machine, Settings
from docsynth_models.train.validation import Validation

PREDICTIONS = "predictions.png"
_LOG_STEPS = 50
_CHECK_SECONDS, _CHECK_SHARE = 60, 0.03
"""Checkpoints come this often, unless they would then take more than this share of the time."""
_ONNX_TOLERANCE = 0.05


def train(settings: Settings, out: Path, machine: Machine | None = None) -> ModelConfig | None:
    """Train into a folder, or resume the run that it holds. Under torchrun only the leader gets a result."""
    machine = machine or Machine()
    with joined(find_device(machine.device)) as team, ExitStack() as stack:
        workers = stack.enter_context(sharing_cores(machine, team.device))
        keep_freed_memory()
        so_far = team.by_leader(lambda: folder.scheme_so_far(out))
        plan = make_plan(settings, team.device, so_far)
        validation = Validation(plan.validation if team.leads else [], plan.config, machine.validation_pages)
        state = team.by_leader(lambda: folder.claim(out, settings))
        steps, seconds = (int(state["steps"]), float(state["seconds"])) if state else (0, 0.0)
        if state and (done := team.by_leader(lambda: folder.finished(out))):
            return done if team.leads else None
        if so_far and so_far.layers != plan.config.scheme.layers:
            raise DocsynthError(f"the pages' classes have changed since {out} began; choose another --out")
        compiled = should_compile(machine, plan, team.device, steps, seconds)
        learner = Learner(plan.network, plan.recipe, team, machine.fast, compiled)
        if state:
            learner.restore(state)
        run = _Run(settings, plan, learner, validation, out, seconds)
        if team.leads:
            stack.callback(run.open_log().close)
        if plan.progress(steps, seconds) < 1:
            key = settings.seed, plan.earlier_steps + steps  # a run that goes on meets new pages
            batches = Batches(plan.shares, plan.config.scheme, plan.batch, key, team.rank, team.size)
            with closing(ShuffleBuffer(batches, team.device, workers)) as feed:
                run.spend_budget(feed, team, machine.check_every)
        return run.finish() if team.leads else None


class _Run:
    def __init__(
        self,
        settings: Settings,
        plan: Plan,
        learner: Learner,
        validation: Validation,
        out: Path,
        seconds: float,
    ) -> None:
        self.settings, self.plan, self.learner = settings, plan, learner
        self.validation, self.out, self.seconds = validation, out, seconds
        self.scores: dict[str, float] = {}

    def open_log(self) -> Log:
        self.log = Log(self.out, self.learner.steps)
        return self.log

    def spend_budget(self, feed: ShuffleBuffer, team: ProcessGroup, check_every: float | None) -> None:
        plan, learner = self.plan, self.learner
        started, warm = time.monotonic() - self.seconds, learner.steps + WARM_UP + 1
        due = self.seconds + (_CHECK_SECONDS if check_every is None else check_every)
        total, logged, timed = torch.zeros_like(learner.loss), learner.steps, (learner.steps, self.seconds)
        shape = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
        progress = plan.progress(learner.steps, self.seconds)
        with tqdm(total=1, initial=progress, bar_format=shape, disable=None if team.leads else True) as bar:
            while progress < 1:
                rate = plan.rate(learner.steps, progress)
                learner.step(next(feed), rate)
                total += learner.loss
                if learner.steps <= warm:  # starting the workers and compiling are no part of the budget
                    started, timed = time.monotonic() - self.seconds, (learner.steps, self.seconds)
                self.seconds = team.by_leader(lambda: time.monotonic() - started)  # noqa: B023
                progress = plan.progress(learner.steps, self.seconds)
                bar.update(progress - bar.n)
                if learner.steps % _LOG_STEPS and self.seconds < due and progress < 1:
                    continue
                self._stop_unless_finite(total)
                figures = {"loss": total.item() / (learner.steps - logged), "rate": rate}
                steps, seconds = learner.steps - timed[0], self.seconds - timed[1]
                if steps and seconds:
                    figures["images_per_second"] = steps * plan.batch * team.size / seconds
                total.zero_()
                logged, timed = learner.steps, (learner.steps, self.seconds)
                if team.leads:
                    self.log.add(learner.steps, self.seconds, figures)
                    bar.set_postfix({"step": str(learner.steps), "loss": figures["loss"], **self.scores})
                if self.seconds >= due and progress < 1:
                    took = team.by_leader(self._checkpoint)
                    wait = max(_CHECK_SECONDS, took / _CHECK_SHARE) if check_every is None else check_every
                    due = self.seconds + took + wait

    def finish(self) -> ModelConfig:
        self._checkpoint()
        config, [item] = ModelConfig.read(self.out), self.plan.shares[0].source.first(1)
        image = rescaled(item.image, config.preprocessing.size_for(item.page.width, item.page.height))
        difference = disagreement((self.out / GRAPH).read_bytes(), read_predictor(self.out), image[None])
        if not difference <= _ONNX_TOLERANCE:
            raise DocsynthError(f"{self.out / GRAPH} differs from the weights beside it by {difference:.2g}")
        return config

    def _stop_unless_finite(self, loss: torch.Tensor) -> None:
        if not (loss.isfinite() and self.learner.is_finite()):
            kept = (
                f"; {self.out} keeps the last good checkpoint" if (self.out / folder.STATE).exists() else ""
            )
            raise DocsynthError(f"the loss is not a number by step {self.learner.steps}{kept}; lower --rate")

    def _checkpoint(self) -> float:
        """Validate, save and draw. Returns the seconds that it took."""
        began, learner = time.monotonic(), self.learner
        if self.validation.pages:
            self.scores, sheet = self.validation.run(learner.model)
            self.log.add(learner.steps, self.seconds, {VALIDATION + n: s for n, s in self.scores.items()})
            write_whole(self.out / PREDICTIONS, encode_png(sheet))
        config = self.plan.config.model_copy(update={"training": self._record()})
        state = learner.state() | {"seconds": torch.tensor(self.seconds, dtype=torch.float64)}
        folder.save(self.out, config, learner.model, state)
        self.log.draw()
        return time.monotonic() - began

    def _record(self) -> dict[str, Any]:
        plan, steps, team = self.plan, self.learner.steps, self.learner.team
        return {
            "settings": self.settings.model_dump(mode="json", exclude_defaults=True),
            "finished": plan.progress(steps, self.seconds) >= 1,
            "steps": steps,
            "total_steps": plan.earlier_steps + steps,
            "batch": plan.batch * team.size,
            "seconds": round(self.seconds, 1),
            "device": torch.cuda.get_device_name(team.device) if team.device.type == "cuda" else "cpu",
            "validation": self.scores,
        }
