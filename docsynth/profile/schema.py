"""The keys that a profile may set: a few fixed ones, and each field of its kind and its effects."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_type_hints

from pydantic import BeforeValidator, Field, PlainValidator

from docsynth.labels import IGNORE
from docsynth.limits import MAX_ASPECT, MAX_SIDE, MIN_SIDE
from docsynth.masks import Layer, named_scheme
from docsynth.render.fitting import Size


def _size(given: object) -> Size:
    text = "x".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    match = re.fullmatch(r"(\d{1,9})(?:\s*[xX×]\s*(\d{1,9}))?", text.strip())
    if not match:
        raise ValueError("give the long side in pixels, such as 1024, or both sides, such as 768x480")
    sides = [int(side) for side in match.groups() if side]
    if min(sides) < MIN_SIDE or max(sides) > MAX_SIDE:
        raise ValueError(f"a side must have {MIN_SIDE} to {MAX_SIDE} pixels")
    if max(sides) > MAX_ASPECT * min(sides):
        raise ValueError(f"one side may be at most {MAX_ASPECT:g} times the other")
    return sides[0] if len(sides) == 1 else (sides[0], sides[1])


def _ratio(given: object) -> object:
    match = re.fullmatch(r"(\d+):([1-9]\d*)", str(given))
    return int(match[1]) / int(match[2]) if match else given


def _layers(given: object) -> object:
    """A scheme by its name, from a list of line labels, or written out."""
    if not (isinstance(given, list | tuple) and given and all(isinstance(label, str) for label in given)):
        return named_scheme(given).layers if isinstance(given, str) else given
    classes = ["background", *given, "border"]
    if len({*classes, IGNORE}) <= len(classes):
        raise ValueError("list each label once, and leave out background, border and ignore")
    paint = [
        {"class": IGNORE, "part": "region", "labels": [IGNORE]},
        {"class": "border", "part": "line", "labels": given},
        *({"class": label, "part": "core", "labels": [label]} for label in given),
    ]
    return [{"name": "mask", "classes": classes, "paint": paint}]


Paths = Annotated[
    list[Path], BeforeValidator(lambda given: [given] if isinstance(given, str | Path) else given)
]

FIXED: dict[str, Any] = {
    "size": Annotated[Size, PlainValidator(_size)],
    "masks.scheme": Annotated[tuple[Layer, ...], BeforeValidator(_layers), Field(min_length=1)],
    "masks.shrink": Annotated[float, Field(ge=0, lt=0.5)],
    "masks.baseline_width": Annotated[int, Field(ge=1, le=100)],
    "masks.ink": bool,
    "assets.fonts": Paths,
    "assets.text": Paths,
    "assets.pictures": Paths,
    "assets.backgrounds": Paths,
}
"""Settings that are the same for every page."""

SHEET: dict[str, Any] = {
    "aspect": Annotated[float, Field(ge=1 / MAX_ASPECT, le=MAX_ASPECT), BeforeValidator(_ratio)],
    "keep_aspect": bool,
}
"""Decisions that every kind of page has."""


class Key(NamedTuple):
    """A decision, as a profile names it."""

    name: str
    """With a dot after each table that it lies in."""
    hint: Any
    """Its type, which says what values it takes."""
    default: Any
    """MISSING if the profile must give it."""


def leaves(cls: type, prefix: str = "") -> Iterator[Key]:
    """The key of every decision in a dataclass, and in the dataclasses within it."""
    hints = _hints(cls)
    for field in fields(cls):
        hint = hints[field.name]
        if isinstance(hint, type) and is_dataclass(hint):
            yield from leaves(hint, f"{prefix}{field.name}.")
        else:
            default = field.default_factory() if callable(field.default_factory) else field.default
            # A class that was sent to a worker by value has a copy of MISSING.
            yield Key(prefix + field.name, hint, MISSING if isinstance(default, type(MISSING)) else default)


def builder(cls: type, prefix: str = "") -> Callable[[Mapping[str, Any]], Any]:
    """A function that makes the dataclass from values under their dotted keys."""
    hints = _hints(cls)
    plain = {}
    nested = {}
    for field in fields(cls):
        hint = hints[field.name]
        if isinstance(hint, type) and is_dataclass(hint):
            nested[field.name] = builder(hint, f"{prefix}{field.name}.")
        else:
            plain[field.name] = prefix + field.name

    def build(values: Mapping[str, Any]) -> Any:
        arguments = {name: values[key] for name, key in plain.items()}
        for name, build_table in nested.items():
            arguments[name] = build_table(values)
        return cls(**arguments)

    return build


@cache
def _hints(cls: type) -> dict[str, Any]:
    return get_type_hints(cls, include_extras=True)
