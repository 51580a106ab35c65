"""Options under which a training run takes a moment, the pages that it would take, and single steps."""

import torch

from docsynth.io.omissions import Omissions
from docsynth.masks import named_scheme
from docsynth_models.networks import build
from docsynth_models.networks.base import Network, as_logits
from docsynth_models.train.data.sources import open_sources
from docsynth_models.train.engine.distributed import ProcessGroup
from docsynth_models.train.learner import Learner
from docsynth_models.train.recipes import RECIPES
from docsynth_models.train.settings import Settings

QUICK = {"device": "cpu", "threads": 1, "workers": 0, "validation_pages": 2}
QUICK_OPTIONS = [f"--{name.replace('_', '-')}={value}" for name, value in QUICK.items()]
LARGE_TYPE = {"layout": "content", "content": "list", "body.size": [7, 9], "title.size": [10, 12]}


def open_data(path, **settings):
    """The pages of one DATA to train on, and those to validate on."""
    sources = open_sources(Settings(data=(path,), **settings), Omissions())
    return sources.training[0], *sources.validation


def learner(name, recipe="default", device="cpu", scheme="slides", fast=True, compiled=False):
    """A new network with its optimisers, always with the same first weights."""
    torch.manual_seed(0)
    scheme = named_scheme(scheme)
    group = ProcessGroup(torch.device(device))
    network = Tiny([len(scheme.layer().classes)]) if name == "tiny" else build(name, scheme)
    return Learner(network, scheme, RECIPES[recipe], group, fast, compiled)


def losses(learner, steps, shape=(2, 32, 64)):
    """Takes the numbered steps, each with a batch and a rate of its own. Classes follow the red channel."""
    seen = []
    for step in steps:
        random = torch.Generator().manual_seed(step)
        images = torch.randint(256, (*shape, 3), generator=random, dtype=torch.uint8)
        masks = torch.stack([images[..., 0] % count for count in learner.network.classes], 1)
        learner.step([part.to(learner.group.device) for part in (images, masks)], 1e-3 / (1 + step))
        seen.append(learner.loss.item())
    return seen


class Tiny(Network):
    """A kernel for Muon, a head for Adam and running statistics, at next to no cost."""

    def __init__(self, classes):
        super().__init__(classes)
        self.body = torch.nn.Sequential(torch.nn.Conv2d(3, 8, 3, padding=1), torch.nn.BatchNorm2d(8))
        self.head = torch.nn.Conv2d(8, sum(classes), 1)

    def forward(self, images):
        return [as_logits(self.head(self.body(self.normalised(images, 1)).relu()))]
