"""Fitting a run to the machine: threads, workers, and whether to compile."""

import os

import cv2
import joblib
import torch
from torch.utils._triton import has_triton

from docsynth_models.train.plan import Plan
from docsynth_models.train.settings import Machine

# Compiling takes one or two minutes, and then saves a third of each step.
_COMPILE_STEPS, _COMPILE_SECONDS = 20_000, 300


def share_cores(machine: Machine, device: torch.device) -> int:
    """Set the threads of this process, and return how many workers feed it."""
    cores = max(1, joblib.cpu_count() // int(os.environ.get("LOCAL_WORLD_SIZE", 1)))
    on_cpu = device.type == "cpu"
    spare = (machine.threads or cores) // 4 if on_cpu else min(32, max(1, cores - 2))
    workers = spare if machine.workers is None else machine.workers
    torch.set_num_threads(machine.threads or max(1, cores - workers))
    cv2.setNumThreads(1)
    return workers


def should_compile(machine: Machine, plan: Plan, device: torch.device, steps: int, seconds: float) -> bool:
    """Only on a GPU, and only if what is left of the budget repays it."""
    if machine.compile is not None:
        return machine.compile
    many = plan.steps is None or plan.steps - steps >= _COMPILE_STEPS
    long = plan.seconds is None or plan.seconds - seconds >= _COMPILE_SECONDS
    return machine.fast and device.type == "cuda" and many and long and has_triton()
