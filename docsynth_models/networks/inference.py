"""A network as its users see it: images of any size in, named probability maps out."""

from functools import reduce

import torch
from torch import Tensor, nn

from docsynth.geometry import Array, Pixels
from docsynth.masks import Scheme
from docsynth_models.networks.base import GREY, MULTIPLE, Network, upsampled


class InferenceModel(nn.Module):
    """Pads images for a network, and lays its logits out as probabilities. The ONNX graph is its trace."""

    def __init__(self, network: Network, scheme: Scheme) -> None:
        super().__init__()
        self.network = network
        suffixes = ["", *(f".level{level}" for level in range(2, network.levels + 1))]
        self.names = [layer.name + suffix for suffix in suffixes for layer in scheme.layers]
        strides = [1] + [network.region_stride] * (len(scheme.layers) - 1)
        self._steps = [2**level * stride for level in range(network.levels) for stride in strides]
        """The image's pixels to one of each output, along a side."""
        self.eval()

    def forward(self, images: Tensor) -> list[Tensor]:
        """From uint8 N x H x W x 3 to one float32 N x C x H x W, or a coarser one, for each of `names`."""
        _, height, width, _ = images.shape
        right, below = ((side + MULTIPLE - 1) // MULTIPLE * MULTIPLE - side for side in (width, height))
        outputs = self.network(nn.functional.pad(images, (0, 0, 0, right, 0, below), value=GREY))
        maps = []
        for logits, step in zip(self.network.by_layer(outputs), self._steps, strict=True):
            found = _probability_maps(logits)
            if self.network.stride > 1:
                found = upsampled(found, self.network.stride, "bilinear")
            maps.append(found[:, :, : (height + step - 1) // step, : (width + step - 1) // step])
        return maps

    @torch.no_grad()
    def predict(self, images: Pixels) -> dict[str, Array]:
        """Runs it on NumPy arrays, and names the outputs. A Segmenter takes this as its predictor."""
        maps = self(torch.tensor(images.copy(), device=next(self.parameters()).device))
        return {name: found.cpu().numpy() for name, found in zip(self.names, maps, strict=True)}


def _probability_maps(logits: Tensor) -> Tensor:
    """Lays one layer's cells out as N x C x H x W."""
    count, rows, columns, _, cell, _ = logits.shape
    maps = logits.permute(0, 3, 1, 4, 2, 5).reshape(count, -1, rows * cell, columns * cell)
    # Class by class, because onnxruntime's softmax and its reductions are slow over so few of them.
    odds = (maps - reduce(torch.maximum, torch.split(maps, 1, 1))).exp()
    return odds / reduce(torch.add, torch.split(odds, 1, 1))
