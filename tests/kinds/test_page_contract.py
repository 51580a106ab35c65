"""What holds for a page of any bundled profile, at any size and whatever is decided."""

import json
from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from typing import Annotated, Literal, get_args, get_origin

import numpy as np
import pytest
import shapely
from PIL import Image

import docsynth
from docsynth.kinds.manuscript import Manuscript
from docsynth.kinds.slides import Slide
from docsynth.labels import SLIDE_LINES, labels_on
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
        assert line.label and line.words
        assert line.text == " ".join(word.text for word in line.words).strip()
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


@pytest.mark.slow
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


@pytest.mark.slow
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
    if get_args(hint):  # a union
        return tuple(value for option in get_args(hint) for value in extremes(option))
    return False, True


EXTREMES = {key: extremes(hint) for key, hint, _ in leaves(Slide)}


BUSY = {"layout": "content", "paired": False, "figure.bleed": False, "theme.style": "office"}
NESTED = {"list.depth": 3, "list.items": 9, "body.size": 3}
NEEDS = {
    "second": {"paired": True},
    "side_by_side": {"paired": True},
    "gutter": {"layout": "two-columns"},
    "parts": {"layout": "cards"},
    "theme.dark": {"theme.background": "gradient"},
    "theme.title_font": {"theme.paired": True},
    "theme.logo_below": {"theme.logo": True},
    "title.display": {"layout": "section"},
    "title.shown": {"layout": "numbers"},
    "title.variant": {"title.words": 5, "language": "english", "theme.font": "office", "theme.paired": False},
    "title.leading": {"title.words": 20},
    "body": {"content": "paragraphs", "body.paragraphs": 3},
    "body.notes": {"content": "table"},
    "body.callout": {"body.paragraphs": 1, "body.size": 3},
    "body.sources": {"body.paragraphs": 1, "body.size": 3, "body.callout": True},
    "list": {"content": "list", "list.marker": "symbol", "list.inner_marker": "symbol"} | NESTED,
    "list.balls": {"list.marker": "number"},
    "list.hanging": {"list.words": 30},
    "table": {"content": "table"},
    "chart": {"content": "chart", "chart.type": "columns", "chart.cropped": False},
    "diagram": {"content": "diagram", "diagram.type": "flow"},
    "window": {"content": "window"},
    "code": {"content": "code", "code.proportional": False},
    "formula": {"content": "formula", "formula.type": "nested"},
    "body.explained": {"content": "table"},
    "list.formulas": {"list.snippets": False},
    "figure": {
        "content": "picture",
        "figure.picture": "photo",
        "figure.caption": True,
        "figure.pasted": True,
    },
    "footer": {"footer.text": True, "footer.number": True, "footer.band": 0, "theme.logo": False},
}
"""What else must be decided for a key, or for any key of a table, to matter."""
NEEDS_FILES = {"theme.template": "backgrounds", "theme.mirrored": "backgrounds", "figure.own": "pictures"}


def differ(key, generator, values):
    """Whether each of the key's values gives a layout of its own, on some page that is otherwise the same."""
    table, _, name = key.rpartition(".")
    alike = set(combinations(range(len(values)), 2))
    for index in range(12):
        decision = generator.decide(index)
        owner = getattr(decision.page, table) if table else decision.page
        changed = [replace(owner, **{name: value}) for value in values]
        pages = [replace(decision.page, **{table: one}) if table else one for one in changed]
        layouts = [generator.lay_out(replace(decision, page=page)) for page in pages]
        if not index:
            for layout in layouts:
                check(generator.render(layout, decision))
        alike = {(a, b) for a, b in alike if layouts[a] == layouts[b]}
        if not alike:
            return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize("key", EXTREMES)
def test_every_value_of_a_slide_decision_changes_the_layout(key, tmp_path):
    settings = BUSY | NEEDS.get(key.partition(".")[0], {}) | NEEDS.get(key, {})
    if key in NEEDS_FILES:
        Image.new("RGB", (160, 100), "ivory").save(tmp_path / "own.png")
        settings[f"assets.{NEEDS_FILES[key]}"] = tmp_path
    values = {
        "theme.hue": (0, 180),  # 360 is 0
        "list.hanging": ("usual", "typed"),  # the others act through the profile's cases for list.gap
    }.get(key, EXTREMES[key])
    assert differ(key, docsynth.Generator("slides", size=320, settings=settings), values)


def test_a_key_that_the_layout_passes_over_is_noticed():
    generator = docsynth.Generator("slides", size=320, settings=BUSY | {"content": "list"})
    assert not differ("chart.type", generator, EXTREMES["chart.type"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "profile, material, count", [("slides", "slides", 400), ("historical", "print", 120)]
)
def test_the_table_of_labels_says_where_each_is_found(profile, material, count):
    settings = {"music": 0.5} if profile == "historical" else {"content": list(EXTREMES["content"])}
    generator = docsynth.Generator(profile, settings=settings)
    blocks = [block for i in range(count) for block in generator.lay_out(generator.decide(i)).blocks]
    by_effects = {"stamp"}
    assert {block.label for block in blocks} - {"", "ignore"} == set(labels_on(material)) - by_effects
    line_labels = {line.label for block in blocks for line in block.lines} - {""}
    assert line_labels <= set(SLIDE_LINES if material == "slides" else labels_on(material))


@pytest.mark.slow
def test_extremes_together_give_valid_pages():
    settings = {key: dict.fromkeys(values, 1) for key, values in EXTREMES.items()}
    settings |= {"aspect": {0.2: 1, 1: 1, 1.6: 2, 5: 1}, "body.words": [1, 200], "list.words": [1, 200]}
    generator = docsynth.Generator("slides", size=400, settings=settings)
    for index in range(150):
        check(generator[index])


@pytest.mark.slow
def test_extremes_together_give_valid_manuscripts():
    settings = {key: dict.fromkeys(extremes(hint), 1) for key, hint, _ in leaves(Manuscript)}
    settings |= {"aspect": [0.4, 2], "writing.lines": {4: 3, 50: 1}}
    generator = docsynth.Generator("manuscript", size=300, settings=settings)
    for index in range(10):
        check(generator[index])
