"""Settings, checked against the data and completed. All that a user can get wrong fails here."""

import math
import statistics
from dataclasses import dataclass, replace
from pathlib import Path

import torch

from docsynth.errors import DocsynthError, unknown
from docsynth.formats import Renaming
from docsynth.masks import Scheme
from docsynth.page import Page
from docsynth_models.config import WEIGHTS, ModelConfig, Preprocessing, Task, model_folder
from docsynth_models.networks import build
from docsynth_models.networks.base import MULTIPLE, Network
from docsynth_models.networks.weights import load_weights
from docsynth_models.train.classes import choose_scheme
from docsynth_models.train.crops import CropSampler
from docsynth_models.train.loader import WeightedSource
from docsynth_models.train.settings import RECIPES, Recipe, Settings
from docsynth_models.train.sources import Source, open_data, open_profile, open_validation

_SLIDE_AREA, _PAGE_AREA, _LEAST_AREA = 768 * 480, 1_000_000, 64 * 64
_PAGE_CROP = 768  # on smaller crops the widest layers see mostly padding, and whole pages then upset them
_LARGEST_CROP = 4096
_CROPS_A_PAGE = 4
_MEASURED_PAGES = 8  # of each source, to find the usual size
_REAL_DEGREES = 2.0  # generated pages come with a skew of their own
_BACKBONE_RATE = 3e-4
_FINE_TUNING_RATE = 0.3


@dataclass(frozen=True)
class Plan:
    config: ModelConfig
    network: Network
    recipe: Recipe
    shares: list[WeightedSource]
    validation: list[Source]
    batch: int
    steps: int | None
    seconds: float | None
    earlier_steps: int
    """Those of the model that the run starts from."""

    def progress(self, steps: int, seconds: float) -> float:
        """The share of the budget that is spent. With two budgets, the first to end decides."""
        return min(1, max(steps / (self.steps or math.inf), seconds / (self.seconds or math.inf)))

    def rate(self, steps: int, progress: float) -> float:
        if not self.recipe.decay:
            return self.recipe.rate
        warmed = max((steps + 1) / 100, progress / 0.05)
        # What suits a minute's run would make the weights wander in an hour's.
        calmed: float = max(1, steps / 1000) ** -0.3
        return self.recipe.rate * calmed * min(1, warmed, (1 - progress) / 0.8)


def make_plan(settings: Settings, device: torch.device, so_far: Scheme | None = None) -> Plan:
    """A run that resumes keeps the scheme that it has had `so_far`, while that suits the data."""
    if settings.recipe not in RECIPES:
        raise unknown("recipe", settings.recipe, RECIPES)
    recipe = RECIPES[settings.recipe]
    folder = None if settings.init is None else model_folder(settings.init)
    start = None if folder is None else ModelConfig.read(folder)
    name = settings.model or (start.network if start else recipe.network)
    if start and start.network != name:
        raise DocsynthError(f"{settings.init} is a {start.network} network, and --model asks for {name}")
    sources, validation = _open_sources(settings)
    scheme = choose_scheme(settings.scheme, sources, so_far or (start.scheme if start else None))
    torch.manual_seed(settings.seed % 2**63)
    network = build(name, scheme)
    if folder and start:
        _inherit(network, folder, start, same_classes=start.scheme.layers == scheme.layers)
    elif settings.pretrained:
        network.load_pretrained()
    boxed = scheme.paints("core")  # lines are shrunk boxes with a class each, as on slides
    kept = start if start and start.scheme.paints("core") == boxed else None
    pages = [item.page for source in sources for item in source.first(_MEASURED_PAGES)]
    preprocessing = _preprocessing(settings, pages, boxed, kept)
    framing = _framing(settings, pages, boxed, preprocessing)
    turned = replace(framing, degrees=_REAL_DEGREES) if settings.rotate is None and recipe.vary else framing
    shares = [
        WeightedSource(source, weight, framing if source.scheme else turned)
        for source, weight in zip(sources, settings.weights or [1.0] * len(sources), strict=True)
    ]
    decoding = kept.decoding if kept and settings.recipe == "default" else recipe.decoding
    config = ModelConfig(
        network=name,
        scheme=scheme,
        task=Task.of_format_1(scheme),
        levels=network.levels,
        preprocessing=preprocessing,
        decoding=decoding,
    )
    if network.has_backbone and recipe.optimiser == "muon":  # its large steps would undo the pretraining
        recipe = recipe.model_copy(update={"optimiser": "adam", "rate": _BACKBONE_RATE})
    rate = settings.rate or recipe.rate * (_FINE_TUNING_RATE if start and recipe.decay else 1)
    earlier = start.training.get("total_steps") if start else 0
    return Plan(
        config,
        network,
        recipe.model_copy(update={"rate": rate}),
        shares,
        validation,
        batch=settings.batch or (recipe.cpu_batch if device.type == "cpu" else recipe.batch),
        steps=settings.steps or (None if settings.minutes else recipe.steps),
        seconds=settings.minutes and settings.minutes * 60,
        earlier_steps=earlier if isinstance(earlier, int) else 0,
    )


