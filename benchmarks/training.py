"""Training speed from shards, loading included: the fast path beside plain PyTorch.

    python benchmarks/training.py
    python benchmarks/training.py --size 256x160 --batch 2 --pages 32 --seconds 3 --workers 1   # on a CPU

Plain PyTorch is float32, channels first, with an ordinary DataLoader and Adam. STSN trains by the paper's
recipe. Set-up (starting workers, compiling, capturing graphs) is timed apart. The target for STSN is
650 images a second on an H100. A speed-up that fell back is named in a line above its row.
"""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import click
import torch

import docsynth
from docsynth.errors import DocsynthError
from docsynth.io.omissions import Omissions
from docsynth.memory import keep_freed_memory
from docsynth_models.networks.devices import device_name
from docsynth_models.train.data.loader import CropStream
from docsynth_models.train.data.shuffle_buffer import ShuffleBuffer
from docsynth_models.train.data.sources import open_sources
from docsynth_models.train.data.workers import start_workers
from docsynth_models.train.engine.cuda_graphs import WARM_UP
from docsynth_models.train.engine.distributed import ProcessGroup, process_group
from docsynth_models.train.engine.losses import LOSSES, class_weights, mean_loss
from docsynth_models.train.engine.resources import own_torch_state, sharing_cores
from docsynth_models.train.learner import Learner
from docsynth_models.train.plan import TrainingPlan, make_plan
from docsynth_models.train.settings import Machine, Settings

RECIPE_OF = {"stsn": "paper", "slim": "default"}

Step = Callable[[], int]
"""Takes one training step, and says how many fresh images it loaded."""


@contextmanager
def plain(plan: TrainingPlan, group: ProcessGroup, workers: int) -> Iterator[Step]:
    network = plan.network.to(group.device)
    for module in network.modules():
        if isinstance(module, torch.nn.Conv2d):  # our networks start from channels-last pixels
            module.register_forward_pre_hook(lambda _, inputs: inputs[0].contiguous())
    weights = class_weights(plan.config.scheme, group.device)
    optimiser = torch.optim.Adam(network.parameters())
    crops = CropStream(plan.sources, plan.config.scheme, plan.batch, "benchmark")
    loader = start_workers(crops, workers, pin_memory=group.device.type == "cuda") if workers else iter(crops)

    def step() -> int:
        batch = next(loader)
        if isinstance(batch, DocsynthError):
            raise batch
        images, masks = (part.to(group.device, non_blocking=True) for part in batch)
        optimiser.zero_grad()
        loss = mean_loss(LOSSES[plan.recipe.loss], network.by_layer(network(images)), masks, weights)
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        return plan.batch

    yield step


@contextmanager
def fast(plan: TrainingPlan, group: ProcessGroup, workers: int, compiled: bool) -> Iterator[Step]:
    learner = Learner(plan.network, plan.config.scheme, plan.recipe, group, fast=True, compiled=compiled)
    crops = CropStream(plan.sources, plan.config.scheme, plan.batch, "benchmark")
    with closing(ShuffleBuffer(crops, group.device, workers)) as buffer:

        def step() -> int:
            before = buffer.crops_loaded
            learner.step(next(buffer), plan.recipe.rate / 4)
            return buffer.crops_loaded - before

        yield step
    if not learner.is_finite():
        raise click.ClickException("the loss is not a number, so this timing means nothing")


def timed(step: Step, device: torch.device, count: int, seconds: float) -> tuple[int, int, float]:
    """Steps, fresh images and seconds, in rounds of `count` steps that each wait for the GPU."""
    began = time.perf_counter()
    steps = fresh = 0
    while not steps or time.perf_counter() - began < seconds:
        fresh += sum(step() for _ in range(count))
        steps += count
        if device.type == "cuda":
            torch.cuda.synchronize()
    return steps, fresh, time.perf_counter() - began


@click.command(help=__doc__)
@click.option("--model", "models", multiple=True, type=click.Choice(list(RECIPE_OF)), default=list(RECIPE_OF))
@click.option("--size", default="768x480", show_default=True)
@click.option("--batch", default=8, show_default=True)
@click.option("--pages", default=4000, show_default=True, help="How many slides are in the shards.")
@click.option("--seconds", default=15.0, show_default=True, help="How long each row is timed.")
@click.option("--workers", type=int)
@click.option("--threads", type=int)
@click.option("--device")
def main(
    models: tuple[str, ...],
    size: str,
    batch: int,
    pages: int,
    seconds: float,
    workers: int | None,
    threads: int | None,
    device: str | None,
) -> None:
    with (
        process_group(device) as group,
        tempfile.TemporaryDirectory() as folder,
        ExitStack() as stack,
    ):
        on_gpu = group.device.type == "cuda"
        docsynth.generate(
            docsynth.Generator("slides", size=size), Path(folder), pages, workers=workers or None
        )
        workers = stack.enter_context(sharing_cores(Machine(workers=workers, threads=threads), group.device))
        name = f"{device_name(group.device)}, {torch.get_num_threads()} threads"
        print(f"{name}; torch {torch.__version__}; {workers} workers; batch {batch} at {size}\n")
        print("| network | path | images a second | of them fresh | set-up, s |\n" + "| --- " * 5 + "|")
        paths = {"plain PyTorch": partial(plain), "fast": partial(fast, compiled=False)}
        if on_gpu:
            paths["fast, compiled"] = partial(fast, compiled=True)
        stack.enter_context(own_torch_state(0, group.device))
        keep_freed_memory()
        for model in models:
            for path, start in paths.items():
                settings = Settings(data=(folder,), model=model, recipe=RECIPE_OF[model], batch=batch)
                plan = make_plan(settings, open_sources(settings, Omissions()), group.device)
                began = time.perf_counter()
                with start(plan, group, workers) as step:
                    timed(step, group.device, WARM_UP + 2, 0)
                    set_up = time.perf_counter() - began
                    steps, fresh, took = timed(step, group.device, 50 if on_gpu else 1, seconds)
                figures = f"{steps * batch / took:,.1f} | {fresh / took:,.1f} | {set_up:.1f}"
                print(f"| {model} | {path} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
