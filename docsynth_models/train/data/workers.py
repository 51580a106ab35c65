"""The processes that cut crops, and how their batches reach the one that trains."""

import os
import pickle
import shutil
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


def start_workers(crops: CropStream, workers: int, pin_memory: bool) -> Iterator[CropBatch | DocsynthError]:
    """Starts processes that cut crops, and gives their batches. They end when the iterator is dropped."""
    loader = DataLoader(
        crops,
        batch_size=None,
        num_workers=workers,
        collate_fn=partial(_sent, workers * int(os.environ.get("LOCAL_WORLD_SIZE", 1))),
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


def _sent(senders: int, batch: Any) -> _Shared | _Piped | DocsynthError:
    """Shares a batch in the worker's own thread. The queue's would drop an error, and training would hang."""
    if isinstance(batch, DocsynthError):
        return batch
    # Older versions of torch crash when it is full, so there must be room for all who may write at once.
    needed = senders * sum(part.nbytes for part in batch)
    if _SHARED_MEMORY.is_dir() and shutil.disk_usage(_SHARED_MEMORY).free < needed:
        problem = f"{_SHARED_MEMORY} is too small (Docker sets it by --shm-size)"
    else:
        try:
            return _Shared(bytes(ForkingPickler.dumps(batch)))
        except (RuntimeError, OSError) as error:
            problem = f"shared memory cannot be used ({cause(error)})"
    return _Piped([part.numpy() for part in batch], problem)


def _received(loader: Iterator[CropBatch | _Piped | DocsynthError]) -> Iterator[CropBatch | DocsynthError]:
    is_said = False
    for batch in loader:
        if not isinstance(batch, _Piped):
            yield batch
            continue
        if not is_said:
            fall_back(batch.problem, "passing batches through pipes")
            is_said = True
        yield [torch.from_numpy(array) for array in batch.arrays]
