"""A sample depends on profile, assets, seed, split and index, and on nothing else."""

import os
import pickle
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import docsynth
from docsynth.profile.sources import bundled_profiles

DIGEST = """
import hashlib, sys, docsynth
for profile in sys.argv[1:]:
    pages = docsynth.Generator(profile, size=400)
    print(hashlib.sha256(b"".join(b"".join(pages[i].files().values()) for i in range(12))).hexdigest())
"""


def texts(layout):
    return [(line.label, line.text) for block in layout.blocks for line in block.lines]


def outlines(sample):
    return [(line.label, line.polygon) for line in sample.page.lines]


@pytest.mark.slow
def test_workers_and_shard_size_change_no_sample(tmp_path):
    generator = docsynth.Generator("slides")
    runs = {"alone": (1, 25), "together": (2, 25), "small": (2, 7)}
    parts = {
        name: docsynth.generate(generator, tmp_path / name, 60, workers=workers, shard_size=size).parts
        for name, (workers, size) in runs.items()
    }
    assert parts["alone"] == parts["together"]
    assert len({(tmp_path / name / "manifest.json").read_bytes() for name in ("alone", "together")}) == 1
    for index, stored in reversed(list(enumerate(docsynth.open(tmp_path / "small")))):
        fresh = generator[index]
        assert stored.files() == fresh.files() == docsynth.open(tmp_path / "alone")[index].files()
        assert np.array_equal(stored.image, fresh.image) and np.array_equal(stored.mask, fresh.mask)


@pytest.mark.slow
def test_fresh_processes_agree():
    def digests(hash_seed):
        arguments = [sys.executable, "-c", DIGEST, *bundled_profiles()]
        return subprocess.check_output(arguments, env=os.environ | {"PYTHONHASHSEED": hash_seed}).split()

    first = digests("1")
    assert first == digests("2")
    assert len(set(first)) == len(bundled_profiles())


def test_resolution_changes_no_line():
    small, large = (docsynth.Generator("slides", size=size) for size in (500, 1500))
    for index in range(20):
        assert small.lay_out(small.decide(index)) == large.lay_out(large.decide(index))
        for a, b in zip(small[index].page.lines, large[index].page.lines, strict=True):
            assert a.label == b.label and a.text in (b.text, "")
            assert np.allclose(a.polygon, np.divide(b.polygon, 3), atol=2.5)


def test_an_effect_leaves_everything_else_alone():
    sharp, blurred = (docsynth.Generator(settings={"effects.blur.chance": chance}) for chance in (0, 1))
    for index in range(12):
        others = dict(blurred.decide(index).effects)
        del others["blur"]
        assert sharp.decide(index).effects == others
        assert outlines(sharp[index]) == outlines(blurred[index])
        assert sharp[index].encoded != blurred[index].encoded or not outlines(sharp[index])


def test_pinning_a_decision_leaves_the_others_alone():
    free, pinned = docsynth.Generator(), docsynth.Generator(settings={"parts": 8})
    for index in range(40):
        decision = free.decide(index)
        assert pinned.decide(index) == replace(decision, page=replace(decision.page, parts=8))


def test_global_random_state_is_neither_read_nor_changed():
    def states():
        return pickle.dumps((random.getstate(), np.random.get_state()))

    generator, before = docsynth.Generator(settings={"effects.noise.chance": 1}), states()
    first = [generator[index].files() for index in range(8)]
    assert states() == before
    random.random(), np.random.random()
    assert [generator[index].files() for index in range(8)] == first


@pytest.mark.parametrize("other", [{"seed": 1}, {"split": "val"}])
def test_seeds_and_splits_share_no_page(other):
    pages = [
        tuple(texts(generator.lay_out(generator.decide(index))))
        for generator in (docsynth.Generator(size=320), docsynth.Generator(size=320, **other))
        for index in range(60)
    ]
    written = [page for page in pages if len(page) > 1]
    assert len(set(written)) == len(written) > 90
