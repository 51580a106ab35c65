"""A predictor as an ONNX graph, which runs without torch."""

import io
import warnings

import numpy as np
import onnx
import torch

from docsynth.geometry import Pixels
from docsynth_models.networks.predictor import Predictor
from docsynth_models.onnx_session import start_session

INPUT = "image"


def to_onnx(predictor: Predictor) -> bytes:
    """The predictor must be on the CPU."""
    axes = {INPUT: {0: "count", 1: "height", 2: "width"}}
    axes |= {name: {0: "count", 2: f"{name} height", 3: f"{name} width"} for name in predictor.names}
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter takes under a second, so every checkpoint can have its graph.
        torch.onnx.export(
            predictor,
            (torch.zeros(1, 70, 100, 3, dtype=torch.uint8),),
            file,  # type: ignore[arg-type]
            input_names=[INPUT],
            output_names=predictor.names,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load_from_string(file.getvalue())
    _halve_kernels(model.graph)
    return bytes(model.SerializeToString())


def disagreement(graph: bytes, predictor: Predictor, images: Pixels) -> float:
    """The largest difference in any probability between onnxruntime and torch."""
    session = start_session(graph, torch.get_num_threads())
    pairs = zip(
        session.run(predictor.names, {INPUT: images}), predictor.predict(images).values(), strict=True
    )
    return float(np.max([np.abs(theirs - ours).max() for theirs, ours in pairs]))


def _halve_kernels(graph: onnx.GraphProto) -> None:
    """Store kernels as float16. onnxruntime casts them back once, as it loads the graph."""
    for tensor in graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT and len(tensor.dims) > 1:
            name, half = tensor.name, onnx.numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(onnx.numpy_helper.from_array(half, f"{name}.half"))
            graph.node.insert(
                0, onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            )
