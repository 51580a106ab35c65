"""What all networks share: pixels in, and logits out, cell by cell."""

from collections.abc import Sequence
from typing import ClassVar

import torch
from torch import Tensor, nn

GREY = 128
"""What pads an image. It is normalised to zero, which is also what a convolution sees past an edge."""
SPREAD = 64
"""The grey levels that make one unit of a network's input."""
MULTIPLE = 32
"""Images are padded until their sides divide by this."""


class Network(nn.Module):
    """Takes uint8 N x H x W x 3, and gives the logits of each prediction level, the finest first.

    Logits are N x h x w x C x r x r: a grid of cells of r x r pixels. A network that works on a coarse
    grid thus never pays for laying its output out at full size, and nor does the loss.
    C holds the classes of all the scheme's layers, one layer after another.

    Args:
        classes: The number of classes in each layer of the mask scheme.
    """

    levels: ClassVar[int] = 1
    """Each level has half the resolution of the one before."""
    stride: ClassVar[int] = 1
    """The image's pixels to one of the finest level, along each side."""
    region_stride: ClassVar[int] = 1
    """How many times coarser than the first layer the others are predicted."""
    has_backbone: ClassVar[bool] = False
    """Whether it is built on a network that others have trained, which `load_pretrained` fetches."""
    needs: ClassVar[tuple[str, ...]] = ()
    """The modules that it imports from the `vision` extra."""

    def __init__(self, classes: Sequence[int]) -> None:
        super().__init__()
        self.classes = list(classes)

    def pack(self) -> None:
        """Changes to a form of the same function that suits tensor cores, if there is one."""

    def load_pretrained(self) -> None:
        """Loads the backbone's weights, if there is one."""

    def by_layer(self, outputs: Sequence[Tensor]) -> list[Tensor]:
        """What `forward` gave, as the logits of each layer of each level."""
        if len(self.classes) == 1:
            return list(outputs)
        return [layer for logits in outputs for layer in torch.split(logits, self.classes, 3)]

    def probabilities(self, logits: Tensor) -> Tensor:
        """The softmax of each layer, with the classes on the last axis."""
        return torch.cat([layer.softmax(-1) for layer in torch.split(logits, self.classes, -1)], -1)

    def normalised(self, images: Tensor, cell: int) -> Tensor:
        """Makes a network's input, in which each `cell` x `cell` pixels lie side by side in the channels."""
        count, height, width, _ = images.shape
        cells = images.reshape(count, height // cell, cell, width // cell, cell * 3).transpose(2, 3)
        dtype = next(self.parameters()).dtype
        if torch.is_autocast_enabled(images.device.type):
            dtype = torch.get_autocast_dtype(images.device.type)
        return ((cells.flatten(3).to(dtype) - GREY) / SPREAD).permute(0, 3, 1, 2)


def as_logits(maps: Tensor) -> Tensor:
    """Turns `maps` of N x C x h x w into the logits that a Network gives, with cells of one pixel."""
    return maps.permute(0, 2, 3, 1)[..., None, None]


def upsampled(features: Tensor, factor: int = 2, mode: str = "nearest") -> Tensor:
    """Enlarges features, and keeps their type."""
    with torch.autocast(features.device.type, enabled=False):  # on a GPU it would widen them to float32
        return nn.functional.interpolate(features, scale_factor=float(factor), mode=mode)
