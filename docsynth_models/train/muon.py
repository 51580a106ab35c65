"""Muon: momentum whose update is orthogonalised, so that a kernel learns in all directions alike."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.9
_DECAY = 0.2  # holds kernels near their first size; with no normalisation, larger ones kill ReLUs


class Muon(torch.optim.Optimizer):
    """For convolutions, which torch's own refuses. The rate is a tensor, so a CUDA graph follows it."""

    def __init__(self, kernels: Iterable[Tensor], rate: Tensor, dtype: torch.dtype) -> None:
        alike = defaultdict(list)  # kernels of one shape are orthogonalised in one batch
        for kernel in kernels:
            alike[kernel.flatten(1).shape].append(kernel)
        super().__init__([{"params": group} for group in alike.values()], {"lr": rate})
        self.dtype = dtype

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            kernels, rate = group["params"], group["lr"]
            gradients = torch.stack([kernel.grad.flatten(1) for kernel in kernels])
            state = self.state[kernels[0]]
            if not state:
                state["momentum"] = torch.zeros_like(gradients)
            momentum = state["momentum"].lerp_(gradients, 1 - _MOMENTUM)
            updates = orthogonalised(gradients.lerp_(momentum, _MOMENTUM), self.dtype).to(gradients.dtype)
            updates = updates * (0.2 * math.sqrt(max(updates.shape[1:])) * rate)  # as large as Adam's
            torch._foreach_mul_(kernels, 1 - _DECAY * rate)
            torch._foreach_sub_(kernels, [u.reshape(k.shape) for u, k in zip(updates, kernels, strict=True)])


def orthogonalised(matrices: Tensor, dtype: torch.dtype) -> Tensor:
    """Newton-Schulz steps that bring every singular value close to one."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalised(matrices.mT, dtype).mT
    x = torch.div(matrices, torch.linalg.vector_norm(matrices, dim=(1, 2), keepdim=True) + 1e-12).to(dtype)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x
