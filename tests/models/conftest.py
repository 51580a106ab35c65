"""Perfect maps, and a hand-made network that reads a class from each pixel's colour."""

import gc
from importlib.util import find_spec

import numpy as np
import pytest

from docsynth import draw_mask
from docsynth.masks import named_scheme
from docsynth_models.config import ModelConfig, Preprocessing, Task

COLOURS = 255 * np.array([[1, 1, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0], [1, 1, 0]], np.uint8)


def _ids(page, scheme, layer=None):
    mask = draw_mask(page, scheme, layer)
    return np.where(mask == 255, 0, mask)


@pytest.fixture(scope="session")
def true_maps():
    def make(page, scheme):
        return {
            own.name: np.float32(_ids(page, scheme, own.name) == np.arange(len(own.classes))[:, None, None])
            for own in scheme.layers
        }

    return make


@pytest.fixture(scope="session")
def painted():
    """The image in which a colour model finds this page."""
    return lambda page, scheme="slides": COLOURS[_ids(page, scheme)]


@pytest.fixture(scope="session")
def colour_model(tmp_path_factory):
    onnx = pytest.importorskip("onnx")

    def make(scheme=None, area=320 * 200, levels=1):
        scheme = scheme or named_scheme("slides")
        colours = COLOURS[: len(scheme.layers[0].classes)].astype(np.float32)
        coarse = ', float[N,C,h,w] "mask.level2"' if levels > 1 else ""
        model = onnx.parser.parse_model(f"""
            <ir_version: 8, opset_import: ["": 17]>
            nearest (uint8[N,H,W,3] image) => (float[N,{len(colours)},H,W] mask{coarse}) {{
                floats = Cast<to=1>(image)
                planes = Transpose<perm=[0,3,1,2]>(floats)
                logits = Conv(planes, weight, bias)
                mask = Softmax<axis=1>(logits)
                "mask.level2" = AveragePool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1>(mask)
            }}""")
        weights = {"weight": colours[..., None, None] / 500, "bias": (colours**2).sum(1) / -1000}
        model.graph.initializer.extend(onnx.numpy_helper.from_array(v, k) for k, v in weights.items())
        folder = tmp_path_factory.mktemp("model")
        onnx.save(model, folder / "model.onnx")
        size = Preprocessing(area=area)
        task = Task.of_format_1(scheme)
        ModelConfig(network="colours", task=task, scheme=scheme, levels=levels, preprocessing=size).write(
            folder
        )
        return folder

    return make


@pytest.fixture
def cli(program):
    """Runs `docsynth-segment` or `docsynth-eval`."""
    return lambda name, *arguments: program(f"docsynth-{name}", *arguments)


@pytest.fixture
def gpu(monkeypatch):
    """A GPU that the CPU plays."""
    from support.pretend_gpu import PretendGpu

    gc.freeze()  # so that the collection before each capture is quick
    with PretendGpu(monkeypatch) as pretend:
        yield pretend
    gc.unfreeze()


def pytest_generate_tests(metafunc):
    """A test that takes `network_name` runs on every network."""
    if "network_name" in metafunc.fixturenames:
        from docsynth_models.networks import NETWORKS

        cases = []
        for name, network in NETWORKS.items():
            lacking = pytest.mark.skipif(
                not all(map(find_spec, network.needs)), reason="see make test-vision"
            )
            cases.append(pytest.param(name, marks=[pytest.mark.vision, lacking] if network.needs else []))
        metafunc.parametrize("network_name", cases)
