"""Damage is found, named, never read, and mended to the same bytes."""

import hashlib
import shutil
from pathlib import Path

import pytest

import docsynth
from docsynth.profile.sources import bundled_profiles

TINY = ("generate", "--size", 96, "--shard-size", 3, "--workers", 1, "--count", 10)
REPAIR = ("verify", "data", "--repair", "--workers", 1)


def flip(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


def cut(path):
    path.write_bytes(path.read_bytes()[:-10])


@pytest.mark.slow
@pytest.mark.parametrize("harm", [flip, cut, Path.unlink])
@pytest.mark.parametrize(
    "storage, names",
    [
        ("shards", ["train-000001.tar", "train-000003.tar"]),
        ("folder", ["train/000000004.mask.png", "train/000000005.jpg", "train-000003.sha256"]),
    ],
)
def test_damage_is_named_refused_and_repaired(command, made, tree, harm, storage, names):
    command(*TINY, "--format", storage)
    before, paths = tree("data"), [Path("data", name) for name in names]
    assert command("verify", "data")[:2] == (0, "All 10 pages of data are whole.\n")
    for path in paths:
        harm(path)
    status, out, error = command("verify", "data")
    assert status == 1 and f"{len(paths)} faults" in error
    assert all(str(path) in line for path, line in zip(paths, out.splitlines(), strict=True))
    data = docsynth.open("data")
    assert data[0].page.width == 96
    for index, path in ((4, paths[0]), (9, paths[-1])):
        with pytest.raises(docsynth.DocsynthError, match=path.name):
            data[index]
    made.clear()
    assert command(*REPAIR)[0] == 0
    assert made == [3, 4, 5, 9] and tree("data") == before
    assert data[4].key == "000000004"


def test_a_shard_that_changes_while_it_is_read_is_refused(command):
    command(*TINY)
    data = docsynth.open("data")
    assert data[0].key == "000000000"
    shutil.copy("data/train-000001.tar", "other.tar")
    Path("other.tar").replace("data/train-000000.tar")
    with pytest.raises(docsynth.DocsynthError, match="damaged"):
        data[1]


def test_a_folders_lists_are_in_the_form_of_sha256sum(command):
    command(*TINY, "--format", "folder")
    lines = [line for path in sorted(Path("data").glob("*.sha256")) for line in path.read_text().splitlines()]
    files = sorted(Path("data/train").iterdir())
    assert lines == [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  train/{file.name}" for file in files]


@pytest.mark.slow
@pytest.mark.parametrize("profile", bundled_profiles())
def test_the_manifest_is_enough_to_make_any_profile_again(command, tree, profile):
    settings = ("--set", 'aspect={"4:3" = 1, "0.7" = 2}', "--set", "masks.ink=true", "--size", "120x90")
    command(*TINY, "--profile", profile, "--seed", 5, "--split", "val", "--count", 6, *settings)
    before = tree("data")
    for shard in Path("data").glob("*.tar"):
        shard.unlink()
    assert command(*REPAIR)[0] == 0
    assert len(before) == 3 and tree("data") == before


def test_repair_asks_for_the_users_own_files(command, trouble, tree):
    Path("words.txt").write_text("Some plain words for a slide. " * 20)
    Path("other.txt").write_text("Other words than before. " * 20)
    command(*TINY, "--text", "words.txt", *(f"--set={k}={v}" for k, v in trouble("Invert", 0.5).items()))
    before = tree("data")
    cut(Path("data/train-000000.tar"))
    assert "give --text" in command(*REPAIR)[2]
    assert "trouble.py; give it with --code" in command(*REPAIR, "--text", "words.txt")[2]
    assert "other assets (text)" in command(*REPAIR, "--text", "other.txt", "--code", "trouble.py")[2]
    assert command(*REPAIR, "--text", "words.txt", "--code", "trouble.py")[0] == 0
    assert tree("data") == before


@pytest.mark.parametrize("storage, name", [("shards", "train-000000.tar"), ("folder", "train/000000001.jpg")])
def test_a_part_that_comes_out_otherwise_replaces_nothing(command, monkeypatch, tree, storage, name):
    command(*TINY, "--format", storage)
    flip(Path("data", name))
    before, decide = tree("data"), docsynth.Generator.decide
    monkeypatch.setattr(docsynth.Generator, "decide", lambda self, index: decide(self, index + 1))
    assert "came out other than the manifest says" in command(*REPAIR)[2]
    assert tree("data") == before


def test_an_unfinished_split_is_a_fault_that_repair_finishes(command, monkeypatch, tree):
    with monkeypatch.context() as patch:
        patch.setattr(
            docsynth.Generator,
            "decide",
            lambda g, i, real=docsynth.Generator.decide: real(g, i) if i < 7 else 1 / 0,
        )
        command(*TINY)
    assert command("verify", "data")[:2] == (1, "split 'train' is unfinished: 6 pages of 10\n")
    assert command(*REPAIR)[0] == command(*TINY, "--out", "straight")[0] == 0
    assert tree("data") == tree("straight")


GREETING = """
from dataclasses import dataclass
from docsynth import Block, Layout, Style, set_paragraph

@dataclass(frozen=True)
class Greeting:
    def lay_out(self, aspect, assets, rng):
        layout = Layout(100 * aspect, 100)
        style = Style(rng.choice(assets.fonts.text).regular, 12)
        lines = set_paragraph(layout, [("Καλημέρα κόσμε", style)], layout.box.inset(5), label="text").lines
        layout.blocks.append(Block("paragraph", lines))
        return layout
"""


def test_repair_chooses_the_same_fonts_for_a_kinds_own_words(command, tree):
    Path("greeting.py").write_text(GREETING, "utf-8")
    Path("greeting.toml").write_text('kind = "greeting.py:Greeting"', "utf-8")
    assert command(*TINY, "--profile", "greeting.toml")[0] == 0
    before = tree("data")
    Path("data/train-000000.tar").unlink()
    assert command(*REPAIR, "--code", "greeting.py")[0] == 0
    assert tree("data") == before
