"""The CUDA branches of a step, on a GPU that the CPU plays."""

import gc
import weakref

import pytest
import torch
from support.training import learner, losses

from docsynth_models.networks.weights import read_tensors, write_tensors
from docsynth_models.train.engine import cuda_graphs
from docsynth_models.train.engine.muon import Muon
from docsynth_models.train.learner import Learner

pytestmark = pytest.mark.slow
SHAPE = 2, 32, 32
STEPS = range(3)  # one to warm up, one to capture, and one that only replays


@pytest.fixture(autouse=True)
def _short_warm_up(monkeypatch):
    monkeypatch.setattr(cuda_graphs, "WARM_UP", 1)


def trained(taught, steps=STEPS):
    return {"losses": torch.tensor(losses(taught, steps, SHAPE)), **taught.state()}


def without_graphs(taught):
    taught._graphs = None
    return taught


def same(first, second):
    return all(torch.equal(first[key], second[key]) for key in first)


def tiny(**options):
    return learner("tiny", device="cuda:0", **options)


@pytest.mark.parametrize(
    ("name", "recipe", "scheme"),
    [
        ("stsn", "paper", "slides"),
        ("slim-layout", "default", "slides-layout"),
        ("slim-layout", "default", "historical-layout"),
    ],
)
def test_the_graphed_run_and_its_resume_equal_the_plain_run(name, recipe, scheme, gpu, caplog, tmp_path):
    plain, graphed, resumed = (learner(name, recipe, "cuda:0", scheme) for _ in range(3))
    assert same(trained(without_graphs(plain)), trained(graphed))
    write_tensors(tmp_path / "state", graphed.state())
    resumed.restore(read_tensors(tmp_path / "state"))
    assert same(trained(plain, range(3, 6)), trained(resumed, range(3, 6)))
    assert [graph.replays for graph in gpu.graphs] == [2] * 4 and not caplog.messages


@pytest.mark.parametrize(
    "fault",
    [
        lambda loss: loss * (loss.item() > 0),
        lambda loss: loss * len(loss[None].nonzero()),
        lambda loss: loss * torch.ones(()),
        lambda loss: loss * torch.tensor(1.0, device=loss.device),
        lambda loss: loss.cpu(),
    ],
    ids=["reads a value", "shape from data", "tensor on the host", "copy from the host", "copy to the host"],
)
def test_a_step_that_needs_the_host_is_caught_and_runs_without_graphs(fault, gpu, caplog, monkeypatch):
    expected = trained(without_graphs(tiny()))
    batch_loss = Learner.batch_loss
    monkeypatch.setattr(Learner, "batch_loss", lambda *arguments: fault(batch_loss(*arguments)))
    assert same(expected, trained(tiny()))
    [line] = caplog.messages
    assert line.endswith("training without CUDA graphs") and "\n" not in line


def _new_batch(taught):
    taught._batch = []


def _new_rate(taught):
    taught._rate = taught._rate.clone()
    for optimiser in taught._optimisers.values():
        for group in optimiser.param_groups:
            group["lr"] = taught._rate


def _new_momentum(taught):
    [muon] = [one for one in taught._optimisers.values() if isinstance(one, Muon)]
    for state in muon.state.values():
        state["momentum"] = state["momentum"].clone()


@pytest.mark.parametrize("fault", [_new_batch, _new_rate, _new_momentum])
def test_a_tensor_that_moves_between_steps_is_caught(fault, gpu, monkeypatch):
    expected = trained(without_graphs(tiny()))
    step = Learner.step
    monkeypatch.setattr(Learner, "step", lambda self, *arguments: (fault(self), step(self, *arguments)))
    assert same(expected, trained(without_graphs(tiny())))  # it is harmless until a graph is replayed
    assert not same(expected, trained(tiny()))


@pytest.mark.parametrize("spoilt", [0, 1], ids=["gradients", "update"])
def test_a_failed_capture_changes_nothing_but_the_speed(spoilt, gpu, caplog):
    gpu.spoilt_capture = spoilt
    assert same(trained(without_graphs(tiny())), trained(tiny()))
    assert caplog.messages == [
        "the step cannot be captured (CUDA error: operation failed due to a previous error during capture);"
        " training without CUDA graphs"
    ]
    assert gpu.stream == "default" and not gpu.generator_is_locked
    assert gc.isenabled() and not torch.backends.cudnn.benchmark


def test_an_earlier_learner_is_freed_before_a_capture_and_never_during_one(gpu):
    first, second = tiny(), tiny()
    losses(first, STEPS, SHAPE)
    first.itself = first
    gc.collect()  # which makes it old, so that only a full collection frees it
    earlier = weakref.ref(first)
    del first
    losses(second, STEPS, SHAPE)
    assert earlier() is None
    assert [graph.collector_was_on for graph in gpu.graphs] == [False] * 4 and gc.isenabled()


@pytest.mark.parametrize("has_bfloat16", [True, False])
def test_stsn_is_packed_only_with_bfloat16(has_bfloat16, gpu, caplog):
    gpu.has_bfloat16 = has_bfloat16
    assert learner("stsn", "paper", "cuda:0").network.features.cells[0] == (4 if has_bfloat16 else 1)
    said = ["this GPU has no bfloat16; training in float32, without packing"]
    assert caplog.messages == ([] if has_bfloat16 else said)


def _broken(graph, inputs):
    raise RuntimeError("Failed to find C compiler. Please specify via CC environment variable.")


def test_a_compiler_that_fails_is_done_without(caplog, monkeypatch):
    compile = torch.compile
    monkeypatch.setattr(torch, "compile", lambda function, **_: compile(function, backend=_broken))
    assert same(trained(learner("tiny")), trained(learner("tiny", compiled=True)))
    assert [record.message for record in caplog.records if record.name.startswith("docsynth")] == [
        "the network cannot be compiled (Failed to find C compiler); training without compiling"
    ]


def test_a_compiler_that_fails_only_in_the_backward_pass_leaves_no_gradients_behind(gpu, monkeypatch):
    def fail_once(gradient):
        hook.remove()
        raise RuntimeError("Python.h: No such file or directory")

    monkeypatch.setattr(torch, "compile", lambda function, **_: function)
    taught = tiny(compiled=True)
    hook = taught.network.body[0].weight.register_hook(fail_once)
    assert losses(taught, STEPS, SHAPE) == losses(tiny(), STEPS, SHAPE)
    assert not taught._backward._compiled and gpu.graphs[0].replays == 2


def test_a_batch_that_does_not_fit_is_taken_in_parts_with_the_same_gradients(gpu, caplog):
    gpu.has_bfloat16 = False
    whole, divided = tiny(), tiny()
    caplog.clear()
    for taught in whole, divided:
        taught.network.body[1].eval()  # statistics are those of a part
    expected = losses(whole, STEPS, (5, 32, 32))
    gpu.most_pixels = 2 * 32 * 32
    assert losses(divided, STEPS, (5, 32, 32)) == pytest.approx(expected, rel=1e-5)
    torch.testing.assert_close(divided.network.head.weight.grad, whole.network.head.weight.grad)
    assert caplog.messages == ["the GPU has too little memory for 5 crops; taking them 2 at a time"]
    assert gpu.graphs[-1].replays == 2
