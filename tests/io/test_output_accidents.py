"""One table of accidents with output folders, against every command that writes.

`vol1` and `vol2` each hold labelled scans named 1.jpg and 2.jpg, with other pixels. For a command that
reads video, each has 1.mp4 in a folder beside it.
"""

import errno
import os
import shutil
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest
from PIL import Image
from support.tiny_scans import scan, write_scan
from support.tiny_videos import slide, write_video

import docsynth_models
from docsynth.io.locking import locked


class Command(NamedTuple):
    line: str
    result: str
    """A file that it writes."""
    rerun: str = "same"
    """Run again on its finished folder, it leaves the `same` files, or is `refused`."""


SEGMENT = "docsynth-segment INPUT --model MODEL --workers 1 --out OUT --to"
TRAIN = "docsynth-train INPUT --steps 1 --crop 64 --threads 1 --workers 0 --device cpu --validation-pages 0"
COMMANDS = {
    "segment": Command(f"{SEGMENT} json", "1.json"),
    "segment-page": Command(f"{SEGMENT} page --overlays", "1.xml"),
    "segment-coco": Command(f"{SEGMENT} coco --no-images", "annotations.json"),
    "segment-yolo": Command(f"{SEGMENT} yolo", "labels/1.txt"),
    "segment-video": Command("docsynth-segment TALK --model slides --workers 1 --out OUT", "1-0001.json"),
    "ocr": Command("docsynth-ocr INPUT --model MODEL --lang eng --workers 1 --out OUT", "1.txt"),
    "backgrounds": Command("docsynth backgrounds INPUT --workers 1 --out OUT", "1.jpg"),
    "export": Command("docsynth export INPUT --to page --out OUT", "1.xml", rerun="refused"),
    "export-text": Command("docsynth export INPUT --to text --out OUT", "1.txt", rerun="refused"),
    "export-crops": Command(
        "docsynth export INPUT --to crops --classes paragraph --workers 1 --out OUT", "1-0001.png", "refused"
    ),
    "resemble": Command("docsynth resemble INPUT --out OUT", "profile.toml"),
    "generate": Command(
        "docsynth generate --backgrounds PAPER --size 64 --count 2 --workers 1 --out OUT", "manifest.json"
    ),
    "train": Command(f"{TRAIN} --out OUT", "model.json"),
}
SLOW = ("segment-video", "ocr", "train", "resemble", "backgrounds")


@pytest.fixture(
    params=[pytest.param(name, marks=[pytest.mark.slow] if name in SLOW else []) for name in COMMANDS]
)
def writer(request, program, small_model):
    """Runs one command on an input; gives its status and errors."""
    if request.param == "ocr":
        request.getfixturevalue("english")
    for volume in (1, 2):
        for number in (1, 2):
            write_scan(f"vol{volume}/{number}.jpg", seed=10 * volume + number, labelled=True)
        write_scan(f"paper-vol{volume}/blank.png", image=Image.new("RGB", (80, 50), (250, 240, 200 + volume)))
        if request.param == "segment-video":
            write_video(f"talk-vol{volume}/1.mp4", [(0, slide(volume))])

    def run(source="vol1", out="out"):
        words = {
            "INPUT": source,
            "PAPER": f"paper-{source}",
            "TALK": f"talk-{source}",
            "OUT": out,
            "MODEL": small_model,
        }
        return program(*(words.get(word, word) for word in run.command.line.split()))[::2]

    run.name, run.command = request.param, COMMANDS[request.param]
    return run


def change_input(writer, **scanned):
    write_scan("vol1/1.jpg", **scanned)
    write_scan("paper-vol1/blank.png", image=Image.new("RGB", (80, 50), "white"))
    if writer.name == "segment-video":
        write_video("talk-vol1/1.mp4", [(0, slide(0))])


def visible(tree):
    return {name: digest for name, digest in tree.items() if "/." not in f"/{name}"}


@pytest.mark.slow
def test_the_result_of_another_input_is_never_replaced(writer, tree):
    assert writer("vol1")[0] == 0
    before = tree("out")
    status, errors = writer("vol2")
    assert status == 1 and "out" in errors.splitlines()[-1] and tree("out") == before


def test_a_users_file_in_the_way_is_kept(writer):
    mine = Path("out", writer.command.result)
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    status, errors = writer()
    assert mine.read_text() == "mine"
    assert (
        status == 1 and "out" in errors.splitlines()[-1]
    ) or writer.name == "backgrounds"  # which counts it as kept


@pytest.mark.slow
def test_a_corrected_result_is_kept(writer):
    writer()
    result = Path("out", writer.command.result)
    corrected = result.read_bytes() + b"\n\n"
    result.write_bytes(corrected)
    change_input(writer, seed=99)
    assert writer()[0] == 1 and result.read_bytes() == corrected


def test_a_second_run_at_the_same_time_is_refused(writer):
    with locked(Path("out")):
        status, errors = writer()
        assert status == 1 and "another run is writing to out" in errors
        assert not list(Path("out").glob("[!.]*"))
    assert writer()[0] == 0


@pytest.mark.slow
def test_a_repeat_changes_nothing(writer, tree):
    writer()
    before = tree("out")
    assert writer()[0] == {"same": 0, "refused": 1}[writer.command.rerun]
    assert tree("out") == before


@pytest.mark.slow
def test_a_changed_input_is_noticed(writer, tree):
    writer()
    before = tree("out")
    change_input(writer, image=scan().crop((0, 60, 300, 460)))
    status, _ = writer()
    result = writer.command.result
    redone = Path("out", result).stat().st_mtime_ns > Path("vol1/1.jpg").stat().st_mtime_ns
    assert (status == 0 and redone) or (status == 1 and tree("out") == before)


def test_a_folder_that_is_a_file_is_refused(writer):
    Path("taken").write_text("mine")
    for out in ("taken", "taken/below"):
        status, errors = writer(out=out)
        assert status == 1 and "taken" in errors.splitlines()[-1]
    assert Path("taken").read_text() == "mine"


@pytest.mark.slow
def test_a_full_disk_at_any_file_is_one_line_and_the_same_command_carries_on(writer, tree, monkeypatch):
    if writer.name in SLOW:
        Path("vol1/2.jpg").unlink()
        Path("vol1/2.xml").unlink()
    writer(out="whole")
    for failing in count():
        calls = count()

        def full(original, calls=calls, failing=failing):
            def guarded(path, mode="r", *arguments, **options):
                writes = not isinstance(mode, str) or mode[0] in "wax"
                if writes and "out" in path.parts and next(calls) == failing:
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
                return original(path, mode, *arguments, **options)

            return guarded

        shutil.rmtree("out", ignore_errors=True)
        with monkeypatch.context() as patch:
            patch.setattr(Path, "open", full(Path.open))
            patch.setattr(Path, "replace", full(Path.replace))  # whose second argument is no mode
            status, errors = writer()
        if next(calls) <= failing:
            break
        assert status == 1 and "No space left" in errors.splitlines()[-1]
        assert writer()[0] == 0
        if writer.name == "train":  # whose files hold its times; each further failure costs a run
            assert docsynth_models.Segmenter("out").config.training["finished"]
            if failing == 5:
                break
        else:
            assert visible(tree("out")) == visible(tree("whole"))
    assert failing > 1
