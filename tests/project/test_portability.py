"""What Windows and macOS do differently, imitated on any system."""

import os
import subprocess
import sys
from itertools import count, islice
from pathlib import Path

import pytest

import docsynth
from docsynth.cli.running import typed
from docsynth.dataset.stores import Folder
from docsynth.files import write_whole

TINY = ("generate", "--size", "64", "--count", "4", "--workers", "1")


@pytest.mark.slow
def test_any_name_can_be_printed_to_a_western_pipe(tmp_path):
    command = [sys.executable, "-m", "docsynth", *TINY, "--out", "σελίδες"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True)
    assert "docsynth.open('σελίδες')" in done.stdout.decode()


@pytest.mark.parametrize("platform, quoted", [("win32", r'"C:\my data"'), ("darwin", r"'C:\my data'")])
def test_a_suggested_command_is_quoted_for_the_shell(monkeypatch, platform, quoted):
    monkeypatch.setattr(sys, "platform", platform)
    assert typed("preview", r"C:\my data") == f"preview {quoted}"


def test_a_file_that_is_open_for_a_moment_is_replaced(tmp_path, monkeypatch):
    def refused_twice(self, target, replace=Path.replace):
        if next(tries) < 2:
            raise PermissionError
        return replace(self, target)

    tries = count()
    (path := tmp_path / "manifest.json").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", refused_twice)
    write_whole(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"]


def test_a_listing_that_skips_files_leaves_none_behind(command, monkeypatch):
    def skipping(self, below="", names=Folder.names):
        return islice(names(self, below), 5 if below else None)

    command(*TINY, "--format", "folder")
    monkeypatch.setattr(Folder, "names", skipping)
    assert command(*TINY, "--count", 1, "--format", "folder", "--overwrite")[0] == 0
    assert len(list(Path("data/train").iterdir())) == 3 and not docsynth.verify("data")


@pytest.mark.slow
@pytest.mark.parametrize("method", ["spawn", *(["forkserver"] if sys.platform != "win32" else [])])
def test_workers_need_no_guard_in_the_users_script(tmp_path, method):
    script = f"""
import multiprocessing, docsynth
multiprocessing.set_start_method({method!r})
print("once")
docsynth.generate(docsynth.Generator(size=64), "data", 4, workers=2)
"""
    (tmp_path / "script.py").write_text(script, "utf-8")
    assert subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path).split() == [b"once"]
    assert len(docsynth.open(tmp_path / "data")) == 4
