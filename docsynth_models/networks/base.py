"""What all networks share: pixels in, and logits out, cell by cell."""

from collections.abc import Sequence
from typing import ClassVar

import torch
from torch import Tensor, nn

GREY = 128
"""What pads an image. It is normalised to zero, which is also what a convolution sees past an edge."""
MULTIPLE = 32
"""Images are padded until their sides divide by this."""


class Network(nn.Module):
    """Takes uint8 N x H x W x 3, and gives the logits of each prediction level, the full-sized one first.

    Logits are N x h x w x C x r x r: a grid of cells of r x r pixels. A network that works on a coarse
    grid thus never pays for laying its output out at full size, and nor does the loss.
    C holds the classes of all the scheme's layers, one layer after another.
    """

    levels: ClassVar[int] = 1
    """Each level has half the resolution of the one before."""

    def __init__(self, classes: Sequence[int]) -> None:
        super().__init__()
        self.classes = list(classes)

    def pack(self) -> None:
        """Change to a form of the same function that suits tensor cores, if there is one."""

    def normalised(self, images: Tensor, cell: int) -> Tensor:
        """Channels-last input, with each cell's pixels side by side in the channels."""
        count, height, width, _ = images.shape
        cells = images.reshape(count, height // cell, cell, width // cell, cell * 3).transpose(2, 3)
        kind = images.device.type
        exact = next(self.parameters()).dtype
        dtype = torch.get_autocast_dtype(kind) if torch.is_autocast_enabled(kind) else exact
        return ((cells.flatten(3).to(dtype) - GREY) / 64).permute(0, 3, 1, 2)


def upsampled(features: Tensor) -> Tensor:
    with torch.autocast(features.device.type, enabled=False):  # on a GPU it would widen them to float32
        return nn.functional.interpolate(features, scale_factor=2.0)
