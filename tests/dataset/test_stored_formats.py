"""Datasets as each format of annotation stores them, kept in `stored/`. Never write those again.

Each has two samples, as shards (slides) and as a folder (historical pages). A new format adds a folder:

    docsynth generate --count 2 --size 160 --seed 1 --set layout=content --set content=table --out shards
    docsynth generate --profile historical --count 2 --size 160 --seed 1 --set genre=title \\
        --format folder --out folder
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import docsynth
from docsynth.page import FORMAT

STORED = Path(__file__).parent / "stored"
EVERY = pytest.mark.parametrize(
    ("format", "storage"),
    [(format, storage) for format in range(1, FORMAT + 1) for storage in ("shards", "folder")],
)


def holds(new, old):
    """Whether every value of the old JSON is in the new."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items() if key != "format")
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@EVERY
def test_it_opens_whole(format, storage):
    folder = STORED / f"format-{format}" / storage
    samples = list(docsynth.open(folder))
    assert len(samples) == 2 and not docsynth.verify(folder)
    for sample in samples:
        stored, written = json.loads(sample.files()["json"]), json.loads(sample.page.to_json())
        assert (stored["format"], written["format"]) == (format, FORMAT)
        assert sample.page.lines and holds(written, stored)
        assert np.array_equal(sample.mask, docsynth.draw_mask(sample.page, sample.scheme))


@EVERY
def test_it_is_exported_and_its_settings_still_load(format, storage, tmp_path):
    folder = STORED / f"format-{format}" / storage
    assert docsynth.export_pages(folder, tmp_path, "page").pages == 2
    settings = docsynth.open(folder).splits["train"].settings
    known = docsynth.Generator(settings["kind"]).profile.settings()
    assert settings.keys() <= known.keys()


def test_pages_of_two_formats_never_share_a_split(tmp_path):
    folder = shutil.copytree(STORED / "format-1/shards", tmp_path / "data")
    generator = docsynth.Generator(seed=1, size=160, settings={"layout": "content", "content": "table"})
    with pytest.raises(docsynth.DocsynthError, match="already holds a split"):
        docsynth.generate(generator, folder, 4, workers=1)


@pytest.mark.slow
@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_hugging_face_loads_it(format, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    import datasets

    folder = STORED / f"format-{format}/shards"
    files = {"train": str(folder / "train-*.tar")}
    features = docsynth.huggingface_features(folder)
    loaded = datasets.load_dataset("webdataset", data_files=files, features=features, cache_dir=str(tmp_path))

    def without_nulls(fields):  # a key that a stored page lacks
        return {key: value for key, value in fields.items() if value is not None}

    assert [json.loads(json.dumps(row["json"]), object_hook=without_nulls) for row in loaded["train"]] == [
        json.loads(sample.files()["json"]) for sample in docsynth.open(folder)
    ]
