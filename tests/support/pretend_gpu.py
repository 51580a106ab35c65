"""A CUDA GPU for machines that have none. The CPU plays the card, and in a capture `meta` plays the host.

It copies what torch does when things go wrong: a spoilt capture leaves its stream current and the random
generator locked.
"""

import gc
from contextlib import contextmanager
from types import SimpleNamespace

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

NAME = "Pretend GTX"
_NEEDS_THE_HOST = {torch.Tag.data_dependent_output, torch.Tag.dynamic_output_shape}
_TO_THE_HOST = torch.Tensor.cpu, torch.Tensor.numpy, torch.Tensor.tolist


def _tensors(*trees):
    return [leaf for leaf in tree_leaves(trees) if torch.is_tensor(leaf)]


def _is_gpu(value):
    return isinstance(value, str | torch.device) and str(value).startswith(("cuda", "mps"))


class Graph(TorchDispatchMode):
    """Plays CUDAGraph. A capture changes nothing, and a replay runs its operations on the same memory."""

    def __init__(self):
        super().__init__()
        self.tape = []
        self.replays = 0
        self.is_spoilt = False
        self._before = {}  # each storage that was met, with its bytes; None if the capture made it

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        if operation.namespace != "aten":
            return operation(*args, **kwargs)
        if _NEEDS_THE_HOST & set(operation.tags) or operation is torch.ops.aten.lift_fresh.default:
            self.spoil(f"{operation} waits for the host")
        if any(tensor.is_meta for tensor in _tensors(args, kwargs)):
            self.spoil(f"{operation} reads a tensor on the host")
        self._remember(_tensors(args, kwargs), is_new=False)
        result = operation(*args, **kwargs)
        self._remember(_tensors(result), is_new=True)
        if not (operation.is_view or torch.Tag.inplace_view in operation.tags):
            self.tape.append((operation, args, kwargs, _tensors(result)))
        return result

    def spoil(self, why):
        self.is_spoilt = True
        raise RuntimeError(f"CUDA error: {why}\nCUDA kernel errors might be asynchronously reported")

    def undo(self):
        """Puts back all that the capture wrote. What it allocated holds no numbers until a replay."""
        for storage, before in self._before.values():
            if before is None:
                storage.fill_(255)
            else:
                storage.copy_(before)

    @torch.no_grad()
    def replay(self):
        self.replays += 1
        with torch._C.DisableTorchFunction():
            for operation, args, kwargs, results in self.tape:
                for old, new in zip(results, _tensors(operation(*args, **kwargs)), strict=True):
                    old.copy_(new)

    def _remember(self, tensors, is_new):
        for tensor in tensors:
            storage = tensor.untyped_storage()
            if not tensor.is_meta and storage.data_ptr() not in self._before:
                self._before[storage.data_ptr()] = storage, None if is_new else storage.clone()


class PretendGpu(TorchFunctionMode):
    """While it is entered, what is asked of `cuda` or `mps` is done on the CPU. Its fields set the scene."""

    def __init__(self, patch):
        super().__init__()
        self.has_bfloat16 = True
        self.free_bytes = 80e9
        self.most_pixels = float("inf")
        """The largest input of a convolution, over its whole batch, for which there is memory."""
        self.convolution_error = None
        self.spoilt_capture = None
        """The index of a capture that fails as it ends."""
        self.asked_for = set()
        self.graphs = []
        self.stream = "default"
        self.generator_is_locked = False
        self._capturing = None
        self._install(patch)

    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        if self._capturing and function in _TO_THE_HOST:
            self._capturing.spoil(f"{function.__name__} waits for the host")
        if function is torch.conv2d:
            self._convolving(args[0])
        if function in (torch.device, torch._C._nn._parse_to):
            return function(*args, **kwargs)
        self.asked_for.update(str(value) for value in (*args, *kwargs.values()) if _is_gpu(value))
        args = ["cpu" if _is_gpu(value) else value for value in args]
        return function(*args, **{key: "cpu" if _is_gpu(value) else value for key, value in kwargs.items()})

    def _convolving(self, features):
        if self.convolution_error:
            raise RuntimeError(self.convolution_error)
        if features[:, 0].numel() > self.most_pixels:
            raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB. GPU 0 has")

    def _install(self, patch):
        event = SimpleNamespace(synchronize=lambda: None)
        generator = SimpleNamespace(clone_state=lambda: None, graphsafe_set_state=self._unlock)
        stand_ins = {
            "device_count": lambda: 1,
            "current_device": lambda: 0,
            "get_device_name": lambda device=None: NAME,
            "get_device_capability": lambda device=None: (8 if self.has_bfloat16 else 7, 0),
            "is_bf16_supported": lambda including_emulation=True: self.has_bfloat16 or including_emulation,
            "mem_get_info": lambda device=None: (self.free_bytes, self.free_bytes),
            "synchronize": lambda device=None: None,
            "manual_seed": lambda seed: None,
            "manual_seed_all": lambda seed: None,
            "current_stream": lambda: SimpleNamespace(record_event=lambda: event),
            "default_generators": [generator],
            "device": lambda device: self._on(self.stream),
            "Stream": lambda: "side",
            "stream": self._on,
            "CUDAGraph": Graph,
            "graph": self._capture,
        }
        for name, stand_in in stand_ins.items():
            patch.setattr(torch.cuda, name, stand_in)
        autocast, fork_rng = torch.autocast, torch.random.fork_rng
        patch.setattr(torch, "autocast", lambda device, *args, **kwargs: autocast("cpu", *args, **kwargs))
        patch.setattr(torch.random, "fork_rng", lambda devices: fork_rng([]))

    def _unlock(self, state):
        self.generator_is_locked = False

    @contextmanager
    def _on(self, stream):
        before, self.stream = self.stream, stream
        try:
            yield
        finally:
            self.stream = before

    @contextmanager
    def _capture(self, graph, stream, capture_error_mode):
        assert capture_error_mode == "thread_local", "the thread that pins memory would spoil it"
        graph.is_spoilt = len(self.graphs) == self.spoilt_capture
        graph.collector_was_on = gc.isenabled()
        self.graphs.append(graph)
        before, self.stream = self.stream, stream
        self._capturing, self.generator_is_locked = graph, True
        try:
            with torch.device("meta"), graph:
                yield
        finally:
            self._capturing = None
            graph.undo()
            if graph.is_spoilt:
                graph.spoil("operation failed due to a previous error during capture")
            self.stream, self.generator_is_locked = before, False
