"""Splits survive an export, so that validation and test pages never leak into training."""

from support.training import open_data

import docsynth


def test_an_exported_dataset_keeps_its_splits(tmp_path):
    for split, count in {"train": 3, "val": 2, "test": 1}.items():
        generator = docsynth.Generator("slides", split=split, size=128, settings={"layout": "content"})
        docsynth.generate(generator, tmp_path / "data", count, workers=1)
    docsynth.export_pages(tmp_path / "data", to="page", out=tmp_path / "page")

    train, validation = open_data(tmp_path / "page")
    assert (len(train.indices), len(validation.indices)) == (3, 2)

    docsynth.export_pages(tmp_path / "page", to="yolo", out=tmp_path / "yolo")
    assert {p.name: len(list(p.iterdir())) for p in (tmp_path / "yolo/images").iterdir()} == {
        "train": 3,
        "val": 2,
        "test": 1,
    }
    assert 'val: "images/val"' in (tmp_path / "yolo/data.yaml").read_text()
