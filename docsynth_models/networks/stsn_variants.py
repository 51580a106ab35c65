"""The networks that the STSN paper compares with its own, built from the same blocks.

The paper draws them only in outline, so their depth is our reading.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from docsynth_models.networks.base import Network, as_logits, upsampled
from docsynth_models.networks.stsn import LEFT, RIGHT, Stsn, block, prediction_block


class VggLike(Network):
    """STSN's encoder alone, as far as level 4."""

    stride = 8

    def __init__(self, classes: Sequence[int]) -> None:
        super().__init__(classes)
        self.blocks = nn.Sequential()
        channels = 3
        for layers in LEFT[:3]:
            self.blocks.extend([block(channels, layers), nn.MaxPool2d(2)])
            channels = layers[-1][0]
        self.blocks.append(block(channels, [*LEFT[3], *RIGHT[3]]))
        self.blocks.append(prediction_block(RIGHT[3][-1][0], 3, sum(classes)))

    def forward(self, images: Tensor) -> list[Tensor]:
        return [as_logits(self.blocks(self.normalised(images, 1)))]


class StsnP1(Stsn):
    """STSN without the cascade of predictions."""

    levels = 1


class Unet(StsnP1):
    """A U-Net that goes down as far as the VGG-like network."""

    depth = 4


class MultiUnet(Network):
    """Three U-Nets see the image at full, half and quarter size, and a last block joins their predictions."""

    def __init__(self, classes: Sequence[int]) -> None:
        super().__init__(classes)
        self.unets = nn.ModuleList(Unet(classes) for _ in range(3))
        self.join = prediction_block(3 * sum(classes), 0, sum(classes))

    def forward(self, images: Tensor) -> list[Tensor]:
        pixels = images.permute(0, 3, 1, 2).float()
        maps = []
        for halvings, unet in enumerate(self.unets):
            [logits] = unet(functional.avg_pool2d(pixels, 2**halvings).permute(0, 2, 3, 1))
            found = self.probabilities(logits.flatten(3)).to(logits.dtype)
            maps.append(upsampled(found.permute(0, 3, 1, 2), 2**halvings))
        return [as_logits(self.join(torch.cat(maps, 1)))]
