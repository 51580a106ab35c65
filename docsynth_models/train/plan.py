"""Settings, checked against the data and completed. All that a user can get wrong fails here."""

import math
import statistics
from dataclasses import dataclass, replace
from pathlib import Path

import torch

from docsynth.errors import DocsynthError, unknown
from docsynth.page import Page
from docsynth_models.config import ModelConfig, Preprocessing, Task, model_folder
from docsynth_models.networks.base import MULTIPLE, Network
from docsynth_models.networks.loading import build, read_network
from docsynth_models.train.data.crops import CropSampler
from docsynth_models.train.data.loader import WeightedSource
from docsynth_models.train.data.schemes import choose_scheme, same_classes
from docsynth_models.train.data.sources import PageSource, Sources
from docsynth_models.train.data.task import choose_task
from docsynth_models.train.recipes import RECIPES, TrainingRecipe
from docsynth_models.train.settings import Settings
from docsynth_models.train.tuning.completing import Unlabelled
from docsynth_models.train.tuning.rehearsal import SHARE
from docsynth_models.train.tuning.teacher import Teacher

# The working area is the pages' own, within these limits.
_LEAST_AREA = 64 * 64
_SLIDE_AREA = 768 * 480
_PAGE_AREA = 1_000_000
_PAGE_CROP = 768  # on smaller crops the widest layers see mostly padding, and full pages then upset them
_LARGEST_CROP = 4096
_CROPS_A_PAGE = 4
_MEASURED_PAGES = 8  # of each source, to find the usual size
_REAL_DEGREES = 2.0  # generated pages come with a skew of their own
_BACKBONE_RATE = 3e-4
_FINE_TUNING_FACTOR = 0.3  # of the recipe's rate
_MOST_AFTER_REAL_LABELS = {"threshold": 0.4, "min_score": 0.7, "min_short_score": 0.75}
_TUNING_STEPS = 2000
_ADAPTING_STEPS = 600  # on bare scans, where further steps gain no lines and unlearn what a picture is
_TUNING_SECONDS = 8 * 60


@dataclass(frozen=True)
class Budget:
    """How long a run trains. One of the two may be infinite, and the first to end decides."""

    steps: float
    seconds: float

    def progress(self, steps: int, seconds: float) -> float:
        """The fraction of it that is spent."""
        return min(1, max(steps / self.steps, seconds / self.seconds))


@dataclass(frozen=True)
class TrainingPlan:
    """All that is decided before the first step."""

    config: ModelConfig
    network: Network
    recipe: TrainingRecipe
    sources: list[WeightedSource]
    batch: int
    budget: Budget
    earlier_steps: int
    """Those of the model that the run starts from."""
    tuned: Path | None = None
    """The folder of that model, if its classes are kept and the pages are a user's own."""


def make_plan(
    settings: Settings, sources: Sources, device: torch.device, resumed: ModelConfig | None = None
) -> TrainingPlan:
    """Completes the settings. The scheme of a `resumed` checkpoint is kept while it suits the data."""
    if settings.recipe not in RECIPES:
        raise unknown("recipe", settings.recipe, RECIPES)
    recipe = RECIPES[settings.recipe]
    init = None if settings.init is None else ModelConfig.read(model_folder(settings.init))
    latest = resumed or init
    scheme = choose_scheme(settings.scheme, sources.training, latest.scheme if latest else None)
    earliest = init or resumed  # a checkpoint of format 1 has lost the task that `init` states
    task = choose_task(settings, sources.training, scheme, earliest.task if earliest else None)

    name = settings.model or (latest.network if latest else recipe.network_for(scheme))
    network = build(name, scheme)
    if init and settings.init:
        trained = read_network(model_folder(settings.init), init)
        if not isinstance(network, type(trained)):
            raise DocsynthError(f"{settings.init} is a {init.network} network, and --model asks for {name}")
        _inherit(network, trained, with_heads=init.network == name and same_classes(init.scheme, scheme))
    elif settings.pretrained and not resumed:
        network.load_pretrained()

    # A model keeps its scale and its decoding while it sees pages in the same way.
    kept = init if init and _sees_full_pages(init.task) == _sees_full_pages(task) else None
    pages = [labelled.page for source in sources.training for labelled in source.first(_MEASURED_PAGES)]
    config = ModelConfig(
        network=name,
        scheme=scheme,
        task=task,
        levels=network.levels,
        preprocessing=_preprocessing(settings, pages, task, kept),
        decoding=kept.decoding if kept and settings.recipe == "default" else recipe.decoding,
    )
    is_tuning = bool(kept and same_classes(kept.scheme, scheme)) and settings.recipe == "default"
    has_real = any(source.is_real for source in sources.training)
    tuned = model_folder(settings.init) if settings.init and is_tuning and has_real else None
    if not tuned and (bare := [source.name for source in sources.training if source.is_bare]):
        raise DocsynthError(f"{bare[0]} has no labels, so the run must keep the classes of {settings.init}")
    has_labels = any(source.is_real and not source.is_bare for source in sources.training)
    if tuned and has_labels:
        config = _for_real_labels(config)
    earlier_steps = init.training.get("total_steps") if init else 0
    return TrainingPlan(
        config,
        network,
        _fitted(recipe, settings, network),
        _weighted(sources, settings, config, _sampler(settings, pages, config), tuned),
        batch=settings.batch or (recipe.cpu_batch if device.type == "cpu" else recipe.batch),
        budget=_budget(settings, recipe, is_tuning=tuned is not None, has_labels=has_labels),
        earlier_steps=earlier_steps if isinstance(earlier_steps, int) else 0,
        tuned=tuned,
    )


