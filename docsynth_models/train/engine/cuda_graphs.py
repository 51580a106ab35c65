"""CUDA graphs. A step is hundreds of short kernels, which take longer to launch one by one than to run."""

from collections.abc import Callable

import torch

WARM_UP = 3
"""Calls that run as usual, while cuDNN picks algorithms, code compiles and optimisers make their state."""


class Graphed:
    """A function that reads and writes only tensors that stay in place. Each call runs it exactly once."""

    def __init__(self, function: Callable[[], None]) -> None:
        self._function = function
        self._calls = 0
        self._stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]
        self._graph = torch.cuda.CUDAGraph()

    def __call__(self) -> None:
        self._calls += 1
        if self._calls <= WARM_UP + 1:
            torch.cuda.synchronize()
            torch.backends.cudnn.benchmark = True  # here only: validation pages have ever new sizes
            with torch.cuda.stream(self._stream) if self._calls <= WARM_UP else self._capturing():
                self._function()
            torch.backends.cudnn.benchmark = False
            torch.cuda.synchronize()
        if self._calls > WARM_UP:
            self._graph.replay()

    def _capturing(self) -> torch.cuda.graph:
        # The loader's thread goes on pinning memory, which the default mode would take for an error.
        return torch.cuda.graph(self._graph, stream=self._stream, capture_error_mode="thread_local")
