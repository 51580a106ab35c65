"""A decision's number is hashed from its key, so neither the order of keys nor a new key changes a draw."""

from dataclasses import MISSING, asdict, make_dataclass

import numpy as np
import pytest

import docsynth
from docsynth.kinds import KINDS
from docsynth.profile import Profile
from docsynth.profile.schema import leaves
from docsynth.profile.sources import profile_text
from docsynth.randomness import key_hashes, uniforms


def draws(*keys, count=50):
    kind = make_dataclass("Kind", [(key, float) for key in keys], namespace={"lay_out": None})
    profile = Profile.load("defaults.toml", {"kind": kind, "aspect": [1, 2]} | {key: [0, 1] for key in keys})
    decisions = [profile.decide(0, "train", index) for index in range(count)]
    return [asdict(decision.page) | {"aspect": decision.aspect} for decision in decisions]


def test_neither_order_nor_a_new_key_changes_a_draw(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "defaults.toml").write_text("")
    before = draws("width", "depth")
    assert draws("depth", "width") == before
    assert [{key: page[key] for key in before[0]} for page in draws("new", "width", "depth")] == before
    assert len({page["width"] for page in before} | {page["depth"] for page in before}) > 90


def test_the_numbers_are_even_and_independent():
    keys = key_hashes(f"key{number}" for number in range(20))
    numbers = np.array([uniforms(keys, 0, "train", index) for index in range(4000)])
    counts = np.histogram(numbers, bins=10, range=(0, 1))[0]
    assert counts.sum() == numbers.size and np.allclose(counts, numbers.size / 10, rtol=0.04)
    with_next_page = np.hstack([numbers[:-1], numbers[1:]])
    assert np.abs(np.corrcoef(with_next_page.T) - np.eye(40)).max() < 0.07


def test_a_case_can_depend_on_any_other_decision(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'extends = "slides"\nparts = 2\ntheme.logo_below = 0\n'
        "[[case]]\nwhen = { effects.noise.chance = true }\nparts = 7\n"
        "[[case]]\nwhen = { footer.date = true }\ntheme.logo_below = 1"
    )
    generator = docsynth.Generator(tmp_path / "mine.toml")
    decisions = [generator.decide(index) for index in range(100)]
    assert {(one.page.parts, "noise" in one.effects) for one in decisions} == {(2, False), (7, True)}
    assert {(one.page.theme.logo_below, one.page.footer.date) for one in decisions} == {(0, False), (1, True)}


@pytest.mark.parametrize("kind", ["slides", "historical"])
def test_a_profile_from_before_a_key_was_added_decides_the_same(tmp_path, kind):
    optional = {key.name: key.default for key in leaves(KINDS[kind]) if key.default is not MISSING}
    table = ""
    kept = []
    for line in profile_text(kind).splitlines():
        if line.startswith("["):
            table = line[1:].partition("]")[0] + "."
        name, _, value = line.partition(" = ")
        default = optional.get(table + name)
        is_drawn = value.startswith(("{", "[")) or (isinstance(default, bool) and value[0].isdigit())
        if default is None or is_drawn:  # no default can stand for a distribution
            kept.append(line)
    assert len(kept) < len(profile_text(kind).splitlines())
    (tmp_path / "older.toml").write_text("\n".join(kept), "utf-8")
    now = docsynth.Generator(kind)
    then = docsynth.Generator(tmp_path / "older.toml")
    assert all(now.decide(index) == then.decide(index) for index in range(20))
