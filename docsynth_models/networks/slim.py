"""The slim U-Net: the network of the bundled models.

Its dilated layers reach over 600 pixels each way, which carries a list's marker to its wrapped lines. It has
no batch normalisation, so a batch of two trains well, and it behaves the same in use as in training.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from docsynth_models.networks.base import Network, upsampled
from docsynth_models.networks.winograd import Conv3x3

CELL = 4
_BACKGROUND_LOGIT = 2.0  # before any training, since most pixels are background
_STAGES = [(32, [1]), (64, [1]), (96, [1, 2, 4]), (128, [1, 2, 4, 8])]
"""Channels, and the dilations of the residual convolutions, from a quarter of the size to a 32nd."""


def _conv(inputs: int, outputs: int, stride: int = 1, dilation: int = 1, gain: float = 1) -> nn.Module:
    conv = Conv3x3(inputs, outputs, stride, dilation)
    nn.init.orthogonal_(conv.weight, gain)
    assert conv.bias is not None
    nn.init.zeros_(conv.bias)
    return nn.Sequential(conv, nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int, dilation: int) -> None:
        super().__init__()
        self.branch = _conv(channels, channels, dilation=dilation, gain=0.5)

    def forward(self, features: Tensor) -> Tensor:
        return torch.add(features, self.branch(features))


class _Context(nn.Module):
    """Tells every cell what a few attention heads found on the whole page, such as its largest type."""

    def __init__(self, channels: int, heads: int = 4) -> None:
        super().__init__()
        self.heads = heads
        self.attention = nn.Conv2d(channels, heads, 1, bias=False)
        self.summary = nn.Linear(heads * channels, channels)
        nn.init.zeros_(self.summary.weight)

    def forward(self, features: Tensor) -> Tensor:
        weights = self.attention(features).flatten(2).softmax(2)
        found = (weights @ features.flatten(2).transpose(1, 2)).flatten(1)
        return torch.add(features, self.summary(found / self.heads)[:, :, None, None])


class _Merge(nn.Module):
    def __init__(self, coarse: int, fine: int) -> None:
        super().__init__()
        self.narrow = nn.Conv2d(coarse, fine, 1, bias=False)
        self.mix = _conv(fine, fine)

    def forward(self, coarse: Tensor, fine: Tensor) -> Tensor:
        mixed: Tensor = self.mix(fine + upsampled(self.narrow(coarse)))
        return mixed


class _Head(nn.Module):
    """Gives the logits of a cell's pixels.

    Its gain lets them grow quickly. Otherwise the features do, until coarse ones drown the fine.
    """

    def __init__(self, channels: int, classes: Sequence[int], cell: int, gain: float = 4) -> None:
        super().__init__()
        prior = [_BACKGROUND_LOGIT if index == 0 else 0.0 for count in classes for index in range(count)]
        self.gain = gain
        self.cell = cell
        self.weight = nn.Parameter(torch.zeros(sum(classes) * cell**2, channels, 1, 1))
        self.bias = nn.Parameter(torch.tensor(prior).repeat_interleave(cell**2) / gain)

    def forward(self, features: Tensor) -> Tensor:
        logits = nn.functional.conv2d(features, self.weight * self.gain, self.bias * self.gain)
        cells = logits.permute(0, 2, 3, 1)
        return cells.reshape(*cells.shape[:3], len(self.bias) // self.cell**2, self.cell, self.cell)


class Slim(Network):
    """Works at a quarter of the size and below: a cell's 16 pixels go in and out as channels."""

    def __init__(self, classes: Sequence[int]) -> None:
        super().__init__(classes)
        self.down = nn.ModuleList()
        self.up = nn.ModuleList()
        inputs = 3 * CELL**2
        for depth, (channels, dilations) in enumerate(_STAGES):
            layers = [_conv(inputs, channels, stride=2 if depth else 1, gain=1.4)]
            layers += [_Residual(channels, dilation) for dilation in dilations]
            if depth == len(_STAGES) - 1:
                layers.insert(-2, _Context(channels))
            if depth:
                self.up.insert(0, _Merge(channels, inputs))
            self.down.append(nn.Sequential(*layers))
            inputs = channels
        self.head = _Head(_STAGES[0][0], classes, CELL)
        stem = next(self.parameters()).detach()
        stem -= stem.mean((1, 2, 3), keepdim=True)  # start by seeing edges, not the paper's brightness

    def forward(self, images: Tensor) -> list[Tensor]:
        return [self.head(self._features(images)[0])]

    def _features(self, images: Tensor) -> list[Tensor]:
        """What the way up gives at each size, from a quarter to a 32nd."""
        features = self.normalised(images, CELL)
        skips = []
        for stage in self.down:
            features = stage(features)
            skips.append(features)
        merged = [features]
        for merge, skip in zip(self.up, skips[-2::-1], strict=True):
            merged.insert(0, merge(merged[0], skip))
        return merged


class SlimLayout(Slim):
    """Slim, with a way up of its own for every layer but the first. It ends at a quarter of the size.

    Regions need no more, so that a class costs next to nothing. They do need to see far across the page.
    """

    region_stride = 4

    def __init__(self, classes: Sequence[int]) -> None:
        super().__init__(classes[:1])
        self.classes = list(classes)
        self.region_heads = nn.ModuleList()
        if len(classes) > 1:
            _, fine, middle, coarse = (channels for channels, _ in _STAGES)
            self.region_context = nn.Sequential(_Residual(coarse, 2), _Context(coarse), _Residual(coarse, 6))
            self.region_up = nn.ModuleList([_Merge(coarse, middle), _Merge(middle, fine)])
            self.region_heads.extend(_Head(fine, [count], cell=2) for count in classes[1:])

    def forward(self, images: Tensor) -> list[Tensor]:
        """Gives the logits of each layer apart."""
        finest, fine, middle, coarse = self._features(images)
        lines = self.head(finest)
        if not self.region_heads:
            return [lines]
        features = self.region_context(coarse)
        for merge, skip in zip(self.region_up, [middle, fine], strict=True):
            features = merge(features, skip)
        return [lines, *(head(features) for head in self.region_heads)]

    def by_layer(self, outputs: Sequence[Tensor]) -> list[Tensor]:
        return list(outputs)
