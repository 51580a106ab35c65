"""Losses on logits as networks give them: cell by cell. Ignored pixels count for nothing."""

from collections.abc import Callable, Sequence
from itertools import cycle

import torch
from torch import Tensor
from torch.nn import functional

from docsynth.masks import IGNORE_ID, Scheme

Loss = Callable[[Tensor, Tensor, Tensor], Tensor]
"""A function of logits as cells x classes x pixels, class ids as cells x pixels, and the classes' weights."""


def cross_entropy(logits: Tensor, ids: Tensor, weights: Tensor) -> Tensor:
    """The mean weighted cross-entropy over all pixels."""
    logits = _widened(logits)
    weights = weights.to(logits.dtype)
    losses = functional.cross_entropy(logits, ids.long(), weights, ignore_index=IGNORE_ID, reduction="none")
    return losses.mean()  # torch's own mean is not a number if every pixel is ignored


def squared_error(logits: Tensor, ids: Tensor, _weights: Tensor) -> Tensor:
    """The mean squared error of the probabilities. As in the STSN paper, all classes count alike."""
    probabilities = _widened(logits).softmax(1)
    ids = ids[:, None]
    truth = ids == torch.arange(logits.shape[1], device=ids.device, dtype=ids.dtype)[:, None]
    errors = probabilities - truth.to(probabilities.dtype)
    return (errors.square() * (ids != IGNORE_ID)).mean()


LOSSES: dict[str, Loss] = {"cross-entropy": cross_entropy, "mse": squared_error}


def class_weights(scheme: Scheme, device: torch.device | None = None) -> list[Tensor]:
    """The weights of each layer's classes."""
    return [torch.tensor(layer.class_weights, dtype=torch.float32, device=device) for layer in scheme.layers]


def mean_loss(loss: Loss, layers: Sequence[Tensor], masks: Tensor, weights: Sequence[Tensor]) -> Tensor:
    """The mean over what `Network.by_layer` gives. The masks are uint8 N x layers x H x W."""
    terms = []
    for logits, (layer, layer_weights) in zip(layers, cycle(enumerate(weights))):
        count, rows, columns, classes, cell, _ = logits.shape
        step = masks.shape[2] // (rows * cell)  # a coarse pixel has the class at its centre
        ids = masks[:, layer, step // 2 :: step, step // 2 :: step].reshape(count, rows, cell, columns, cell)
        ids = ids.transpose(2, 3).reshape(-1, cell * cell)
        terms.append(loss(logits.reshape(-1, classes, cell * cell), ids, layer_weights))
    return torch.stack(terms).mean()


def _widened(logits: Tensor) -> Tensor:
    """In float32 at least."""
    return logits.to(torch.promote_types(logits.dtype, torch.float32))
