"""Tesseract with English, and plain generated pages for it to read."""

import re
from collections import Counter

import pytest

import docsynth
from docsynth.effects import EFFECTS
from docsynth_models.ocr import Reader

PLAIN = {f"effects.{name}.chance": 0 for name in EFFECTS} | {
    "genre": "book",
    "era": "1900",
    "language": "english",
    "aspect": 0.8,
    "columns": 1,
    "pictures": 0,
    "initial": "none",
    "type.script": "antiqua",
    "type.size": 3.2,
    "type.line_distance": 1.3,
    "type.emphasis": 0,
    "type.skew": 0,
    "paragraph.headings": 0,
    **{f"margins.{side}": 14 for side in ("inner", "outer", "top", "bottom")},
    **dict.fromkeys(["frame", "running_title", "head_rule", "page_number", "footnotes"], False),
    **dict.fromkeys(["marginal_notes", "catchword", "ending", "type.red"], False),
}


@pytest.fixture(scope="session")
def reader(english):
    return Reader("eng", threads=1)


@pytest.fixture(scope="session")
def printed():
    def make(settings=(), index=0, size=900):
        return docsynth.Generator("historical", size=size, settings=PLAIN | dict(settings))[index]

    return make


@pytest.fixture(scope="session")
def word_f1():
    def score(true, read):
        first, second = (Counter(re.findall(r"\w+", text.lower())) for text in (true, read))
        return 2 * (first & second).total() / (first.total() + second.total())

    return score


@pytest.fixture
def ocr_command(program):
    return lambda *arguments: program("docsynth-ocr", *arguments)
