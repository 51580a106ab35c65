"""dhSegment (Ares Oliveira, Seguin and Kaplan, 2018): a ResNet-50, and a U-Net's way up.

Unlike the original, it has plain batch normalisation throughout.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from docsynth_models.networks.base import GREY, SPREAD, Network, as_logits, upsampled
from docsynth_models.networks.stsn import block
from docsynth_models.networks.weights import fetch_pretrained, read_tensors

_PRETRAINED = "timm/resnet50.tv_in1k"  # torchvision's own ImageNet weights, as safetensors
_MEAN = (123.7, 116.3, 103.5)  # of ImageNet, in grey levels
_DEVIATION = (58.4, 57.1, 57.4)
_WIDEST = 512  # the two deepest stages are narrowed to this
_UP = [(512, 512), (512, 256), (256, 128), (64, 64), (3, 32)]
"""The channels that come across from the encoder, and those that go on, from a 16th of the size upwards."""


class DhSegment(Network):
    has_backbone = True
    needs = ("torchvision", "huggingface_hub")
    mean: Tensor
    deviation: Tensor

    def __init__(self, classes: Sequence[int]) -> None:
        from torchvision.models import resnet50

        super().__init__(classes)
        self.encoder = resnet50()
        del self.encoder.fc
        self.narrow = nn.ModuleList(block(channels, [(_WIDEST, 1)]) for channels in (1024, 2048))
        self.up = nn.ModuleList()
        below = _WIDEST
        for across, channels in _UP:
            self.up.append(block(below + across, [(channels, 3)]))
            below = channels
        self.head = nn.Conv2d(below, sum(classes), 1)
        self.register_buffer("mean", (torch.tensor(_MEAN).view(3, 1, 1) - GREY) / SPREAD, persistent=False)
        self.register_buffer("deviation", torch.tensor(_DEVIATION).view(3, 1, 1) / SPREAD, persistent=False)

    def load_pretrained(self) -> None:
        weights = read_tensors(fetch_pretrained(_PRETRAINED))
        self.encoder.load_state_dict({name: t for name, t in weights.items() if not name.startswith("fc.")})

    def forward(self, images: Tensor) -> list[Tensor]:
        pixels = self.normalised(images, 1)
        encoder = self.encoder
        stem = encoder.relu(encoder.bn1(encoder.conv1((pixels - self.mean) / self.deviation)))
        stages = [pixels, stem, encoder.layer1(encoder.maxpool(stem))]
        for layer in encoder.layer2, encoder.layer3, encoder.layer4:
            stages.append(layer(stages[-1]))
        stages[-2:] = [narrow(stage) for narrow, stage in zip(self.narrow, stages[-2:], strict=True)]
        features = stages.pop()
        for up in self.up:
            features = up(torch.cat([upsampled(features, mode="bilinear"), stages.pop()], 1))
        return [as_logits(self.head(features))]
