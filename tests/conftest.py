"""What the generator's tests share."""

import sys

import cv2
import pytest

from docsynth.cli import main

cv2.setNumThreads(1)


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """No test may fill the cache of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOCSYNTH_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs `docsynth` in an empty folder; gives its exit status, standard output and standard error."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["docsynth", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run
