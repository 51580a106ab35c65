"""A model as an ONNX graph, which runs without torch."""

import io
import warnings

import numpy as np
import onnx
import torch
from torch import Tensor

from docsynth.geometry import Pixels
from docsynth_models.networks.inference import InferenceModel
from docsynth_models.onnx_session import INPUT, start_session

_HALF = ".half"


def to_onnx(model: InferenceModel) -> bytes:
    """Exports a model that is on the CPU, for images of any size."""
    axes = {INPUT: {0: "count", 1: "height", 2: "width"}}
    axes |= {name: {0: "count", 2: f"{name} height", 3: f"{name} width"} for name in model.names}
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter takes under a second, so every checkpoint can have its graph.
        torch.onnx.export(
            model,
            (torch.zeros(1, 70, 100, 3, dtype=torch.uint8),),
            file,  # type: ignore[arg-type]
            input_names=[INPUT],
            output_names=model.names,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
            do_constant_folding=False,  # so that the graph holds the weights as they are, by their names
        )
    exported = onnx.load_from_string(file.getvalue())
    _halve_kernels(exported.graph)
    return bytes(exported.SerializeToString())


def weights_of(graph: bytes) -> dict[str, Tensor]:
    """The weights of the network that a graph was exported from."""
    stored = onnx.load_from_string(graph).graph
    arrays = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in stored.initializer}
    return {
        name.removeprefix("network.").removesuffix(_HALF): torch.tensor(array)
        for name, array in arrays.items()
    }


def disagreement(graph: bytes, model: InferenceModel, images: Pixels) -> float:
    """The largest difference in any probability between onnxruntime and torch."""
    session = start_session(graph, torch.get_num_threads())
    by_onnx = session.run(model.names, {INPUT: images})
    by_torch = model.predict(images).values()
    return float(np.max([np.abs(one - other).max() for one, other in zip(by_onnx, by_torch, strict=True)]))


def _halve_kernels(graph: onnx.GraphProto) -> None:
    """Stores kernels as float16. onnxruntime casts them back once, as it loads the graph."""
    for tensor in graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT and len(tensor.dims) > 1:
            name = tensor.name
            half = onnx.numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(onnx.numpy_helper.from_array(half, name + _HALF))
            cast = onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, cast)
