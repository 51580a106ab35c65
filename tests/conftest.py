"""What all tests share."""

import runpy
import sys
from functools import partial
from importlib import import_module

import cv2
import pytest

import docsynth

cv2.setNumThreads(1)
PROGRAMS = {
    "docsynth": "docsynth.cli",
    "docsynth-eval": "docsynth_models.cli.evaluate",
    "docsynth-ocr": "docsynth_models.cli.ocr",
    "docsynth-segment": "docsynth_models.cli.segment",
    "docsynth-train": "docsynth_models.cli.train",
}


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """No test may fill the cache of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOCSYNTH_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def one_thread():
    """The tests' tensors are tiny, and threads that wait for each other crawl on a busy machine."""
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)


@pytest.fixture
def program(capfd, monkeypatch, tmp_path):
    """Runs a command, or an example by its path, in an empty folder. Gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("PIL.Image.MAX_IMAGE_PIXELS", 10**8)  # so that the commands' changes are undone
    monkeypatch.setenv("OMP_THREAD_LIMIT", "1")

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [str(name), *map(str, arguments)])
        try:
            if name in PROGRAMS:
                import_module(PROGRAMS[name]).main()
            else:
                runpy.run_path(str(name), run_name="__main__")
        except SystemExit as ended:
            return ended.code, *capfd.readouterr()
        return 0, *capfd.readouterr()

    return run


@pytest.fixture
def command(program):
    """Runs `docsynth`."""
    return partial(program, "docsynth")


@pytest.fixture(scope="session")
def slide_dataset(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slides")
    for split, count in {"train": 10, "val": 3}.items():
        docsynth.generate(docsynth.Generator("slides", seed=4, split=split), folder, count, workers=1)
    return folder


@pytest.fixture(scope="session")
def print_dataset(tmp_path_factory):
    folder = tmp_path_factory.mktemp("printed")
    docsynth.generate(docsynth.Generator("historical", seed=5, size=800), folder, 3, workers=1)
    return folder
