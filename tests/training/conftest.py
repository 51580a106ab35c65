from importlib.util import find_spec

import pytest

torch = pytest.importorskip("torch")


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


@pytest.fixture(autouse=True)
def one_thread():
    """These tensors are tiny, and threads that wait for each other crawl on a busy machine."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)
