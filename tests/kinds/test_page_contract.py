"""What holds for a page of any bundled profile, at any size and whatever is decided."""

import json
from collections import defaultdict
from typing import Annotated, Literal, get_args, get_origin

import numpy as np
import pytest
import shapely

import docsynth
from docsynth.kinds.slides import Slide
from docsynth.profile.schema import leaves
from docsynth.profile.sources import bundled_profiles


def check(sample):
    page = sample.page
    assert sample.image.shape == (page.height, page.width, 3)
    assert sample.mask.shape == (page.height, page.width)
    assert set(np.flatnonzero(np.bincount(sample.mask.ravel()))) <= {
        *range(len(sample.scheme.layers[0].classes)),
        255,
    }
    polygons = [ring for region in page.regions for ring in (region.polygon, *region.holes)]
    for line in page.lines:
        assert line.label and line.text
        assert line.text == " ".join(word.text for word in line.words)
        assert line.baseline[0] != line.baseline[-1]
        polygons += [line.polygon, *(word.polygon for word in line.words), *[line.marker] * bool(line.marker)]
    points = np.array([p for path in (*polygons, *(x.baseline for x in page.lines)) for p in path]).reshape(
        -1, 2
    )
    assert ((points >= 0) & (points <= (page.width, page.height))).all()
    shapes = [shapely.Polygon(polygon) for polygon in polygons]
    assert shapely.is_valid(shapes).all()
    assert (shapely.area(shapes) > 0).all()


def note_types(value, path, types):
    types[path].add(type(value))
    if isinstance(value, dict):
        types[path].add(tuple(value))
        for key, inner in value.items():
            note_types(inner, f"{path}.{key}", types)
    elif isinstance(value, list):
        for inner in value:
            note_types(inner, f"{path}[]", types)


@pytest.mark.parametrize("profile", bundled_profiles())
def test_pages_are_valid_and_have_one_json_schema(profile):
    generator, types, lines = docsynth.Generator(profile), defaultdict(set), 0
    for index in range(12):
        sample = generator[index]
        check(sample)
        assert docsynth.Page.from_json(sample.files()["json"]) == sample.page
        assert sample.files().keys() == generator[0].files().keys()
        note_types(json.loads(sample.files()["json"]), "", types)
        lines += len(sample.page.lines)
    assert lines > 24
    assert not {path for path, met in types.items() if len(met - {dict}) > 1 or type(None) in met}


@pytest.mark.parametrize("profile", bundled_profiles())
@pytest.mark.parametrize("size", [64, "64x64", "64x320", "320x64", "201x1001", "1001x201"])
def test_any_size_gives_a_valid_page(profile, size):
    generator = docsynth.Generator(profile, size=size)
    for index in range(5):
        check(sample := generator[index])
        width, height = sample.page.width, sample.page.height
        assert size in (max(width, height), f"{width}x{height}")


def extremes(hint):
    if get_origin(hint) is Literal:
        return get_args(hint)
    if get_origin(hint) is Annotated:
        low, high = get_args(hint)[1].metadata
        return low.ge, high.le
    return False, True


EXTREMES = {key: extremes(hint) for key, hint, _ in leaves(Slide)}


@pytest.mark.parametrize("key", EXTREMES)
def test_every_value_of_a_slide_decision_is_obeyed(key):
    table = key.partition(".")[0]
    shown = {"figure": "picture"}.get(table, table if table in EXTREMES["content"] else None)
    for seed, value in enumerate(EXTREMES[key]):
        settings = {"layout.empty": 0} | ({"content": shown, "layout": "content"} if shown else {})
        generator = docsynth.Generator("slides", seed, size=320, settings=settings | {key: value})
        for index in range(2):
            check(sample := generator[index])
            decided = json.loads(sample.page.decision)["page"]
            assert (decided[table][key.partition(".")[2]] if "." in key else decided[key]) == value


def test_extremes_together_give_valid_pages():
    settings = {key: dict.fromkeys(values, 1) for key, values in EXTREMES.items()}
    settings |= {"aspect": {0.2: 1, 1: 1, 1.6: 2, 5: 1}, "body.words": [1, 200], "list.words": [1, 200]}
    generator = docsynth.Generator("slides", size=400, settings=settings)
    for index in range(150):
        check(generator[index])
