"""The training step. A CPU and a GPU run the same two functions; a GPU replays them from graphs."""

import copy
import warnings
from collections.abc import Callable

import torch
from torch import Tensor

from docsynth_models.networks.base import Network
from docsynth_models.train.cuda_graphs import Graphed
from docsynth_models.train.distributed import ProcessGroup
from docsynth_models.train.loader import Batch
from docsynth_models.train.losses import LOSSES, mean_loss
from docsynth_models.train.muon import Muon
from docsynth_models.train.settings import Recipe

_HORIZON = 0.02
"""The share of the steps so far that the averaged weights mostly come from."""


class Learner:
    def __init__(
        self, network: Network, recipe: Recipe, team: ProcessGroup, fast: bool, compiled: bool
    ) -> None:
        self.recipe, self.team, device = recipe, team, team.device
        self.model = copy.deepcopy(network).to(device).eval().requires_grad_(False)
        """What the run delivers: the averaged weights, in the plain network."""
        self.network = network.to(device).train()
        self.steps = 0
        self.loss = torch.zeros((), device=device)
        """Of the last step, over the whole team."""
        self._dtype = torch.bfloat16 if fast and has_bfloat16(device) else torch.float32
        self._batch: Batch = []
        self._weights, self._averages = (list(n.state_dict().values()) for n in (self.network, self.model))
        self._optimisers = self._make_optimisers()
        self._forward: Callable[..., Tensor] = (
            torch.compile(self.batch_loss, dynamic=False) if compiled else self.batch_loss
        )
        self.phases: list[Callable[[], None]] = [self._differentiate, self._update]
        if fast and device.type == "cuda":
            self.network.pack()
            self.phases = [Graphed(phase) for phase in self.phases]

    def step(self, batch: Batch, rate: float) -> None:
        """Nothing here waits for a GPU."""
        self._batch = self._batch or [torch.empty_like(part) for part in batch]
        for fixed, part in zip(self._batch, batch, strict=True):
            fixed.copy_(part)
        self._rate.fill_(rate)
        differentiate, update = self.phases
        differentiate()
        # Between the graphs, and not inside DistributedDataParallel, so that no collective is captured.
        self.team.average([self.loss, *(p.grad for p in self.network.parameters() if p.grad is not None)])
        update()
        self.steps += 1
        share = min(1, 1 / (_HORIZON * self.steps)) if self.recipe.average else 1
        pairs = [
            pair for pair in zip(self._averages, self._weights, strict=True) if pair[0].is_floating_point()
        ]
        torch._foreach_lerp_([average for average, _ in pairs], [weight for _, weight in pairs], share)

    def is_finite(self) -> bool:
        return bool(torch.stack([t.isfinite().all() for t in [self.loss, *self._weights]]).all())

    def state(self) -> dict[str, Tensor]:
        tensors = {"steps": torch.tensor(self.steps)}
        for name, network in ("network", self.network), ("model", self.model):
            tensors |= network.state_dict(prefix=f"{name}/")
        for name, optimiser in self._optimisers.items():
            for index, own in optimiser.state_dict()["state"].items():
                tensors |= {f"{name}/{index}/{key}": tensor for key, tensor in own.items()}
        return tensors

    def restore(self, tensors: dict[str, Tensor]) -> None:
        """Before the first step."""

        def under(name: str) -> dict[str, Tensor]:
            return {key.partition("/")[2]: t for key, t in tensors.items() if key.startswith(f"{name}/")}

        self.steps = int(tensors["steps"])
        self.network.load_state_dict(under("network"))
        self.model.load_state_dict(under("model"))
        for name, optimiser in self._optimisers.items():
            state: dict[int, dict[str, Tensor]] = {}
            for path, tensor in under(name).items():
                index, key = path.split("/")
                state.setdefault(int(index), {})[key] = tensor
            optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
            for group in optimiser.param_groups:
                group["lr"] = self._rate  # loading made a copy

    def _make_optimisers(self) -> dict[str, torch.optim.Optimizer]:
        self._rate = torch.tensor(self.recipe.rate, device=self.team.device)
        others, optimisers = dict(self.network.named_parameters()), dict[str, torch.optim.Optimizer]()
        if self.recipe.optimiser == "muon":
            kernels = [others.pop(name) for name, p in list(others.items()) if _suits_muon(name, p)]
            optimisers["muon"] = Muon(kernels, self._rate, self._dtype)
        capturable = self.team.device.type == "cuda"
        warnings.filterwarnings("ignore", "This instance was constructed with capturable=True")
        optimisers["adam"] = torch.optim.Adam(others.values(), self._rate, fused=True, capturable=capturable)
        return optimisers

    def batch_loss(self, images: Tensor, masks: Tensor) -> Tensor:
        halved = self._dtype == torch.bfloat16
        # Autocast's cache of cast weights cannot be used in a CUDA graph.
        with torch.autocast(self.team.device.type, torch.bfloat16, halved, cache_enabled=False):
            levels = self.network(images)
        return mean_loss(LOSSES[self.recipe.loss], levels, masks, self.network.classes)

    def _differentiate(self) -> None:
        self.network.zero_grad()
        loss = self._forward(*self._batch)
        loss.backward()  # type: ignore[no-untyped-call]
        self.loss.copy_(loss.detach())

    def _update(self) -> None:
        if self.recipe.optimiser == "muon":
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, foreach=True)
        for optimiser in self._optimisers.values():
            optimiser.step()


def _suits_muon(name: str, parameter: Tensor) -> bool:
    """Whether it is a hidden matrix with many directions to learn in."""
    return parameter.ndim > 1 and min(parameter.flatten(1).shape) >= 8 and not name.startswith("head.")


def has_bfloat16(device: torch.device) -> bool:
    """In hardware: emulated, it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())
