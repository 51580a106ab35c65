import copy

import numpy as np
import pytest
import torch

from docsynth import DocsynthError
from docsynth.masks import Scheme, named_scheme
from docsynth_models.config import WEIGHTS, ModelConfig, Task
from docsynth_models.networks import build, find_device, load_predictor
from docsynth_models.networks.export import to_onnx
from docsynth_models.networks.inference import InferenceModel
from docsynth_models.networks.weights import encode_weights
from docsynth_models.networks.winograd import Conv3x3, use_winograd
from docsynth_models.onnx_session import start_session
from docsynth_models.train.engine.losses import LOSSES, class_weights, mean_loss

SLIDES, RICH = named_scheme("slides"), named_scheme("historical-rich")
TASK = Task(material="other", lines="none")


def shaken(name, scheme):
    """A network in which no weight is left at zero or one."""
    torch.manual_seed(0)
    network = build(name, scheme)
    for key, tensor in network.state_dict().items():
        if tensor.is_floating_point():
            deep = key.startswith("encoder.")  # fifty layers would multiply more noise beyond measure
            tensor += torch.randn_like(tensor) * (0.2 if "head" in key else 0.002 if deep else 0.02)
            tensor *= 0.3 if deep and key.endswith("bn3.weight") else 1
    return network


def test_stsn_has_the_papers_convolutions():
    network = build("stsn", SLIDES)
    assert sum(isinstance(module, torch.nn.Conv2d) for module in network.modules()) == 41
    assert sum(parameter.numel() for parameter in network.parameters()) == 551_662


@pytest.mark.vision
def test_dhsegment_keeps_its_size_and_loads_imagenets_encoder():
    pytest.importorskip("torchvision")
    network = build("dhsegment", named_scheme("historical"))
    assert sum(parameter.numel() for parameter in network.parameters()) == 32_882_660
    assert not network.encoder.bn1.running_mean.any()
    network.load_pretrained()
    assert network.encoder.bn1.running_mean.all()


def test_a_network_whose_extra_is_missing_names_it(monkeypatch):
    monkeypatch.setattr("docsynth_models.networks.loading.find_spec", lambda _: None)
    with pytest.raises(DocsynthError, match=r"needs torchvision.*\[vision\]"):
        build("dhsegment", SLIDES)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "loss"), [("stsn", "mse"), ("stsn", "cross-entropy"), ("unet", "mse")])
def test_packed_and_plain_stsn_agree_in_output_gradient_and_statistics(name, loss):
    plain = shaken(name, RICH).double()
    packed = copy.deepcopy(plain)
    packed.pack()
    images = torch.randint(256, (2, 64, 96, 3), dtype=torch.uint8)
    images[:, :40, :40] = 255  # where pooling meets ties
    masks = torch.randint(2, (2, 2, 64, 96), dtype=torch.uint8)
    assert packed(images)[0].shape[-1] == 4 * plain(images)[0].shape[-1]
    for network in plain, packed:
        mean_loss(LOSSES[loss], network.by_layer(network(images)), masks, class_weights(RICH)).backward()
    gradients = [[parameter.grad for parameter in network.parameters()] for network in (plain, packed)]
    assert all(gradient.abs().max() > 1e-8 for gradient in gradients[0])
    torch.testing.assert_close(*gradients, rtol=1e-7, atol=1e-11)
    torch.testing.assert_close(plain.state_dict(), packed.state_dict(), rtol=0, atol=1e-11)
    odd = images[:, :45, :70]
    torch.testing.assert_close(
        InferenceModel(plain, RICH)(odd), InferenceModel(packed, RICH)(odd), rtol=0, atol=1e-11
    )


