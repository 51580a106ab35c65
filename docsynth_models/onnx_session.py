"""Starting ONNX Runtime, which runs a network without torch."""

import os
from importlib.util import find_spec
from typing import Any

import joblib

from docsynth.errors import DocsynthError

INPUT = "image"
"""The name under which a graph takes its images."""
_FATAL_ONLY = 4  # errors come as exceptions, and are told once


def start_session(graph: bytes, threads: int) -> Any:
    """An onnxruntime session on the CPU; 0 threads means all."""
    if find_spec("onnxruntime") is None:
        raise DocsynthError("models need onnxruntime: run pip install onnxruntime, or use Python 3.14")
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it reports to Microsoft, from its import on
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or joblib.cpu_count()  # its own count ignores a container's limit
    options.enable_mem_pattern = False  # a pattern is kept for every size of page, and pages all differ
    options.log_severity_level = _FATAL_ONLY
    try:
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors have no other base in common
        raise ValueError(error) from None
