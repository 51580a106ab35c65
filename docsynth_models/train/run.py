"""A training run, from its settings to its model."""

from contextlib import ExitStack, closing
from pathlib import Path

from docsynth.errors import DocsynthError
from docsynth.io.locking import locked
from docsynth.io.omissions import Omissions
from docsynth_models.config import GRAPH, ModelConfig
from docsynth_models.networks.devices import device_name, is_out_of_memory
from docsynth_models.networks.export import disagreement
from docsynth_models.networks.inference import InferenceModel
from docsynth_models.networks.loading import read_network
from docsynth_models.notices import announce
from docsynth_models.train.data.crops import rescaled
from docsynth_models.train.data.loader import CropStream
from docsynth_models.train.data.shuffle_buffer import ShuffleBuffer
from docsynth_models.train.data.sources import open_sources
from docsynth_models.train.engine.distributed import ProcessGroup, process_group
from docsynth_models.train.engine.resources import (
    own_torch_state,
    sharing_cores,
    should_compile,
    within_memory,
)
from docsynth_models.train.learner import Learner
from docsynth_models.train.loop import TrainingLoop
from docsynth_models.train.output.checkpoint import STATE, Checkpoint
from docsynth_models.train.output.folder import claim, last_checkpoint
from docsynth_models.train.output.log import Log
from docsynth_models.train.plan import TrainingPlan, make_plan, with_rehearsal
from docsynth_models.train.settings import Machine, Settings
from docsynth_models.train.tuning.rehearsal import rehearsal
from docsynth_models.train.validation import Validation

_ONNX_TOLERANCE = 0.05


def train(settings: Settings, out: Path, machine: Machine, omissions: Omissions) -> ModelConfig | None:
    """Trains into a folder, or resumes the run that it holds. Only the main process gets a result."""
    with process_group(machine.device) as group, within_memory(), ExitStack() as stack:
        group.on_main(lambda: stack.enter_context(locked(out)))
        stack.enter_context(own_torch_state(settings.seed, group.device))
        workers = stack.enter_context(sharing_cores(machine, group.device))

        last = group.on_main(lambda: last_checkpoint(out, settings))
        sources = open_sources(settings, omissions if group.is_main else Omissions())
        plan = make_plan(settings, sources, group.device, last.config if last else None)
        held_out = sources.validation
        if plan.tuned and all(source.is_real for source in sources.training):
            generated, unseen = stack.enter_context(rehearsal(plan.config, sources.training, settings.seed))
            plan = with_rehearsal(plan, generated)
            held_out = held_out or unseen
        validation = Validation(held_out, plan.config, machine.validation_pages)
        group.on_main(lambda: claim(out, settings, sources, plan.config.scheme, last))
        if last and last.is_last:
            return last.config if group.is_main else None

        if group.is_main:
            announce(f"Training on {device_name(group.device)}")
        learner, seconds = _resume(plan, last, group, machine, out)
        log = stack.enter_context(closing(Log(out, learner.steps))) if group.is_main else None
        loop = TrainingLoop(settings, plan, learner, validation, log, out, seconds)
        if loop.progress < 1:
            key = (settings.seed, plan.earlier_steps + learner.steps)  # a run that goes on meets new pages
            crops = CropStream(
                plan.sources, plan.config.scheme, plan.batch, key, group.rank, group.world_size
            )
            with closing(ShuffleBuffer(crops, group.device, workers)) as batches:
                loop.run(batches, machine.check_every)
        if not group.is_main:
            return None
        loop.checkpoint()
        return _verified(out, plan)


def _resume(
    plan: TrainingPlan, last: Checkpoint | None, group: ProcessGroup, machine: Machine, out: Path
) -> tuple[Learner, float]:
    """Makes the learner as the `last` checkpoint left it, and gives the seconds that the run has had."""
    steps = int(last.state.get("steps", 0)) if last else 0
    seconds = float(last.state.get("seconds", 0)) if last else 0.0
    compiled = should_compile(machine, group.device, plan.budget.steps - steps, plan.budget.seconds - seconds)
    learner = Learner(plan.network, plan.config.scheme, plan.recipe, group, machine.fast, compiled)
    if last:
        try:
            learner.restore(last.state)
        except (KeyError, ValueError, RuntimeError) as error:
            if is_out_of_memory(error):
                raise
            raise DocsynthError(f"{out / STATE} is not the state of this run; choose another --out") from None
    return learner, seconds


def _verified(out: Path, plan: TrainingPlan) -> ModelConfig:
    """Reads the model back, and checks that its ONNX graph and its weights agree on a page."""
    config = ModelConfig.read(out)
    [labelled] = plan.sources[0].source.first(1)
    image = rescaled(labelled.image, config.preprocessing.size_for(labelled.page.width, labelled.page.height))
    model = InferenceModel(read_network(out, config), config.scheme)
    difference = disagreement(config.read_checked(out / GRAPH), model, image[None])
    if not difference <= _ONNX_TOLERANCE:
        raise DocsynthError(f"{out / GRAPH} differs from the weights beside it by {difference:.2g}")
    return config
