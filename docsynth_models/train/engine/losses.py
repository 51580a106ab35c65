"""Losses on logits as networks give them: cell by cell. Ignored pixels count for nothing."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from docsynth.masks import IGNORE_ID

_FOREGROUND = 2
"""What a pixel of any class weighs against one of the background."""

Loss = Callable[[Tensor, Tensor], Tensor]
"""A function of logits as cells x classes x pixels, and of class ids as cells x 1 x pixels."""


def cross_entropy(logits: Tensor, ids: Tensor) -> Tensor:
    """The mean weighted cross-entropy over all pixels."""
    logits = _widened(logits)
    is_background = torch.arange(logits.shape[1], device=logits.device) == 0
    weights = torch.where(is_background, 1, _FOREGROUND).to(logits.dtype)
    losses = functional.cross_entropy(
        logits, ids[:, 0].long(), weights, ignore_index=IGNORE_ID, reduction="none"
    )
    return losses.mean()  # torch's own mean is not a number if every pixel is ignored


def squared_error(logits: Tensor, ids: Tensor) -> Tensor:
    """The mean squared error of the probabilities."""
    probabilities = _widened(logits).softmax(1)
    truth = ids == torch.arange(logits.shape[1], device=ids.device, dtype=ids.dtype)[:, None]
    errors = probabilities - truth.to(probabilities.dtype)
    return (errors.square() * (ids != IGNORE_ID)).mean()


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
        terms += [loss(layer, layer_ids) for layer, layer_ids in zip(layers, ids, strict=True)]
    return torch.stack(terms).mean()


def _widened(logits: Tensor) -> Tensor:
    """In float32 at least."""
    return logits.to(torch.promote_types(logits.dtype, torch.float32))
