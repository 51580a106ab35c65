"""Layers that also work on packed features, in which a cell of r x r pixels lies along the channels.

Few channels and big kernels starve a GPU's tensor cores. Packed, the same convolution has r * r times the
channels and a small kernel. Packed channels run by row in the cell, then column, then the plain channel.
With r = 1 each layer here is the ordinary one.
Packing adds arithmetic, so it is not used on a CPU, or on a GPU without bfloat16.
"""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from docsynth_models.networks.base import upsampled


def cells(features: Tensor, cell: int) -> Tensor:
    """Views packed features as N x h x w x r x r x C."""
    count, _, height, width = features.shape
    return features.permute(0, 2, 3, 1).reshape(count, height, width, cell, cell, -1)


def from_cells(view: Tensor) -> Tensor:
    """The reverse of `cells`."""
    return view.flatten(3).permute(0, 3, 1, 2)


def pooled(features: Tensor, cell: int) -> Tensor:
    """Max-pools by two. A packed grid stays as it is, and its cells shrink."""
    if cell == 1:
        return functional.max_pool2d(features, 2)
    view = cells(features, cell)
    return from_cells(view.reshape(*view.shape[:3], cell // 2, 2, cell // 2, 2, -1).amax((4, 6)))


def concatenated(features: Tensor, coarse: Tensor, cell: int) -> Tensor:
    """The features, followed by those of the level below, upsampled."""
    if cell == 1:
        return torch.cat([features, upsampled(coarse)], 1)
    spread = cells(coarse, cell // 2)[:, :, :, :, None, :, None].expand(-1, -1, -1, -1, 2, -1, 2, -1)
    return from_cells(torch.cat([cells(features, cell), spread.flatten(5, 6).flatten(3, 4)], -1))


class Conv(nn.Conv2d):
    """A convolution that keeps the size; or, with `upsample`, that doubles it first."""

    taps: Tensor

    def __init__(
        self, inputs: int, outputs: int, kernel: int | tuple[int, int], bias: bool, upsample: bool = False
    ) -> None:
        rows, columns = (kernel, kernel) if isinstance(kernel, int) else kernel
        super().__init__(inputs, outputs, kernel, padding=(rows // 2, columns // 2), bias=bias)
        self.upsample = upsample
        self.cell = 1

    def pack(self, cell: int) -> None:
        """Works out where each weight goes in the packed kernel. Upsampling is folded into it."""
        half = self.kernel_size[0] // 2
        step = 2 if self.upsample else 1
        reach = math.ceil(half / cell)
        along = torch.zeros(2 * half + 1, cell, cell // step, 2 * reach + 1)
        for tap in range(2 * half + 1):
            for written in range(cell):
                neighbour, read = divmod(written + tap - half, cell)
                along[tap, written, read // step, neighbour + reach] = 1
        taps = torch.einsum("yaik,xbjl->yxabijkl", along, along).flatten(6).flatten(4, 5).flatten(2, 3)
        self.register_buffer("taps", taps.flatten(0, 1).contiguous().to(self.weight), persistent=False)
        self.cell = cell
        self.reach = reach

    def forward(self, input: Tensor) -> Tensor:
        if self.cell == 1:
            return super().forward(upsampled(input) if self.upsample else input)
        side = 2 * self.reach + 1
        spread = torch.einsum("oct,twrk->wokrc", self.weight.flatten(2), self.taps)
        weight = spread.reshape(self.cell**2 * self.out_channels, side, side, -1).permute(0, 3, 1, 2)
        bias = None if self.bias is None else self.bias.repeat(self.cell**2)
        return functional.conv2d(input, weight, bias, padding=self.reach)


class BatchNorm(nn.BatchNorm2d):
    """Batch normalisation that also pools its statistics over the pixels of a cell."""

    def forward(self, input: Tensor) -> Tensor:
        count, channels, height, width = input.shape
        if channels == self.num_features:
            return super().forward(input)
        rows = input.permute(0, 2, 3, 1).reshape(count, height, -1, self.num_features)
        normal = super().forward(rows.permute(0, 3, 1, 2))
        return normal.permute(0, 2, 3, 1).reshape(count, height, width, channels).permute(0, 3, 1, 2)
