"""An endless stream of fresh crops."""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import cloudpickle
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import IterableDataset, get_worker_info

from docsynth.errors import DocsynthError
from docsynth.io.pages import LabelledRef
from docsynth.masks import Scheme
from docsynth.randomness import stream
from docsynth.sample import Sample
from docsynth_models.train.data.crops import Crop, CropSampler
from docsynth_models.train.data.ignore import with_ignore_regions
from docsynth_models.train.data.sources import PageSource
from docsynth_models.train.tuning.teacher import Lesson, Teacher

CropBatch = Sequence[Tensor]
"""Images as uint8 N x H x W x 3, and masks as uint8 N x layers x H x W."""


@dataclass(frozen=True)
class WeightedSource:
    """A source of pages, how often it is drawn from, and how its pages become crops."""

    source: PageSource
    weight: float
    sampler: CropSampler
    partial_labels: bool = False
    """Whether what its labels leave in doubt is ignored."""
    teacher: Teacher | None = None
    """Supplies the labels that its pages lack."""

    def lesson(self, labelled: Sample | LabelledRef, scheme: Scheme) -> Lesson:
        """One of its pages as it is learnt."""
        image = labelled.image
        page = with_ignore_regions(labelled.page, image, scheme) if self.partial_labels else labelled.page
        if self.teacher is None or isinstance(labelled, Sample):
            return Lesson(image, page)
        return self.teacher.lesson(labelled, image, page)


class CropStream(IterableDataset[CropBatch | DocsynthError]):
    """Batches of fresh crops, for ever. Each worker of each process reads pages of its own."""

    def __init__(
        self,
        sources: Sequence[WeightedSource],
        scheme: Scheme,
        batch: int,
        key: object,
        rank: int = 0,
        world_size: int = 1,
    ) -> None:
        self._sources = cloudpickle.dumps(sources)  # a generator can hold a user's own classes
        self.scheme = scheme
        self.batch = batch
        self.key = key
        self.rank = rank
        self.world_size = world_size

    def __iter__(self) -> Iterator[CropBatch | DocsynthError]:
        info = get_worker_info()
        worker = info.id if info else 0
        workers = info.num_workers if info else 1
        crops = self._crops(self.rank * workers + worker, self.world_size * workers)
        try:
            while True:
                parts = zip(*islice(crops, self.batch), strict=True)
                yield [torch.from_numpy(np.stack(part)) for part in parts]
        except DocsynthError as error:
            yield error  # raised here, the loader would wrap it in a traceback

    def _crops(self, reader: int, readers: int) -> Iterator[Crop]:
        sources: Sequence[WeightedSource] = pickle.loads(self._sources)
        streams = [(mixed, mixed.source.shuffled(self.key, reader, readers)) for mixed in sources]
        weights = [mixed.weight for mixed in sources]
        random = stream(self.key, "crops", reader)
        while True:
            [(chosen, pages)] = random.choices(streams, weights)
            image, page, zoom = chosen.lesson(next(pages), self.scheme)
            sampler = replace(chosen.sampler, area=round(chosen.sampler.area * zoom))
            yield from sampler.crops(image, page, self.scheme, random)