def _preprocessing(
    settings: Settings, pages: list[Page], boxed: bool, kept: ModelConfig | None
) -> Preprocessing:
    native = statistics.median_low(page.width * page.height for page in pages)
    area = kept.preprocessing.area if kept else min(native, _SLIDE_AREA if boxed else _PAGE_AREA)
    area = round(settings.megapixels * 1e6) if settings.megapixels else max(area, _LEAST_AREA)
    return (kept.preprocessing if kept else Preprocessing()).model_copy(update={"area": area})


def _framing(settings: Settings, pages: list[Page], boxed: bool, preprocessing: Preprocessing) -> CropSampler:
    typical = sorted(pages, key=lambda page: page.width / page.height)[len(pages) // 2]
    whole = boxed and settings.crop is None
    width, height = (
        min(math.ceil(side / MULTIPLE) * MULTIPLE, _LARGEST_CROP if whole else _PAGE_CROP)
        for side in preprocessing.size_for(typical.width, typical.height)
    )
    return CropSampler(
        size=settings.crop or (width, height),
        area=preprocessing.area,
        whole=whole,
        vary=RECIPES[settings.recipe].vary,
        degrees=settings.rotate or 0,
        count=settings.reuse or (1 if whole else _CROPS_A_PAGE),
    )


def _open_sources(settings: Settings) -> tuple[list[Source], list[Source]]:
    count = len(settings.data) + (settings.profile is not None)
    if not count:
        raise DocsynthError("name the data to train on, or a --profile to generate it from")
    if settings.weights and len(settings.weights) != count:
        raise DocsynthError(f"--weights has {len(settings.weights)} numbers for {count} sources of pages")
    if settings.profile_settings and settings.profile is None:
        raise DocsynthError("--set changes a profile, and there is no --profile")
    rename = Renaming(settings.labels)
    pairs = [open_data(path, settings.validation is None, rename) for path in settings.data]
    if settings.profile is not None:
        pairs.append(open_profile(settings.profile, settings.profile_settings, settings.seed))
    held = [source for _, source in pairs if source.indices]
    real = [source for source in held if source.scheme is None]  # these are what the model is for
    validation = [open_validation(settings.validation, rename)] if settings.validation else real or held
    rename.check()  # each name must occur in one of the sets, though not in all
    return [source for source, _ in pairs], validation


def _inherit(network: Network, folder: Path, start: ModelConfig, same_classes: bool) -> None:
    """Take over every layer that does not depend on the classes, and the rest too if they are the same."""
    trained = build(start.network, start.scheme)
    load_weights(trained, folder / WEIGHTS)
    other = type(network)([sum(network.classes) + sum(trained.classes)]).state_dict()
    weights = {n: t for n, t in trained.state_dict().items() if same_classes or t.shape == other[n].shape}
    network.load_state_dict(weights, strict=False)
