"""The processes that cut crops, and how their batches reach the one that trains."""

import os
import pickle
import shutil
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from multiprocessing.context import SpawnContext
from multiprocessing.reduction import ForkingPickler
from pathlib import Path
from typing import Any

import torch
from joblib.externals.loky.backend import get_context
from PIL import Image
from torch.utils.data import DataLoader

from docsynth.errors import DocsynthError
from docsynth.geometry import Array
from docsynth.parallel.setup import ONE_THREAD, prepare_worker
from docsynth_models.notices import cause, fall_back
from docsynth_models.train.data.loader import CropBatch, CropStream

_SHARED_MEMORY = Path("/dev/shm")
_AHEAD = 2
"""The batches that a worker may make before the one that trains asks for them."""


def start_workers(crops: CropStream, workers: int, pin_memory: bool) -> Iterator[CropBatch | DocsynthError]:
    """Starts processes that cut crops, and gives their batches. They end when the iterator is dropped."""
    loader = DataLoader(
        crops,
        batch_size=None,
        num_workers=workers,
        prefetch_factor=_AHEAD,
        collate_fn=_Sender(workers * int(os.environ.get("LOCAL_WORLD_SIZE", 1))),
        pin_memory=pin_memory,
        worker_init_fn=partial(_prepare, Image.MAX_IMAGE_PIXELS),
        multiprocessing_context=_WorkerContext(),
    )
    return _received(iter(loader))


class _WorkerContext(SpawnContext):
    """Has loky's processes, which do not run the user's script again.

    Its queues stay the standard library's, since only those pass tensors through shared memory.
    """

    Process = staticmethod(partial(get_context("loky").Process, env=ONE_THREAD))  # type: ignore[assignment]


def _prepare(max_pixels: int | None, _worker: int) -> None:
    prepare_worker(max_pixels)


@dataclass(frozen=True)
class _Shared:
    """A batch that is in shared memory already. It arrives as its tensors."""

    pickled: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (self.pickled,)


@dataclass(frozen=True)
class _Piped:
    """A batch that goes through the queue's pipe, which is slower."""

    arrays: list[Array]
    problem: str

    @staticmethod
    def of(batch: CropBatch, problem: str) -> "_Piped":
        return _Piped([part.numpy() for part in batch], problem)


class _Sender:
    """Shares batches in a worker's own thread. The queue's would drop an error, and training would hang.

    It writes over its earlier batches, since new shared memory can cost half as much as making the pages.
    """

    def __init__(self, senders: int) -> None:
        self._senders = senders
        self._sent: deque[CropBatch] = deque()

    def __call__(self, batch: Any) -> _Shared | _Piped | DocsynthError:
        if isinstance(batch, DocsynthError):
            return batch
        if len(self._sent) > _AHEAD:  # the oldest has been received and copied
            batch = [old.copy_(part) for old, part in zip(self._sent.popleft(), batch, strict=True)]
        elif not self._has_room_for(batch):
            return _Piped.of(batch, f"{_SHARED_MEMORY} is too small (Docker sets it by --shm-size)")
        try:
            pickled = bytes(ForkingPickler.dumps(batch))
        except (RuntimeError, OSError) as error:
            return _Piped.of(batch, f"shared memory cannot be used ({cause(error)})")
        self._sent.append(batch)
        return _Shared(pickled)

    def _has_room_for(self, batch: CropBatch) -> bool:
        """Older versions of torch crash when it is full, so all who may write at once must fit."""
        needed = self._senders * sum(part.nbytes for part in batch)
        return not _SHARED_MEMORY.is_dir() or shutil.disk_usage(_SHARED_MEMORY).free >= needed


def _received(loader: Iterator[CropBatch | _Piped | DocsynthError]) -> Iterator[CropBatch | DocsynthError]:
    is_said = False
    for batch in loader:
        if isinstance(batch, DocsynthError):
            yield batch
        elif isinstance(batch, _Piped):
            if not is_said:
                fall_back(batch.problem, "passing batches through pipes")
                is_said = True
            yield [torch.from_numpy(array) for array in batch.arrays]
        else:  # its worker will write over it, unless pinning has made a copy already
            yield [part.clone() if part.untyped_storage().is_shared() else part for part in batch]