@pytest.mark.slow
def test_onnx_and_torch_give_the_same_maps_at_any_size(network_name, tmp_path):
    network = shaken(network_name, RICH)
    ModelConfig(network=network_name, scheme=RICH, task=TASK).write(tmp_path)
    (tmp_path / WEIGHTS).write_bytes(encode_weights(network))
    graph = to_onnx(InferenceModel(network, RICH))
    assert (
        len(graph) + (tmp_path / WEIGHTS).stat().st_size
        < 4.5 * sum(map(torch.numel, network.parameters())) + 2e5
    )
    session, predict = start_session(graph, 1), load_predictor(tmp_path, "cpu")
    for count, height, width in (1, 1, 1), (2, 37, 131), (1, 96, 64):
        images = np.random.default_rng(0).integers(256, size=(count, height, width, 3), dtype=np.uint8)
        maps = predict(images)
        assert list(maps) == [output.name for output in session.get_outputs()]
        for ours, theirs in zip(maps.values(), session.run(None, {"image": images}), strict=True):
            assert ours.dtype == theirs.dtype == np.float32
            np.testing.assert_allclose(ours, theirs, atol=0.01)
            np.testing.assert_allclose(ours.sum(1), 1, atol=1e-5)
        assert maps["mask"].shape == (count, 6, height, width)
        step = network.region_stride
        assert maps["blocks"].shape == (count, 2, -(-height // step), -(-width // step))
        for level in range(2, network.levels + 1):
            step = 2 ** (level - 1)
            assert maps[f"blocks.level{level}"].shape == (count, 2, -(-height // step), -(-width // step))


@pytest.mark.parametrize(("height", "width", "dilation"), [(72, 80, 1), (16, 24, 2), (12, 24, 3), (10, 7, 1)])
def test_winograds_method_gives_the_same_output_and_gradients(height, width, dilation):
    torch.manual_seed(0)
    plain = Conv3x3(5, 7, dilation=dilation)
    fast = copy.deepcopy(plain)
    use_winograd(fast)
    features, gradient = (
        torch.randn(2, 5, height, width, requires_grad=True),
        torch.randn(2, 7, height, width),
    )
    outputs = [conv(features) for conv in (plain, fast)]
    assert (type(outputs[0].grad_fn) is type(outputs[1].grad_fn)) == bool(height % 4)
    results = [
        [found, *torch.autograd.grad(found, [features, *conv.parameters()], gradient)]
        for found, conv in zip(outputs, (plain, fast), strict=True)
    ]
    torch.testing.assert_close(*results, rtol=1e-3, atol=3e-3)


def test_lines_in_a_coarse_layer_are_refused():
    with pytest.raises(DocsynthError, match="first layer only"):
        build("slim-layout", Scheme(layers=[RICH.layers[1], RICH.layers[0].model_copy(update={"name": "b"})]))


@pytest.mark.parametrize("cell", [1, 4])
def test_cross_entropy_on_cells_is_that_on_the_full_sized_maps(cell):
    torch.manual_seed(0)
    logits = torch.randn(2, 3, 5, 4, cell, cell, dtype=torch.float64, requires_grad=True)
    masks = torch.tensor([0, 1, 2, 3, 255], dtype=torch.uint8)[torch.randint(5, (2, 1, 3 * cell, 5 * cell))]
    full = torch.nn.functional.pixel_shuffle(logits.flatten(3).permute(0, 3, 1, 2), cell)
    weight = torch.tensor([1, 2, 2, 5], dtype=torch.float64)
    theirs = torch.nn.functional.cross_entropy(
        full, masks[:, 0].long(), weight, ignore_index=255, reduction="none"
    )
    ours = mean_loss(LOSSES["cross-entropy"], [logits], masks, [weight])
    torch.testing.assert_close(ours, theirs.mean())
    torch.testing.assert_close(torch.autograd.grad(ours, logits), torch.autograd.grad(theirs.mean(), logits))


@pytest.mark.parametrize("loss", LOSSES)
def test_ignored_pixels_teach_nothing(loss):
    logits = torch.randn(1, 4, 4, 5, 2, 2, requires_grad=True)
    masks = torch.ones(1, 1, 8, 8, dtype=torch.uint8)
    masks[..., 4:] = 255
    mean_loss(LOSSES[loss], [logits], masks, [torch.ones(5)]).backward()
    assert logits.grad[:, :, :2].all() and not logits.grad[:, :, 2:].any()


def test_weights_that_are_a_pickle_or_another_networks_are_refused(tmp_path):
    ModelConfig(network="slim", scheme=SLIDES, task=TASK).write(tmp_path)
    torch.save(build("slim", SLIDES).state_dict(), tmp_path / WEIGHTS)
    with pytest.raises(DocsynthError, match="not a safetensors file"):
        load_predictor(tmp_path)
    (tmp_path / WEIGHTS).write_bytes(encode_weights(build("stsn", SLIDES)))
    with pytest.raises(DocsynthError, match="does not fit"):
        load_predictor(tmp_path)


def test_a_missing_device_is_named():
    with pytest.raises(DocsynthError, match="cuda:99"):
        find_device("cuda:99")
