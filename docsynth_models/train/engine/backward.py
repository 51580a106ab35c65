"""A batch's gradients, by the fastest way that works on this machine."""

import gc
import math
from collections.abc import Callable, Sequence
from functools import cached_property

import torch
from torch import Tensor

from docsynth_models.networks.devices import is_out_of_memory
from docsynth_models.notices import cause, fall_back


class Backward:
    """Differentiates a loss. It does without the compiler if that fails, and divides too large a batch."""

    def __init__(self, loss_of: Callable[..., Tensor], compiled: bool) -> None:
        self._loss_of = loss_of
        self._compiled = compiled
        self._parts = 1

    def accumulate(self, batch: Sequence[Tensor]) -> Tensor:
        """Adds the batch's gradients to those of the parameters, and gives its loss."""
        loss_of = self._compiled_loss_of if self._compiled else self._loss_of
        losses = []
        for part in zip(*(tensor.chunk(self._parts) for tensor in batch), strict=True):
            loss = loss_of(*part) * (len(part[0]) / len(batch[0]))
            loss.backward()  # type: ignore[no-untyped-call]
            losses.append(loss.detach())
        return torch.stack(losses).sum()

    def insist(self, attempt: Callable[[], None], crops: int) -> None:
        """Repeats an attempt that clears the gradients and accumulates them, until it succeeds."""
        parts = self._parts
        while not self._succeeds(attempt, crops):
            gc.collect()  # the error's frames hold the failed attempt's activations
        if self._parts != parts:
            at_once = math.ceil(crops / self._parts)
            fall_back(f"the GPU has too little memory for {crops} crops", f"taking them {at_once} at a time")

    def _succeeds(self, attempt: Callable[[], None], crops: int) -> bool:
        try:
            attempt()
        except Exception as error:
            if is_out_of_memory(error) and self._parts < crops:
                self._parts *= 2
            elif self._compiled:  # if the compiler is not to blame, the error comes again
                self._compiled = False
                fall_back(f"the network cannot be compiled ({cause(error)})", "training without compiling")
            else:
                raise
            return False
        return True

    @cached_property
    def _compiled_loss_of(self) -> Callable[..., Tensor]:
        return torch.compile(self._loss_of, dynamic=False)