def with_rehearsal(plan: TrainingPlan, generated: list[PageSource]) -> TrainingPlan:
    """The plan with generated pages mixed in among its real ones."""
    total = sum(mixed.weight for mixed in plan.sources)
    sampler = replace(plan.sources[0].sampler, degrees=0, damage=False, real=False)
    sampler = replace(sampler, poses=plan.config.scheme.paints("writing"))
    added = [WeightedSource(one, total * SHARE / (1 - SHARE) / len(generated), sampler) for one in generated]
    return replace(plan, sources=plan.sources + added)


def _for_real_labels(config: ModelConfig) -> ModelConfig:
    """Real baselines are less exact than generated ones, which leaves a model less sure of its lines."""
    if config.task.lines != "baselines":
        return config
    lowered = {key: min(getattr(config.decoding, key), most) for key, most in _MOST_AFTER_REAL_LABELS.items()}
    return config.model_copy(update={"decoding": config.decoding.changed(lowered)})


def _sees_full_pages(task: Task) -> bool:
    """Whether a model learns from full pages. The class of a boxed line depends on its place."""
    return task.lines == "boxes"


def _inherit(network: Network, trained: Network, with_heads: bool) -> None:
    """Takes over the weights of a trained network, or only those that do not depend on its classes."""
    weights = trained.state_dict()
    if not with_heads:
        # Those that do have another shape in a network with more classes.
        more = sum(network.classes)
        wider = type(trained)([count + more for count in trained.classes]).state_dict()
        weights = {name: tensor for name, tensor in weights.items() if tensor.shape == wider[name].shape}
    network.load_state_dict(weights, strict=False)


def _preprocessing(
    settings: Settings, pages: list[Page], task: Task, kept: ModelConfig | None
) -> Preprocessing:
    if settings.megapixels:
        area = round(settings.megapixels * 1e6)
    elif kept:
        area = max(kept.preprocessing.area, _LEAST_AREA)
    else:
        usual = statistics.median_low(page.width * page.height for page in pages)
        largest = _SLIDE_AREA if _sees_full_pages(task) else _PAGE_AREA
        area = max(min(usual, largest), _LEAST_AREA)
    preprocessing = kept.preprocessing if kept else Preprocessing()
    return preprocessing.model_copy(update={"area": area})


def _sampler(settings: Settings, pages: list[Page], config: ModelConfig) -> CropSampler:
    typical = sorted(pages, key=lambda page: page.width / page.height)[len(pages) // 2]
    full_page = _sees_full_pages(config.task) and settings.crop is None
    longest = _LARGEST_CROP if full_page else _PAGE_CROP
    width, height = (
        min(math.ceil(side / MULTIPLE) * MULTIPLE, longest)
        for side in config.preprocessing.size_for(typical.width, typical.height)
    )
    vary = RECIPES[settings.recipe].vary
    return CropSampler(
        size=settings.crop or (width, height),
        area=config.preprocessing.area,
        full_page=full_page,
        vary=vary,
        degrees=settings.rotate or 0,
        tones=vary and settings.recipe == "default",
        poses=vary and config.scheme.paints("writing"),
        count=settings.reuse or (1 if full_page else _CROPS_A_PAGE),
    )


def _weighted(
    sources: Sources, settings: Settings, config: ModelConfig, sampler: CropSampler, tuned: Path | None
) -> list[WeightedSource]:
    for_real = sampler
    if settings.rotate is None and sampler.vary:
        for_real = replace(sampler, degrees=_REAL_DEGREES)
    for_real = replace(for_real, poses=False, real=True, damage=tuned is not None)
    weights = settings.weights or [1.0] * len(sources.training)
    return [
        WeightedSource(
            source,
            weight,
            for_real if source.is_real else sampler,
            partial_labels=source.is_real and config.task.lines == "baselines",
            teacher=_teacher(tuned, source, config) if tuned and source.is_real else None,
        )
        for source, weight in zip(sources.training, weights, strict=True)
    ]


def _teacher(folder: Path, source: PageSource, config: ModelConfig) -> Teacher:
    return Teacher(folder, None if source.is_bare else Unlabelled.of(source.inventory(), config.scheme))


def _fitted(recipe: TrainingRecipe, settings: Settings, network: Network) -> TrainingRecipe:
    """The recipe with the optimiser and the rate that suit this run."""
    if network.has_backbone and recipe.optimiser == "muon":  # its large steps would undo the pretraining
        recipe = replace(recipe, optimiser="adam", rate=_BACKBONE_RATE)
    if settings.rate:
        return replace(recipe, rate=settings.rate)
    if settings.init and recipe.decay:
        return replace(recipe, rate=recipe.rate * _FINE_TUNING_FACTOR)
    return recipe


def _budget(settings: Settings, recipe: TrainingRecipe, is_tuning: bool, has_labels: bool) -> Budget:
    if is_tuning and settings.minutes is None and settings.steps is None:
        return Budget(_TUNING_STEPS if has_labels else _ADAPTING_STEPS, _TUNING_SECONDS)
    if settings.minutes is None:
        return Budget(settings.steps or recipe.steps, math.inf)
    return Budget(settings.steps or math.inf, settings.minutes * 60)
