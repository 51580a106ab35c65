"""The training step. A CPU and a GPU run the same two functions; a GPU replays them from graphs."""

import copy
from collections import defaultdict

import torch
from torch import Tensor
from torch.optim.swa_utils import get_ema_multi_avg_fn

from docsynth.masks import Scheme
from docsynth_models.networks.base import Network
from docsynth_models.networks.winograd import use_winograd
from docsynth_models.notices import fall_back
from docsynth_models.train.data.loader import CropBatch
from docsynth_models.train.engine.backward import Backward
from docsynth_models.train.engine.cuda_graphs import Graphs, Phase
from docsynth_models.train.engine.distributed import ProcessGroup
from docsynth_models.train.engine.losses import LOSSES, class_weights, mean_loss
from docsynth_models.train.engine.muon import Muon
from docsynth_models.train.recipes import TrainingRecipe

_HORIZON = 0.02
"""The fraction of the steps so far that the averaged weights mostly come from."""
_LARGEST_GRADIENT_NORM = 1.0
_LEAST_MUON_RANK = 8  # a matrix with fewer directions to learn in is left to Adam


class Learner:
    """A network with its optimisers, and the exponential moving average of its weights."""

    def __init__(
        self,
        network: Network,
        scheme: Scheme,
        recipe: TrainingRecipe,
        group: ProcessGroup,
        fast: bool,
        compiled: bool,
    ) -> None:
        device = group.device
        self.recipe = recipe
        self.group = group
        self.model = copy.deepcopy(network).to(device).eval().requires_grad_(False)
        """What the run delivers: the averaged weights, in the plain network."""
        self.network = network.to(device).train()
        self.steps = 0
        self.loss = torch.zeros((), device=device)
        """The last step's, as the mean over all processes."""
        self._dtype = torch.bfloat16 if fast and has_bfloat16(device) else torch.float32
        self._class_weights = class_weights(scheme, device)
        self._batch: CropBatch = []
        self._weights = _float_tensors(self.network)
        self._averages = _float_tensors(self.model)
        self._rate = torch.tensor(recipe.rate, device=device)
        self._optimisers = self._make_optimisers()
        self._backward = Backward(self.batch_loss, compiled)
        self._graphs = Graphs() if fast and device.type == "cuda" else None
        if fast and device.type == "cpu" and self._dtype == torch.float32 and not compiled:
            use_winograd(self.network)
        if fast and device.type == "cuda":
            if self._dtype == torch.bfloat16:
                self.network.pack()
            else:  # packing adds arithmetic, which only tensor cores repay
                fall_back("this GPU has no bfloat16", "training in float32, without packing")

    def step(self, batch: CropBatch, rate: float) -> None:
        """Learns from one batch, without waiting for a GPU."""
        self._batch = self._batch or [torch.empty_like(part) for part in batch]
        for fixed, part in zip(self._batch, batch, strict=True):
            fixed.copy_(part)
        self._rate.fill_(rate)
        self._backward.insist(lambda: self._run(self._differentiate), len(batch[0]))
        # Between the graphs, and not inside DistributedDataParallel, so that no collective is captured.
        self.group.average([self.loss, *(p.grad for p in self.network.parameters() if p.grad is not None)])
        self._run(self._update)
        self.steps += 1
        decay = max(0, 1 - 1 / (_HORIZON * self.steps)) if self.recipe.average else 0
        get_ema_multi_avg_fn(decay)(self._averages, self._weights, None)  # type: ignore[no-untyped-call]

    def batch_loss(self, images: Tensor, masks: Tensor) -> Tensor:
        """Runs the network on a batch, and gives its loss."""
        device = self.group.device
        narrow = self._dtype if self._dtype == torch.bfloat16 else None
        # Autocast's cache of cast weights cannot be used in a CUDA graph.
        with torch.autocast(device.type, narrow, enabled=narrow is not None, cache_enabled=False):
            layers = self.network.by_layer(self.network(images))
        return mean_loss(LOSSES[self.recipe.loss], layers, masks, self._class_weights)

    def is_finite(self) -> bool:
        """Whether the last loss and all weights are numbers."""
        return bool(torch.stack([tensor.isfinite().all() for tensor in [self.loss, *self._weights]]).all())

    def state(self) -> dict[str, Tensor]:
        """All that it needs to go on exactly from here."""
        tensors = {"steps": torch.tensor(self.steps)}
        tensors |= self.network.state_dict(prefix="network/")
        tensors |= self.model.state_dict(prefix="model/")
        for name, optimiser in self._optimisers.items():
            for index, moments in optimiser.state_dict()["state"].items():
                tensors |= {f"{name}/{index}/{key}": tensor for key, tensor in moments.items()}
        return tensors

    def restore(self, tensors: dict[str, Tensor]) -> None:
        """Loads what `state` gave. It must come before the first step, which may capture a graph."""

        def under(name: str) -> dict[str, Tensor]:
            prefix = f"{name}/"
            return {key.removeprefix(prefix): tensors[key] for key in tensors if key.startswith(prefix)}

        self.steps = int(tensors["steps"])
        self.network.load_state_dict(under("network"))
        self.model.load_state_dict(under("model"))
        for name, optimiser in self._optimisers.items():
            moments: dict[int, dict[str, Tensor]] = defaultdict(dict)
            for path, tensor in under(name).items():
                index, key = path.split("/")
                moments[int(index)][key] = tensor
            optimiser.load_state_dict(optimiser.state_dict() | {"state": dict(moments)})
            for parameters in optimiser.param_groups:
                parameters["lr"] = self._rate  # loading made a copy

    def _make_optimisers(self) -> dict[str, torch.optim.Optimizer]:
        others = dict(self.network.named_parameters())
        optimisers: dict[str, torch.optim.Optimizer] = {}
        if self.recipe.optimiser == "muon":
            kernels = [name for name, parameter in others.items() if _suits_muon(name, parameter)]
            optimisers["muon"] = Muon([others.pop(name) for name in kernels], self._rate, self._dtype)
        capturable = self.group.device.type == "cuda"
        optimisers["adam"] = torch.optim.Adam(others.values(), self._rate, fused=True, capturable=capturable)
        return optimisers

    def _run(self, phase: Phase) -> None:
        if self._graphs:
            self._graphs.run(phase)
        else:
            phase()

    def _differentiate(self) -> None:
        self.network.zero_grad()
        self.loss.copy_(self._backward.accumulate(self._batch))

    def _update(self) -> None:
        if self.recipe.optimiser == "muon":
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), _LARGEST_GRADIENT_NORM)
        for optimiser in self._optimisers.values():
            optimiser.step()


def _float_tensors(network: Network) -> list[Tensor]:
    return [tensor for tensor in network.state_dict().values() if tensor.is_floating_point()]


def _suits_muon(name: str, parameter: Tensor) -> bool:
    """Whether it is a hidden matrix with many directions to learn in."""
    if parameter.ndim < 2 or name.startswith(("head.", "region_heads.")):
        return False
    return min(parameter.flatten(1).shape) >= _LEAST_MUON_RANK


def has_bfloat16(device: torch.device) -> bool:
    """Whether a device computes in bfloat16 in hardware. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    # The older versions of torch have no public test.
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())
