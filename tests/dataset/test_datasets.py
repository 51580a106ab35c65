"""Datasets as `docsynth generate` writes them, and the input that it refuses."""

import hashlib
import json
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
import webdataset

import docsynth

SMALL = ("generate", "--count", 5, "--size", 200, "--workers", 1)


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_shards_are_plain_ustar_and_the_manifest_describes_them(command):
    status, out, _ = command(*SMALL, "--shard-size", 3)
    assert status == 0 and "5 pages" in out and "docsynth preview data" in out
    manifest = json.loads(Path("data/manifest.json").read_text())
    assert list(manifest["classes"].values()) == ["background", "text", "title", "bullet", "border", "ignore"]
    parts = manifest["splits"]["train"]["parts"]
    assert [(part["name"], part["count"]) for part in parts] == [
        ("train-000000.tar", 3),
        ("train-000001.tar", 2),
    ]
    for part in parts:
        data = Path("data", part["name"]).read_bytes()
        assert hashlib.sha256(data).hexdigest() == part["sha256"]
        assert data[257:265] == b"ustar\x0000"
        with tarfile.open(Path("data", part["name"])) as tar:
            assert len(data) == 1024 + sum(512 + -(-member.size // 512) * 512 for member in tar)
    assert len(contents("data")) == 3


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_webdataset_reads_every_sample(command):
    command(*SMALL, "--shard-size", 3)
    generator = docsynth.Generator(size=200)
    samples = list(webdataset.WebDataset("data/train-{000000..000001}.tar", shardshuffle=False).decode("pil"))
    assert [sample["__key__"] for sample in samples] == [f"{index:09d}" for index in range(5)]
    for index, sample in enumerate(samples):
        assert sample["jpg"].size == sample["mask.png"].size == (200, sample["json"]["height"])
        assert sample["json"] == json.loads(generator[index].page.to_json())


def test_a_folder_holds_the_same_files_and_splits_share_a_manifest(command):
    command(*SMALL, "--out", "shards", "--split", "val")
    command(*SMALL, "--format", "folder")
    command(*SMALL, "--format", "folder", "--split", "val")
    assert len(docsynth.open("data")) == 10
    for sample, same in zip(docsynth.open("shards"), docsynth.open("data", "val"), strict=True):
        assert sample.files() == same.files()
        assert Path(f"data/val/{sample.key}.jpg").read_bytes() == sample.encoded


def test_without_jpeg_every_image_is_a_png(command):
    command(*SMALL, "--set", "effects.jpeg.chance=0")
    assert {sample.encoded[:4] for sample in docsynth.open("data")} == {b"\x89PNG"}


def test_an_interrupted_run_leaves_whole_files_and_can_be_run_again(command, monkeypatch):
    def interrupted(self, index, decide=docsynth.Generator.decide):
        if index == 4:
            raise KeyboardInterrupt
        return decide(self, index)

    with monkeypatch.context() as patch:
        patch.setattr(docsynth.Generator, "decide", interrupted)
        assert command(*SMALL, "--shard-size", 3)[0] == 130
    assert {path.name for path in contents("data")} == {"manifest.json", "train-000000.tar"}
    with pytest.raises(docsynth.DocsynthError, match="unfinished"):
        docsynth.open("data")
    command(*SMALL, "--shard-size", 3)
    command(*SMALL, "--shard-size", 3, "--out", "straight")
    assert sorted(contents("data").values()) == sorted(contents("straight").values())


@pytest.mark.parametrize("edit", [{"count": 9}, {"shard_size": 0}, {"shard_size": 2}, {"parts": []}])
def test_a_manifest_that_does_not_add_up_is_named(command, edit):
    command(*SMALL)
    manifest = json.loads((path := Path("data/manifest.json")).read_text())
    manifest["splits"]["train"] |= edit
    path.write_text(json.dumps(manifest))
    with pytest.raises(docsynth.DocsynthError, match=r"manifest\.json is damaged"):
        docsynth.open("data")


def test_a_cut_shard_is_named(command):
    command(*SMALL)
    shard = Path("data/train-000000.tar")
    shard.write_bytes(shard.read_bytes()[:-1024])
    with pytest.raises(docsynth.DocsynthError, match=r"train-000000\.tar is damaged"):
        docsynth.open("data")[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments, message",
    [
        ("--profile slids", "did you mean 'slides'"),
        ("--profile mine.toml", "no such profile file"),
        ("--set title.sise=5", "did you mean 'title.size'"),
        ("--set layout.emty=0", "did you mean 'empty'"),
        ("--set title.size", "KEY=VALUE"),
        ("--set kind=slide", "did you mean 'slides'"),
        ("--size 0", "64 to 12000"),
        ("--size 99999x99999", "64 to 12000"),
        ("--size 4000x100", "at most 5 times"),
        ("--size big", "such as 768x480"),
        ("--count 0", "count"),
        ("--count many", "--count"),
        ("--workers 0", "workers"),
        ("--shard-size 0", "shard size"),
        ("--split ../up", "split"),
        ("--out mine", "holds other data"),
        ("--out mine/notes.txt", "cannot write"),
        ("--out mine/notes.txt/below", "cannot write"),
        ("--out other", "not written by docsynth"),
        ("--out old --seed 1", "seed 0, not 1"),
        ("--out old --set parts=2", "other settings (parts)"),
        ("--out old --split val --set masks.shrink=0.1", "other mask"),
        ("--fonts nowhere", "no such file or folder"),
        ("--fonts mine", "no usable font"),
        ("--pictures mine", "no readable picture"),
        ("--backgrounds mine", "no readable picture"),
        ("--text mine", "no text"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(command, arguments, message):
    for name, text in (("mine/notes.txt", " "), ("other/manifest.json", "{}")):
        Path(name).parent.mkdir()
        Path(name).write_text(text)
    command(*SMALL, "--out", "old")
    before = contents(".")
    status, out, error = command(*SMALL, *arguments.split())
    assert status != 0 and not out and error.count("\n") == 1 and message in error
    assert contents(".") == before and not Path("data").exists()


def test_help_loads_no_heavy_library():
    code = "import sys, docsynth.cli; print({'cv2', 'numpy', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads the process's map of loaded files")
def test_generating_needs_no_torch_and_no_system_graphics_or_fonts():
    code = """
import docsynth
from docsynth.profile.sources import bundled_profiles
for profile in bundled_profiles():
    pages = docsynth.Generator(profile, size=300)
    [pages[index].files() for index in range(10)]
print(open("/proc/self/maps").read())
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "uharfbuzz" in loaded
    assert not [
        name
        for name in ("torch", "libGL", "libEGL", "fribidi", "fontconfig", "share/fonts")
        if name in loaded
    ]


def test_reading_and_verifying_do_not_wait_for_the_generator(command):
    command(*SMALL)
    code = "import sys, docsynth; docsynth.open('data')[0].mask; docsynth.verify('data'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "docsynth.sample" in loaded and "docsynth.generator" not in loaded


def test_another_build_of_a_library_will_do(command, monkeypatch):
    monkeypatch.setattr("docsynth.dataset.manifest._DECIDE_THE_BYTES", ("not-installed",))
    assert command(*SMALL)[0] == 0
    assert docsynth.open("data").splits["train"].versions["not-installed"] == "absent"
