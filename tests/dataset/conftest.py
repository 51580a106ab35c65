"""What the tests of long runs share."""

import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

import docsynth

TROUBLE = """
import os, time
from dataclasses import dataclass
from pathlib import Path
from docsynth.render.stages import Effect

@dataclass(frozen=True)
class Invert(Effect):
    def apply(self, canvas, rng):
        canvas.pixels = 255 - canvas.pixels

@dataclass(frozen=True)
class Raise(Effect):
    def apply(self, canvas, rng):
        raise ValueError("out of ink")

@dataclass(frozen=True)
class Die(Effect):
    def apply(self, canvas, rng):
        os._exit(9)

@dataclass(frozen=True)
class Hang(Effect):
    def apply(self, canvas, rng):
        Path(f"hanging-{os.getpid()}").touch()
        time.sleep(600)
"""


@pytest.fixture
def trouble(tmp_path):
    """Settings for an effect that inverts, raises, dies or hangs, on one page in ten by default."""
    (path := tmp_path / "trouble.py").write_text(TROUBLE)
    return lambda name, chance=0.1: {"effects.own.use": f"{path}:{name}", "effects.own.chance": chance}


@pytest.fixture
def made(monkeypatch):
    """The indices of the pages that this process makes."""
    indices, decide = [], docsynth.Generator.decide
    monkeypatch.setattr(docsynth.Generator, "decide", lambda self, i: indices.append(i) or decide(self, i))
    return indices


@pytest.fixture
def start(tmp_path):
    """Starts `docsynth` as a process, and in the end kills whatever is left of it."""
    started = []

    def run(*arguments):
        command = [sys.executable, "-m", "docsynth", *map(str, arguments)]
        pipes = {
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.PIPE,
            "encoding": "utf-8",
            "errors": "replace",
        }
        started.append(psutil.Popen(command, cwd=tmp_path, start_new_session=True, **pipes))
        return started[-1]

    yield run
    for process in started:
        with suppress(psutil.NoSuchProcess):
            for member in (*process.children(recursive=True), process):
                member.kill()
        process.communicate()
