"""A run can be stopped anywhere, and the same command ends with the bytes of an unbroken one."""

import errno
import itertools
import json
import os
import random
import shlex
import signal
import sys
import time
from pathlib import Path

import psutil
import pytest

import docsynth
from docsynth.dataset import manifest

BOTH = pytest.mark.parametrize("storage", ["shards", "folder"])
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="sends signals to a process group")
TINY = ("generate", "--size", 96, "--shard-size", 4, "--workers", 1)


def options(settings):
    return [f"--set={key}={value}" for key, value in settings.items()]


def gone(processes):
    def running(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return lambda: not any(map(running, processes))


@pytest.mark.slow
@BOTH
def test_five_kills_leave_no_trace(command, start, until, tree, storage):
    arguments, rng = (*TINY, "--count", 240, "--format", storage), random.Random(storage)
    for kill, parts in enumerate(sorted([0, *rng.sample(range(1, 30), 4)])):
        old = run.read_bytes() if (run := Path("data/.docsynth-run")).exists() else b""
        process = start(*arguments, "--workers", 2 if kill == 2 else 1)
        until(lambda: run.exists() and run.read_bytes() != old)  # noqa: B023
        until(lambda: len(list(Path("data").glob("train-*"))) >= parts)  # noqa: B023
        time.sleep(rng.uniform(0, 0.02))
        workers = process.children(recursive=True)
        process.kill()
        assert process.wait() != 0
        until(gone(workers))
    with pytest.raises(docsynth.DocsynthError, match="unfinished"):
        docsynth.open("data")
    assert command(*arguments)[0] == command(*arguments, "--out", "straight")[0] == 0
    assert tree("data") == tree("straight")


@pytest.mark.slow
@BOTH
@pytest.mark.parametrize(
    "earlier, flags", [((), ()), (("--count", 3), ()), (("--count", 9, "--seed", 1), ("--overwrite",))]
)
def test_a_disk_that_fills_at_any_write(command, monkeypatch, tree, storage, earlier, flags):
    def failing(self, target, replace=Path.replace):
        if next(writes) >= room:
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(self, target)

    common = (*TINY, "--format", storage)
    command(*common, "--count", 6, "--out", "straight")
    for room in itertools.count(0, 1 if storage == "shards" else 4):
        out, writes = ("--out", f"data{room}"), itertools.count()
        if earlier:
            command(*common, *earlier, *out)
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", failing)
            status, _, error = command(*common, "--count", 6, *out, *flags)
        if status == 0:
            break
        assert error.endswith(f"cannot write to data{room}: No space left on device\n")
        assert command(*common, "--count", 6, *out, *flags)[0] == 0
        assert tree(f"data{room}") == tree("straight")
    assert room > 4


@BOTH
def test_only_unfinished_work_is_done(command, made, tree, storage):
    def pages(count, *more):
        made.clear()
        assert command(*TINY, "--format", storage, "--count", count, *more)[0] == 0
        return list(made)

    assert pages(10) == [*range(10)]
    assert pages(10) == []
    assert pages(14) == [*range(8, 14)]
    Path("data", "train-000001.tar" if storage == "shards" else "train/000000005.json").unlink()
    assert pages(14) == [4, 5, 6, 7]
    assert pages(14, "--overwrite") == pages(14, "--out", "straight") == [*range(14)]
    assert tree("data") == tree("straight")


@pytest.mark.slow
@BOTH
@pytest.mark.parametrize("flags, count", [(["--overwrite"], 100), ([], 8)])
def test_a_stopped_run_is_kept_by_overwrite_and_can_be_cut_short(
    command, monkeypatch, made, tree, storage, flags, count
):
    def interrupted(self, index, decide=docsynth.Generator.decide):
        if index == 50:
            raise KeyboardInterrupt
        return decide(self, index)

    arguments = (*TINY, "--size", 64, "--format", storage, *flags)
    with monkeypatch.context() as patch:
        patch.setattr(docsynth.Generator, "decide", interrupted)
        assert command(*arguments, "--shard-size", 8 if flags else 60, "--count", 100)[0] == 130
    made.clear()
    arguments += ("--shard-size", 8 if flags else 60, "--count", count)
    assert command(*arguments)[0] == 0
    assert made[0] == (48 if flags else 0)
    command(*arguments, "--out", "straight")
    assert tree("data") == tree("straight")


def test_each_difference_is_named(command, monkeypatch, tree):
    Path("words.txt").write_text("Some plain words for a slide. " * 20)
    arguments = (*TINY, "--count", 6, "--text", "words.txt")
    command(*arguments)
    before = tree("data")
    assert "6 pages, not 5" in command(*arguments, "--count", 5)[2]
    assert "shard size 4, not 5" in command(*arguments, "--shard-size", 5)[2]
    assert "storage shards, not folder" in command(*arguments, "--format", "folder")[2]
    with monkeypatch.context() as patch:
        patch.setattr(manifest, "version", lambda package: "99")
        assert (
            f"docsynth-kit {manifest.Manifest.read('data').splits['train'].versions['docsynth-kit']}, not 99"
            in (command(*arguments)[2])
        )
    Path("words.txt").write_text("Other words than before. " * 20)
    assert "other assets (text)" in command(*arguments)[2]
    assert tree("data") == before


@BOTH
def test_overwrite_removes_only_what_docsynth_wrote(command, tree, storage):
    for out in ("data", "straight"):
        command(*TINY, "--count", 2, "--split", "val", "--out", out)
    command(*TINY, "--count", 9, "--format", storage)
    own = ["notes.txt", "train-000007.tar", "train/000000001.mine.png", "train/000000099.jpg"]
    other = ("--count", 3, "--seed", 1, "--format", {"shards": "folder", "folder": "shards"}[storage])
    command(*TINY, *other, "--out", "straight")
    for out, name in itertools.product(("data", "straight"), own):
        Path(out, name).parent.mkdir(exist_ok=True)
        Path(out, name).write_text("mine")
    assert command(*TINY, *other, "--overwrite")[0] == 0
    assert tree("data") == tree("straight")
    for flags in ([], ["--overwrite"]):
        assert "already holds train" in command(*TINY, *other, "--count", 100, *flags)[2]
        assert tree("data") == tree("straight")


def test_overwrite_is_no_licence_for_a_folder_of_other_data(command, tree):
    Path("data").mkdir()
    Path("data/train-000000.tar").write_text("mine")
    before = tree("data")
    assert "holds other data" in command(*TINY, "--count", 2, "--overwrite")[2]
    assert tree("data") == before


@pytest.mark.slow
@POSIX
@pytest.mark.parametrize("how", ["interrupt", "kill"])
def test_a_second_run_is_refused_and_no_worker_outlives_the_first(command, start, until, trouble, tree, how):
    process = start(*TINY, "--count", 8, "--workers", 2, *options(trouble("Hang", 1)))
    until(lambda: len(list(Path().glob("hanging-*"))) == 2)  # both work, though on one shard's pages
    workers, before = process.children(recursive=True), tree("data")
    assert "another run is writing to data" in command(*TINY, "--count", 2, "--overwrite")[2]
    assert tree("data") == before
    if how == "kill":
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGINT)
        error = process.communicate(timeout=60)[1]
        assert process.returncode == 130 and "Traceback" not in error
        assert list(tree("data")) == ["manifest.json"]
    until(gone([process, *workers]))
    assert command(*TINY, "--count", 2, "--overwrite")[0] == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "effect, workers, cause",
    [("Raise", 1, "out of ink"), ("Raise", 2, "out of ink"), ("Die", 2, "worker died")],
)
def test_a_page_that_fails_is_named_with_its_command(command, trouble, effect, workers, cause):
    generator = docsynth.Generator(seed=3, settings=trouble(effect))
    first = next(index for index in itertools.count() if "own" in generator.decide(index).effects)
    arguments = ("--count", first + 5, "--seed", 3, "--workers", workers, "--shard-size", 1)
    status, _, error = command(*TINY, *arguments, *options(trouble(effect)))
    assert status == 1 and f"page {first} of split 'train', seed 3" in error and cause in error
    split = json.loads(Path("data/manifest.json").read_text())["splits"]["train"]
    assert not split["complete"] and len(split["parts"]) <= first
    if effect == "Raise":
        with pytest.raises(ValueError, match="out of ink"):
            command(*shlex.split(error.partition("To reproduce it: docsynth")[2]))
