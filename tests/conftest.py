"""What all tests share."""

import hashlib
import os
import runpy
import shutil
import sys
import time
from functools import partial
from importlib import import_module
from pathlib import Path

import cv2
import pytest

import docsynth
from docsynth_models.config import ModelConfig, model_folder
from docsynth_models.ocr.engine import Engine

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


@pytest.fixture(scope="session")
def until():
    def wait(condition, seconds=90):
        end = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < end, "it never happened"
            time.sleep(0.005)

    return wait


@pytest.fixture
def tree():
    """Every file's hash and every folder below a folder, hidden ones too."""
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest()
        for path in Path(folder).rglob("*")
    }


@pytest.fixture(scope="session")
def english():
    """Tesseract's language, without which a test is skipped, or fails in CI."""
    try:
        return Engine("eng").languages
    except docsynth.DocsynthError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    """The bundled model of print, made quick by a working area that suits `support.tiny_scans`."""
    folder = shutil.copytree(model_folder("historical"), tmp_path_factory.mktemp("model") / "small")
    config = ModelConfig.read(folder)
    preprocessing = config.preprocessing.model_copy(update={"area": 300 * 400})
    config.model_copy(update={"preprocessing": preprocessing}).write(folder)
    return folder
