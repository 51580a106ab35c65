"""Shards in Hugging Face `datasets`, which otherwise guesses their types from the first five samples."""

from dataclasses import is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

from docsynth.dataset.reading import Dataset
from docsynth.page import Page

_VALUES = {str: "string", int: "int64", float: "float64"}


def huggingface_features(data: str | Path, split: str | None = None) -> Any:
    """The `features` to give to `datasets.load_dataset` for the shards of this dataset."""
    datasets = import_module("datasets")  # the user's own: it is no dependency of ours

    def feature(kind: Any) -> Any:
        if is_dataclass(kind):
            return {name: feature(own) for name, own in get_type_hints(kind).items()}
        return [feature(*get_args(kind))] if get_origin(kind) is list else datasets.Value(_VALUES[kind])

    fields = Dataset(data, split)[0].files()
    files = {name: feature(Page) if name == "json" else datasets.Image() for name in fields}
    return datasets.Features({"__key__": feature(str), "__url__": feature(str), **files})
