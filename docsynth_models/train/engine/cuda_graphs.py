"""CUDA graphs. A step is hundreds of short kernels, which take longer to launch one by one than to run."""

import gc
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import torch

from docsynth.memory import collector_paused
from docsynth_models.notices import cause, fall_back

WARM_UP = 3
"""Calls that run as usual, while cuDNN picks algorithms, code compiles and optimisers make their state."""

Phase = Callable[[], None]
"""A part of a step that reads and writes only tensors that stay in place."""


class Graphs:
    """Runs the phases of a step, each from a graph once it is warm.

    If one cannot be captured, none is replayed. A phase that runs as usual puts its gradients in new
    places, and the next one's graph would go on reading the old ones.
    """

    def __init__(self) -> None:
        self._stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]
        self._calls: Counter[str] = Counter()
        self._graphs: dict[str, torch.cuda.CUDAGraph] = {}
        self._given_up = False

    def run(self, phase: Phase) -> None:
        """Has the GPU do a phase's work exactly once."""
        name = phase.__name__
        if self._calls[name] == WARM_UP and not self._given_up:
            self._try_to_capture(phase)
        if name in self._graphs:
            self._graphs[name].replay()
        elif self._given_up:
            phase()
        else:
            with self._setting_up():
                phase()
        self._calls[name] += 1

    def _try_to_capture(self, phase: Phase) -> None:
        """A capture computes nothing, so one that fails leaves the weights and the optimisers untouched."""
        try:
            graph = torch.cuda.CUDAGraph()
            # The loader's thread goes on pinning memory, which the default mode would take for an error.
            capturing = torch.cuda.graph(graph, stream=self._stream, capture_error_mode="thread_local")
            gc.collect()  # freeing an earlier run's graph would spoil the capture
            with collector_paused(), self._setting_up(), capturing:
                phase()
            self._graphs[phase.__name__] = graph
        except Exception as error:
            fall_back(f"the step cannot be captured ({cause(error)})", "training without CUDA graphs")
            self._given_up = True
            self._graphs.clear()
            _release_generator()

    @contextmanager
    def _setting_up(self) -> Iterator[None]:
        """Works on a stream of its own, and always leaves it. `torch.cuda.graph` does not, if it fails."""
        torch.cuda.synchronize()
        torch.backends.cudnn.benchmark = True  # here only: validation pages have ever new sizes
        try:
            with torch.cuda.stream(self._stream):
                yield
        finally:
            torch.backends.cudnn.benchmark = False
            torch.cuda.synchronize()


def _release_generator() -> None:
    """After a failed capture, some versions of torch refuse random numbers until their state is replaced."""
    generator = torch.cuda.default_generators[torch.cuda.current_device()]
    generator.graphsafe_set_state(generator.clone_state())
