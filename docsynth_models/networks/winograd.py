"""3x3 convolutions by Winograd's method F(4x4, 3x3), up to twice as fast in float32 on a CPU.

Lavin and Gray, "Fast algorithms for convolutional neural networks" (2016). A tile of 4x4 outputs takes 36
products for each pair of channels in place of 144, and every step is a matrix product.
"""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn

_TILE = 4
_WINDOW = _TILE + 2  # the inputs that a tile needs, along each side
_BAND = 256  # tiles


def _both_axes(rows: list[list[float]]) -> Tensor:
    """The matrix that applies a transform down and across a flattened square."""
    matrix = torch.tensor(rows, dtype=torch.float32)
    return torch.kron(matrix, matrix)


_FROM_WINDOW = _both_axes(
    [
        [4, 0, -5, 0, 1, 0],
        [0, -4, -4, 1, 1, 0],
        [0, 4, -4, -1, 1, 0],
        [0, -2, -1, 2, 1, 0],
        [0, 2, -1, -2, 1, 0],
        [0, 4, 0, -5, 0, 1],
    ]
)
_FROM_KERNEL = _both_axes([[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]) / 24**2
_TO_TILE = _both_axes([[1, 1, 1, 1, 1, 0], [0, 1, -1, 2, -2, 0], [0, 1, 1, 4, 4, 0], [0, 1, -1, 8, -8, 1]])


class Conv3x3(nn.Conv2d):
    """A convolution that keeps the size, or divides it by `stride`."""

    winograd = False

    def __init__(self, inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> None:
        super().__init__(inputs, outputs, 3, stride, dilation, dilation)

    def forward(self, features: Tensor) -> Tensor:
        dilation, _ = self.dilation
        if not self.winograd or any(side % (_TILE * dilation) for side in features.shape[2:]):
            return super().forward(features)
        found: Tensor = _Convolution.apply(features, self.weight, self.bias, dilation)  # type: ignore[no-untyped-call]
        return found


def use_winograd(network: nn.Module) -> None:
    """Has a float32 network on a CPU use the method, wherever its features divide into whole tiles."""
    for module in network.modules():
        if isinstance(module, Conv3x3) and module.stride == (1, 1):
            module.winograd = True


class _Convolution(torch.autograd.Function):
    """Works band by band, so that the transformed tiles never leave the processor's cache."""

    @staticmethod
    def forward(ctx: Any, features: Tensor, kernel: Tensor, bias: Tensor, dilation: int) -> Tensor:
        features = features.contiguous(memory_format=torch.channels_last)
        ctx.save_for_backward(features, kernel)
        ctx.dilation = dilation
        count, _, height, width = features.shape
        found = torch.empty(count, len(kernel), height, width, memory_format=torch.channels_last)
        transformed = _transformed(kernel)
        for windows, tiles in zip(_windows(features, dilation), _bands(found, dilation), strict=True):
            torch.add(_mixed(_TO_TILE, windows @ transformed).view(tiles.shape), bias, out=tiles)
        return found

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, Tensor, Tensor, None]:
        """The gradient is convolved with the flipped kernel. Its windows also give the kernel's gradient."""
        features, kernel = ctx.saved_tensors
        outputs, inputs, _, _ = kernel.shape
        transformed = _transformed(kernel.transpose(0, 1).flip(2, 3))
        of_transformed = torch.zeros_like(transformed)
        of_features = torch.empty_like(features)
        bands = (
            _windows(gradient, ctx.dilation),
            _bands(features, ctx.dilation),
            _bands(of_features, ctx.dilation),
        )
        for windows, tiles, of_tiles in zip(*bands, strict=True):
            of_transformed.baddbmm_(windows.mT, _mixed(_TO_TILE.T, tiles.reshape(_TILE**2, -1, inputs)))
            if ctx.needs_input_grad[0]:
                of_tiles.copy_(_mixed(_TO_TILE, windows @ transformed).view(of_tiles.shape))
        of_kernel = (
            _mixed(_FROM_KERNEL.T, of_transformed).flip(0).permute(1, 2, 0).reshape(outputs, inputs, 3, 3)
        )
        return of_features if ctx.needs_input_grad[0] else None, of_kernel, gradient.sum((0, 2, 3)), None


def _mixed(transform: Tensor, stack: Tensor) -> Tensor:
    """Applies a transform along the first axis."""
    return (transform @ stack.flatten(1)).view(-1, *stack.shape[1:])


def _transformed(kernel: Tensor) -> Tensor:
    """36 x inputs x outputs."""
    return _mixed(_FROM_KERNEL, kernel.flatten(2).permute(2, 1, 0))


def _bands(features: Tensor, dilation: int, side: int = _TILE) -> Iterator[Tensor]:
    """Views of a few rows of tiles, with a tile's own rows and columns first. Dilated tiles interleave."""
    for image in features.permute(0, 2, 3, 1):
        phases = image.unflatten(1, (-1, dilation)).unflatten(0, (-1, dilation))
        tiles = phases.unfold(0, side, _TILE).unfold(2, side, _TILE).permute(5, 6, 0, 1, 2, 3, 4)
        in_a_row = tiles.shape[3:6].numel()
        yield from tiles.split(max(1, _BAND // in_a_row), 2)


def _windows(features: Tensor, dilation: int) -> Iterator[Tensor]:
    """The transformed input of each band's tiles: 36 x tiles x channels."""
    padded = nn.functional.pad(features.contiguous(memory_format=torch.channels_last), [dilation] * 4)
    for band in _bands(padded, dilation, _WINDOW):
        yield _mixed(_FROM_WINDOW, band.reshape(_WINDOW**2, -1, features.shape[1]))
