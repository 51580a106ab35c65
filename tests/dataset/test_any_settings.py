"""Seeded mixes of extreme settings, effects and sizes give a valid page, or a refusal before the run."""

from random import Random
from typing import Annotated, Literal, get_args, get_origin

import numpy as np
import pytest
import shapely

import docsynth
from docsynth.effects import EFFECTS
from docsynth.kinds import KINDS
from docsynth.profile.schema import leaves

SIZES = [64, "64x64", "64x320", "320x64", "65x67", "101x499", "499x101", 300, "400x2001", "63x63"]


def extremes(hint):
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    if get_origin(hint) is Annotated:
        bounds = {"ge": 0, "le": 0, "gt": 1e-3, "lt": -1e-3}
        limits = [limit for field in get_args(hint)[1:] for limit in getattr(field, "metadata", ())]
        return [getattr(x, name) + step for x in limits for name, step in bounds.items() if hasattr(x, name)]
    return [False, True] if hint is bool else []


def mix(kind, seed):
    """From a few decisions at their bounds to nearly all."""
    rng = Random(f"{kind} {seed}")
    hints = {key: hint for key, hint, _ in leaves(KINDS[kind])}
    for name, effect in EFFECTS.items():
        hints[f"effects.{name}.chance"] = bool
        hints |= {key: hint for key, hint, _ in leaves(effect, f"effects.{name}.")}
    share = rng.choice([0.05, 0.3, 0.9])
    values = {key: extremes(hint) for key, hint in hints.items()} | {"aspect": [0.2, 1, 5]}
    settings = {key: rng.choice(own) for key, own in values.items() if own and rng.random() < share}
    return settings | {"size": rng.choice(SIZES)}


def check(sample):
    page, files = sample.page, sample.files()
    assert sample.image.shape[:2] == sample.mask.shape == (page.height, page.width)
    assert docsynth.Page.from_json(files["json"]) == page
    rings = [ring for region in page.regions for ring in (region.polygon, *region.holes)]
    rings += [part.polygon for line in page.lines for part in (line, *line.words)]
    assert all(line.words and line.baseline[0] != line.baseline[-1] for line in page.lines)
    for path in (*rings, *(line.baseline for line in page.lines)):
        assert np.min(path) >= 0 and (np.max(path, axis=0) <= (page.width, page.height)).all()
    assert all(shape.is_valid and shape.area > 0 for shape in map(shapely.Polygon, rings))


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(60))
def test_a_mix_of_extremes(kind, seed):
    settings = mix(kind, seed)
    if settings["size"] in ("400x2001", "63x63"):
        with pytest.raises(docsynth.DocsynthError, match="side"):
            docsynth.Generator(kind, seed, settings=settings)
    else:
        check(docsynth.Generator(kind, seed, settings=settings)[0])
