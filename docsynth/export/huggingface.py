"""Shards in Hugging Face `datasets`, which otherwise guesses their types from the first five samples."""

from dataclasses import is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from docsynth.dataset.reading import Dataset
from docsynth.page import ADDED_IN_FORMAT_2, Page

_VALUES = {str: "string", int: "int64", float: "float64", bool: "bool"}


def huggingface_features(data: str | Path, split: str | None = None) -> Any:
    """The `features` to give to `datasets.load_dataset` for the shards of this dataset."""
    datasets = import_module("datasets")  # the user's own: it is no dependency of ours

    first = Dataset(data, split)[0]
    absent = ADDED_IN_FORMAT_2 if first.page.format < 2 else frozenset()

    def feature(kind: Any) -> Any:
        if is_dataclass(kind):
            return {name: feature(hint) for name, hint in get_type_hints(kind).items() if name not in absent}
        if get_origin(kind) is list:
            return [feature(*get_args(kind))]
        return datasets.Value(_VALUES[str if get_origin(kind) is Literal else kind])

    files = {name: feature(Page) if name == "json" else datasets.Image() for name in first.files()}
    return datasets.Features({"__key__": feature(str), "__url__": feature(str), **files})
