"""The processes that `torchrun` started. Without it, a team of one."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import torch
from torch import Tensor, distributed

from docsynth.errors import DocsynthError

T = TypeVar("T")


@dataclass(frozen=True)
class ProcessGroup:
    device: torch.device
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        """Only the leader validates and writes."""
        return self.rank == 0

    def average(self, tensors: Sequence[Tensor]) -> None:
        """In place, in one message: these networks are too small to gain from overlapping it with work."""
        if self.size > 1:
            flat = torch.cat([tensor.flatten() for tensor in tensors]) / self.size
            distributed.all_reduce(flat)
            parts = torch.split(flat, [tensor.numel() for tensor in tensors])
            torch._foreach_copy_(list(tensors), [p.view_as(t) for p, t in zip(parts, tensors, strict=True)])

    def by_leader(self, action: Callable[[], T]) -> T:
        """The leader acts, and every process gets its result or its error."""
        outcome: list[Any] = [None]
        if self.leads:
            try:
                outcome = [action()]
            except DocsynthError as error:
                outcome = [error]
        if self.size > 1:
            distributed.broadcast_object_list(outcome, device=torch.device("cpu"))
        if isinstance(outcome[0], DocsynthError):
            raise outcome[0]
        return cast(T, outcome[0])


@contextmanager
def joined(device: torch.device) -> Iterator[ProcessGroup]:
    if device.type == "cuda":
        device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", device.index or 0)))
        torch.cuda.set_device(device)
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        yield ProcessGroup(device)
        return
    distributed.init_process_group("cpu:gloo,cuda:nccl" if device.type == "cuda" else "gloo")
    try:
        yield ProcessGroup(device, distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()
