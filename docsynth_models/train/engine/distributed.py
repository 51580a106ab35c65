"""Data-parallel training by the processes that `torchrun` started. Without it, the group has one process."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import torch
from torch import Tensor, distributed

from docsynth.errors import DocsynthError
from docsynth_models.networks.devices import find_device

T = TypeVar("T")


@dataclass(frozen=True)
class ProcessGroup:
    """This process's place among those that train together."""

    device: torch.device
    rank: int = 0
    world_size: int = 1

    @property
    def is_main(self) -> bool:
        """Whether this is rank 0, which alone validates and writes."""
        return self.rank == 0

    def average(self, tensors: Sequence[Tensor]) -> None:
        """Averages in place, by one all-reduce. These networks are too small to gain from overlapping it."""
        if self.world_size == 1:
            return
        flat = torch.cat([tensor.flatten() for tensor in tensors]) / self.world_size
        distributed.all_reduce(flat)
        parts = torch.split(flat, [tensor.numel() for tensor in tensors])
        for tensor, part in zip(tensors, parts, strict=True):
            tensor.copy_(part.view_as(tensor))

    def on_main(self, action: Callable[[], T]) -> T:
        """Runs an action in the main process, and gives every process its result or its error."""
        outcome: list[Any] = [None]
        if self.is_main:
            try:
                outcome = [action()]
            except DocsynthError as error:
                outcome = [error]
        if self.world_size > 1:
            distributed.broadcast_object_list(outcome, device=torch.device("cpu"))
        if isinstance(outcome[0], DocsynthError):
            raise outcome[0]
        return cast(T, outcome[0])


@contextmanager
def process_group(device_name: str | None) -> Iterator[ProcessGroup]:
    """Joins the other processes for the while, and makes this one's GPU the current one."""
    device = find_device(_own_device(device_name))
    with ExitStack() as stack:
        if device.type == "cuda":
            device = torch.device("cuda", device.index or 0)
            stack.enter_context(torch.cuda.device(device))
        if int(os.environ.get("WORLD_SIZE", 1)) == 1:
            yield ProcessGroup(device)
            return
        distributed.init_process_group("cpu:gloo,cuda:nccl" if device.type == "cuda" else "gloo")
        stack.callback(distributed.destroy_process_group)
        yield ProcessGroup(device, distributed.get_rank(), distributed.get_world_size())


def _own_device(name: str | None) -> str | None:
    """Names each process's own GPU, so that none falls back to the CPU while the others wait for it."""
    if "LOCAL_RANK" not in os.environ:
        return name
    on_gpus = name.startswith("cuda") if name else torch.cuda.device_count() > 0
    return f"cuda:{os.environ['LOCAL_RANK']}" if on_gpus else name
