"""A buffer on the device that shuffles crops, and shows them again when the workers fall behind."""

import queue
import threading
from collections.abc import Iterator

import torch

from docsynth_models.notices import cause, fall_back
from docsynth_models.train.data.loader import CropBatch, CropStream
from docsynth_models.train.data.workers import start_workers

_HOST_BYTES = 300e6
_CARD_FRACTION = 0.1  # of its free memory, at most
_MOST_BUFFERED = 128  # batches
_MOST_READY = 4  # batches that wait to enter the buffer
_MOST_SHOWINGS = 4
"""How often a crop may be shown, on average, before training waits for the workers."""


class ShuffleBuffer:
    """Gives batches of random crops. Each fresh crop replaces one that is shown."""

    def __init__(self, crops: CropStream, device: torch.device, workers: int) -> None:
        self.device = device
        self.batch = crops.batch
        self.crops_loaded = 0
        self.crops_shown = 0
        self._buffer: CropBatch = []
        self._filled = 0
        self._ready: queue.Queue[CropBatch | Exception] = queue.Queue(_MOST_READY)
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None
        self._earlier_step: torch.cuda.Event | None = None
        self._inline = iter(crops)
        if workers:
            self._start(crops, workers)

    def __next__(self) -> CropBatch:
        if self.device.type == "cuda":
            self._keep_pace()
        fresh = self._fresh()
        self.crops_shown += self.batch
        if fresh and not self._buffer:
            self._allocate(fresh)
        if fresh and self._filled < len(self._buffer[0]):
            self._append(fresh)
            fresh = []
        chosen = torch.randperm(self._filled)[: self.batch].to(self.device, non_blocking=True)
        batch = [stored.index_select(0, chosen) for stored in self._buffer]
        if fresh:
            for stored, part in zip(self._buffer, fresh, strict=True):
                stored[chosen] = part
        return batch

    def close(self) -> None:
        """Stops the workers."""
        self._closed.set()
        while self._thread and self._thread.is_alive():
            while not self._ready.empty():
                self._ready.get()
            self._thread.join(0.05)

    def _start(self, crops: CropStream, workers: int) -> None:
        try:
            loader = start_workers(crops, workers, pin_memory=self.device.type == "cuda")
        except OSError as error:  # even their locks need some shared memory
            fall_back(f"the workers cannot start ({cause(error)})", "loading pages between steps")
            return
        self._thread = threading.Thread(target=self._relay, args=[loader], daemon=True)
        self._thread.start()

    def _allocate(self, example: CropBatch) -> None:
        size = _HOST_BYTES
        if self.device.type == "cuda":
            free, _ = torch.cuda.mem_get_info(self.device)
            size = _CARD_FRACTION * free
        room = int(size // sum(part.nbytes for part in example))
        slots = self.batch * max(1, min(room, _MOST_BUFFERED))
        self._buffer = [part.new_empty(slots, *part.shape[1:]) for part in example]

    def _append(self, fresh: CropBatch) -> None:
        for stored, part in zip(self._buffer, fresh, strict=True):
            stored[self._filled : self._filled + self.batch] = part
        self._filled += self.batch

    def _keep_pace(self) -> None:
        """Stays one step ahead of the GPU. Racing on would show old crops before fresh ones are due."""
        if self._earlier_step is not None:
            self._earlier_step.synchronize()
        self._earlier_step = torch.cuda.current_stream().record_event()

    def _fresh(self) -> CropBatch:
        """Gives a fresh batch, or nothing if none is ready and old crops can still be shown."""
        starved = self.crops_shown >= _MOST_SHOWINGS * self.crops_loaded
        try:
            fresh = self._ready.get(block=starved) if self._thread else next(self._inline)
        except queue.Empty:
            return []
        if isinstance(fresh, Exception):
            raise fresh
        self.crops_loaded += self.batch
        return [part.to(self.device, non_blocking=True) for part in fresh]

    def _relay(self, loader: Iterator[CropBatch | Exception]) -> None:
        """Moves batches to a queue, which unlike a DataLoader can say whether it has one ready."""
        try:
            while not self._closed.is_set():
                self._ready.put(next(loader))
        except Exception as error:
            self._ready.put(error)
