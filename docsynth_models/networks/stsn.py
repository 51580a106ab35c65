"""The Semantic Text Segmentation Network: a U-Net of six levels, and a cascade of six predictions.

Each level has a left block L, a right block R and a prediction block P. Their filters are those of the
paper's Table 1, but the wiring is inferred from its prose:

- R6 reads L6. R5 and R4 read the upsampled R below, and their L through a skip block. R3, R2 and R1 read
  only the upsampled R below.
- P6 reads R6. Every other P reads its R and the upsampled probabilities of the P below.
- Batch normalisation and a ReLU follow every convolution but the last of each P.
- Upsampling repeats pixels. The target of a coarse pixel is the class at its centre.
"""

from collections.abc import Sequence
from typing import ClassVar

from torch import Tensor, nn

from docsynth_models.networks.base import Network
from docsynth_models.networks.packing import BatchNorm, Conv, cells, concatenated, from_cells, pooled

Layers = Sequence[tuple[int, int | tuple[int, int]]]
"""The filters and kernel of each convolution in a block."""

# The paper's Table 1, from level 1 to level 6.
LEFT: list[Layers] = [[(n, k), (n, 1)] for n, k in [(16, 7), (32, 5), (48, 3), (64, 3), (64, 3), (64, 3)]]
RIGHT: list[Layers] = [[(n, k), (n, 1)] for n, k in [(8, 13), (12, 9), (16, 5)]]
_DEEP_RIGHT: Layers = [(64, 3), (128, (1, 3)), (64, 1)]
RIGHT += 3 * [_DEEP_RIGHT]
PREDICTION = [(8, 7, 13), (8, 5, 9), (12, 3, 5), (16, 3, 3), (16, 3, 3), (16, 3, 3)]
"""The first convolution's filters and kernel, and the kernel of the second."""
SKIP: Layers = [(64, 1)]
_PACKED_CELLS = [4, 2, 1, 1, 1, 1]  # the first three levels then share one grid


def block(inputs: int, layers: Layers, upsample: bool = False) -> nn.Sequential:
    """Convolutions, each with batch normalisation and a ReLU."""
    modules: list[nn.Module] = []
    for filters, kernel in layers:
        conv = Conv(inputs, filters, kernel, bias=False, upsample=upsample and not modules)
        modules += [conv, BatchNorm(filters), nn.ReLU()]  # in place on a packed view, it would cost copies
        inputs = filters
    return nn.Sequential(*modules)


def prediction_block(inputs: int, level: int, classes: int) -> nn.Sequential:
    """The block that gives a level's logits."""
    filters, first, second = PREDICTION[level]
    return block(inputs, [(filters, first)]).append(Conv(filters, classes, second, bias=True))


class Features(nn.Module):
    """The feature module. It gives the output of each right block, level 1 first."""

    def __init__(self, depth: int) -> None:
        super().__init__()
        left = [3, *(layers[-1][0] for layers in LEFT)]  # the channels that go into each left block
        right = [layers[-1][0] for layers in RIGHT]  # those that come out of each right block
        self.channels = right[:depth]
        self.cells = [1] * depth
        skipped = depth - 3, depth - 2  # the two levels above the deepest
        self.left = nn.ModuleList(map(block, left, LEFT[:depth]))
        self.skip = nn.ModuleDict({str(level): block(left[level + 1], SKIP) for level in skipped})
        self.right = nn.ModuleList(
            block(right[level + 1] + SKIP[0][0], RIGHT[level])
            if level in skipped
            else block(right[level + 1], RIGHT[level], upsample=True)
            for level in range(depth - 1)
        ).append(block(left[depth], RIGHT[depth - 1]))

    def forward(self, pixels: Tensor) -> list[Tensor]:
        left = [self.left[0](pixels)]
        for level in range(1, len(self.left)):
            left.append(self.left[level](pooled(left[-1], self.cells[level - 1])))
        right = [self.right[-1](left.pop())]
        for level in reversed(range(len(left))):
            below = right[0]
            if str(level) in self.skip:
                below = concatenated(self.skip[str(level)](left[level]), below, self.cells[level])
            right.insert(0, self.right[level](below))
        return right


class Stsn(Network):
    levels = 6
    depth: ClassVar[int] = 6
    """The levels of the feature module."""

    def __init__(self, classes: Sequence[int]) -> None:
        super().__init__(classes)
        self.features = Features(self.depth)
        total = sum(classes)
        self.predictions = nn.ModuleList(
            prediction_block(channels + (total if level < self.levels - 1 else 0), level, total)
            for level, channels in enumerate(self.features.channels[: self.levels])
        )

    def pack(self) -> None:
        features = self.features
        features.cells = _PACKED_CELLS[: self.depth]
        for blocks in features.left, features.skip, features.right, self.predictions:
            for level, layers in blocks.named_children():
                cell = features.cells[int(level)]
                for module in layers.modules():
                    if isinstance(module, Conv) and cell > 1:
                        module.pack(cell)

    def forward(self, images: Tensor) -> list[Tensor]:
        right = self.features(self.normalised(images, self.features.cells[0]))
        levels: list[Tensor] = []
        for level in reversed(range(self.levels)):
            features = right[level]
            cell = self.features.cells[level]
            if levels:
                below = self.probabilities(levels[0]).to(features.dtype)
                features = concatenated(features, from_cells(below), cell)
            levels.insert(0, cells(self.predictions[level](features), cell))
        return [logits.permute(0, 1, 2, 5, 3, 4) for logits in levels]
