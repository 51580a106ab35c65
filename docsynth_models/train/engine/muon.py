"""Muon: momentum whose update is orthogonalised, so that a kernel learns in all directions alike.

Jordan et al., "Muon: an optimizer for hidden layers in neural networks" (2024). The weight decay and the
update's size follow Liu et al., "Muon is scalable for LLM training" (2025).
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.9
_WEIGHT_DECAY = 0.2  # holds kernels near their first size; with no normalisation, larger ones kill ReLUs
_ADAM_RMS = 0.2  # the usual size of Adam's update, which is matched so that both can have one rate
_NEWTON_SCHULZ_STEPS = 5
_QUINTIC = (3.4445, -4.775, 2.0315)  # the coefficients of x, x^3 and x^5 in each step


class Muon(torch.optim.Optimizer):
    """Muon for convolutions, which torch's own refuses. The rate is a tensor, so a CUDA graph follows it."""

    def __init__(self, kernels: Iterable[Tensor], rate: Tensor, dtype: torch.dtype) -> None:
        alike = defaultdict(list)  # kernels of one shape are orthogonalised in one batch
        for kernel in kernels:
            alike[kernel.flatten(1).shape].append(kernel)
        super().__init__([{"params": group} for group in alike.values()], {"lr": rate})
        self.dtype = dtype

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            kernels = group["params"]
            rate = group["lr"]
            gradients = torch.stack([kernel.grad.flatten(1) for kernel in kernels])
            state = self.state[kernels[0]]
            if not state:
                state["momentum"] = torch.zeros_like(gradients)
            momentum = state["momentum"].lerp_(gradients, 1 - _MOMENTUM)
            nesterov = gradients.lerp_(momentum, _MOMENTUM)
            updates = orthogonalised(nesterov, self.dtype).to(gradients.dtype)
            updates = updates * (_ADAM_RMS * math.sqrt(max(updates.shape[1:])) * rate)
            decay = 1 - _WEIGHT_DECAY * rate
            for kernel, update in zip(kernels, updates, strict=True):
                kernel.mul_(decay).sub_(update.reshape(kernel.shape))


def orthogonalised(matrices: Tensor, dtype: torch.dtype) -> Tensor:
    """Brings every singular value close to one, by Newton-Schulz steps."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalised(matrices.mT, dtype).mT
    linear, cubic, quintic = _QUINTIC
    norms = torch.linalg.vector_norm(matrices, dim=(1, 2), keepdim=True)
    x = torch.div(matrices, norms + 1e-12).to(dtype)
    for _ in range(_NEWTON_SCHULZ_STEPS):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic), x, beta=linear)
    return x
