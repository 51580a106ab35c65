"""Batches for the network: workers cut crops, and a rolling buffer on the device shuffles and reuses them."""

import pickle
import queue
import sys
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from types import ModuleType

import cloudpickle
import cv2
import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from docsynth.errors import DocsynthError
from docsynth.masks import Scheme
from docsynth.randomness import stream
from docsynth_models.train.crops import Crop, CropSampler
from docsynth_models.train.ignore import without_doubts
from docsynth_models.train.sources import Source

Batch = Sequence[Tensor]
"""Images as uint8 N x H x W x 3, and masks as uint8 N x layers x H x W."""
_BUFFER_BYTES = {"cpu": 300e6, "cuda": 1500e6}
_MOST_BUFFERED = 128  # batches
_MOST_SHOWINGS = 4
"""How often a crop may be shown, on average, before training waits for the workers."""


@dataclass(frozen=True)
class WeightedSource:
    source: Source
    weight: float
    framing: CropSampler


class Batches(IterableDataset[Batch | DocsynthError]):
    """Fresh crops for ever. Each worker of each process reads pages of its own."""

    def __init__(
        self,
        shares: Sequence[WeightedSource],
        scheme: Scheme,
        batch: int,
        key: object,
        rank: int = 0,
        ranks: int = 1,
    ) -> None:
        self._shares = cloudpickle.dumps(shares)  # a generator can hold a user's own classes
        self._max_pixels = Image.MAX_IMAGE_PIXELS
        self.scheme, self.batch, self.key, self.rank, self.ranks = scheme, batch, key, rank, ranks

    def __iter__(self) -> Iterator[Batch | DocsynthError]:
        worker, workers = (info.id, info.num_workers) if (info := get_worker_info()) else (0, 1)
        if info:
            cv2.setNumThreads(1)
            Image.MAX_IMAGE_PIXELS = self._max_pixels  # a worker takes the caller's limit
        crops = self._crops(self.rank * workers + worker, self.ranks * workers)
        try:
            while True:
                parts = zip(*islice(crops, self.batch), strict=True)
                yield [torch.from_numpy(np.stack(part)) for part in parts]
        except DocsynthError as error:
            yield error  # raised here, the loader would wrap it in a traceback

    def _crops(self, reader: int, readers: int) -> Iterator[Crop]:
        shares: Sequence[WeightedSource] = pickle.loads(self._shares)
        pages = [share.source.shuffled(self.key, reader, readers) for share in shares]
        random, weights = stream(self.key, "crops", reader), [share.weight for share in shares]
        while True:
            [chosen] = random.choices(range(len(shares)), weights)
            item, share = next(pages[chosen]), shares[chosen]
            image = item.image
            page = item.page if share.source.scheme else without_doubts(item.page, image, self.scheme)
            yield from share.framing.crops(image, page, self.scheme, random)


class ShuffleBuffer:
    """Each fresh crop replaces one that is shown. When none is ready, old ones are shown again."""

    def __init__(self, batches: Batches, device: torch.device, workers: int) -> None:
        self.device, self.batch = device, batches.batch
        self.loaded = self.shown = 0
        """Counts of crops."""
        self._buffer: Batch = []
        self._filled = 0
        self._ready: queue.Queue[Batch | Exception] = queue.Queue(4)
        self._closed = threading.Event()
        self._thread = None
        self._earlier: torch.cuda.Event | None = None
        if workers:
            loader = DataLoader(
                batches,
                batch_size=None,
                num_workers=workers,
                pin_memory=device.type == "cuda",
                multiprocessing_context="spawn",
            )
            self._thread = threading.Thread(target=self._relay, args=[_started(loader)], daemon=True)
            self._thread.start()
        else:
            self._inline = iter(batches)

    def __next__(self) -> Batch:
        if self.device.type == "cuda":
            self._keep_pace()
        fresh = self._fresh()
        self.shown += self.batch
        if fresh and not self._buffer:
            room = int(_BUFFER_BYTES[self.device.type] // sum(part.nbytes for part in fresh))
            slots = self.batch * max(1, min(room, _MOST_BUFFERED))
            self._buffer = [part.new_empty(slots, *part.shape[1:]) for part in fresh]
        if fresh and self._filled < len(self._buffer[0]):
            for stored, part in zip(self._buffer, fresh, strict=True):
                stored[self._filled : self._filled + self.batch] = part
            self._filled, fresh = self._filled + self.batch, []
        chosen = torch.randperm(self._filled, device=self.device)[: self.batch]
        batch = [stored.index_select(0, chosen) for stored in self._buffer]
        for stored, part in zip(self._buffer, fresh, strict=False):
            stored.index_copy_(0, chosen, part)
        return batch

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            while self._thread.is_alive():
                while not self._ready.empty():
                    self._ready.get()
                self._thread.join(0.05)

    def _keep_pace(self) -> None:
        """Stay one step ahead of the GPU. Racing on would show old crops before fresh ones are due."""
        if self._earlier is not None:
            self._earlier.synchronize()
        self._earlier = torch.cuda.current_stream().record_event()

    def _fresh(self) -> Batch:
        try:
            starved = self.shown >= _MOST_SHOWINGS * self.loaded
            fresh = self._ready.get(block=starved) if self._thread else next(self._inline)
        except queue.Empty:
            return []
        if isinstance(fresh, Exception):
            raise fresh
        self.loaded += self.batch
        return [part.to(self.device, non_blocking=True) for part in fresh]

    def _relay(self, loader: Iterator[Batch | Exception]) -> None:
        """A DataLoader cannot say whether it has a batch ready, and a queue can."""
        try:
            while not self._closed.is_set():
                self._ready.put(next(loader))
        except Exception as error:
            self._ready.put(error)


def _started(loader: DataLoader[Batch | DocsynthError]) -> Iterator[Batch | DocsynthError]:
    """Spawned workers first run the main script again, unless there is none. Ours need nothing from it."""
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        return iter(loader)
    finally:
        sys.modules["__main__"] = script
