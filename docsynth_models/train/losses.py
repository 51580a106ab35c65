"""Losses on logits as networks give them: cell by cell. Ignored pixels count for nothing."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from docsynth.masks import IGNORE_ID

_FOREGROUND = 2
"""What a pixel of any class weighs against one of the background."""


class _CrossEntropy(torch.autograd.Function):
    """The gradient is the weighted probabilities less the truth. Saying so halves the passes over them."""

    @staticmethod
    def forward(context: Any, logits: Tensor, ids: Tensor) -> Tensor:
        found, known = _probabilities(logits), ids != IGNORE_ID
        weights = (known * ((ids > 0).to(ids.dtype) * (_FOREGROUND - 1) + 1)).to(found.dtype)
        index = (ids * known).long()
        right = found.gather(1, index)
        context.save_for_backward(found.scatter_(1, index, right - 1).mul_(weights).to(logits.dtype))
        return -(right.clamp_min(1e-30).log() * weights).mean()

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        [errors] = context.saved_tensors
        return errors * (gradient / (errors.shape[0] * errors.shape[2])), None


def cross_entropy(logits: Tensor, ids: Tensor) -> Tensor:
    loss: Tensor = _CrossEntropy.apply(logits, ids)  # type: ignore[no-untyped-call]
    return loss


def squared_error(logits: Tensor, ids: Tensor) -> Tensor:
    found = _probabilities(logits)
    truth = ids == torch.arange(logits.shape[1], device=ids.device, dtype=ids.dtype)[:, None]
    return ((found - truth.to(found.dtype)).square() * (ids != IGNORE_ID)).mean()


def _probabilities(logits: Tensor) -> Tensor:
    return logits.softmax(1, dtype=torch.promote_types(logits.dtype, torch.float32))


Loss = Callable[[Tensor, Tensor], Tensor]
"""Of logits as cells x classes x pixels, and class ids as cells x 1 x pixels."""
LOSSES: dict[str, Loss] = {"cross-entropy": cross_entropy, "mse": squared_error}


def mean_loss(loss: Loss, levels: Sequence[Tensor], masks: Tensor, classes: Sequence[int]) -> Tensor:
    """The mean over prediction levels and layers. The masks are uint8 N x layers x H x W."""
    terms = []
    for logits in levels:
        count, rows, columns, _, cell, _ = logits.shape
        step = masks.shape[2] // (rows * cell)  # a coarse pixel has the class at its centre
        ids = masks[:, :, step // 2 :: step, step // 2 :: step].reshape(count, -1, rows, cell, columns, cell)
        ids = ids.permute(1, 0, 2, 4, 3, 5).reshape(len(classes), -1, 1, cell * cell)
        flat = logits.reshape(count * rows * columns, -1, cell * cell)
        layers = torch.split(flat, list(classes), 1) if len(classes) > 1 else [flat]
        terms += [loss(layer, own) for layer, own in zip(layers, ids, strict=True)]
    return torch.stack(terms).mean()
