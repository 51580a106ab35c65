"""A background that holds print would put text without labels on every page."""

import cv2
import numpy as np
import pytest
from PIL import Image

import docsynth
from docsynth.assets import Assets, pictures
from docsynth.bundled import bundled
from docsynth.errors import DocsynthError

LINES = ("The quick brown fox jumps over", "a lazy dog, which sleeps by", "the old mill on the river")


def sheet(ground=(230, 220, 200), ink=None, scale=0.7):
    pixels = np.full((600, 900, len(ground)), ground, np.uint8)
    for row, line in enumerate(LINES if ink else (), 2):
        cv2.putText(pixels, line, (30, round(50 * scale * row)), 0, scale, ink, round(2 * scale), cv2.LINE_AA)
    return Image.fromarray(pixels)


@pytest.mark.parametrize(
    "printed",
    [
        sheet(ink=(40, 30, 20)),
        sheet(ink=(40, 30, 20), scale=1.7),
        sheet((20, 30, 80), (255, 255, 255)),
        sheet((0, 0, 0, 0), (0, 0, 0, 255)),
    ],
    ids=["dark", "large", "light", "transparent"],
)
def test_a_background_with_print_is_named_and_skipped(tmp_path, printed):
    printed.save(tmp_path / "printed.png")
    with pytest.raises(DocsynthError, match=r"no blank background .*printed\.png .*docsynth backgrounds"):
        Assets.load(backgrounds=[tmp_path])
    sheet().save(tmp_path / "blank.png")
    assets = Assets.load(pictures=[tmp_path], backgrounds=[tmp_path])
    assert [file.path.name for file in assets.backgrounds] == ["blank.png"]
    assert len(assets.pictures) == 2
    [reason] = assets.skipped
    assert "printed.png holds print" in reason


def test_each_page_of_a_tiff_is_judged_and_only_once(tmp_path, monkeypatch):
    sheet().save(tmp_path / "book.tif", save_all=True, append_images=[sheet(ink=(0, 0, 0)), sheet()])
    assets = Assets.load(backgrounds=[tmp_path])
    assert [file.frame for file in assets.backgrounds] == [0, 2]
    assert assets.skipped[0].startswith("page 2 of ")
    monkeypatch.delattr(pictures, "holds_print")
    assert Assets.load(backgrounds=[tmp_path]) == assets


def test_photographs_patterns_and_slivers_are_kept(tmp_path):
    patterned = docsynth.Generator("slides", settings={"layout": "empty", "theme.background": "pattern"})
    for index in range(8):
        Image.fromarray(patterned[index].image).save(tmp_path / f"{index}.jpg")
    border = np.array(sheet())
    cv2.putText(border, "XO" * 28, (10, 50), 0, 0.7, (0, 0, 0), 1, cv2.LINE_AA)
    Image.fromarray(border).save(tmp_path / "border.png")
    Image.new("L", (3000, 1)).save(tmp_path / "sliver.png")
    assert not Assets.load(backgrounds=[tmp_path, bundled("templates/pictures/photos")]).skipped
