"""From the measures of some scans to the text of a profile."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

import numpy as np

from docsynth.geometry import Array
from docsynth.resembling.measuring import X_HEIGHT, Sheet, Text

Kind = Literal["historical", "manuscript"]
_NEWSPAPER_COLUMNS = 3
_SLACK = 0.1  # by which ranges go beyond what was measured, as a share of the typical value
_GENRES = {
    "book": {"book": 0.55, "chapter": 0.15, "verse": 0.15, "title": 0.1, "plate": 0.05},
    "newspaper": {"newspaper": 0.75, "adverts": 0.25},
}
_HEADS = {
    "historical": """\
# Printed pages that resemble {count} scans. `docsynth profiles historical` explains each key.
extends = "historical"

# What cannot be measured. Set those that you know:
# era = {{ 1700 = 1, 1800 = 3 }}
# language = "german"
# type.script = "fraktur"
""",
    "manuscript": """\
# Written pages that resemble {count} scans. `docsynth profiles manuscript` explains each key.
extends = "manuscript"

# What cannot be measured. Set those that you know:
# genre = {{ letter = 1, diary = 3 }}
# language = "french"
# writing.ink = "brown"
""",
}


def profile_text(kind: Kind, sheets: list[Sheet], texts: list[Text], paper: str | None) -> str:
    """The TOML of a profile of this kind. `paper` is the folder of its backgrounds, if it has some."""
    rows = [_HEADS[kind].format(count=len(sheets))]
    if paper:
        rows.append(f'assets.backgrounds = ["{paper}"]')
    rows += _of_scanning(sheets, texts)
    rows += _of_print(texts) if kind == "historical" else _of_writing(texts)
    return "\n".join([*rows, ""])


def _of_scanning(sheets: list[Sheet], texts: list[Text]) -> Iterator[str]:
    yield f"aspect = {_range((sheet.aspect for sheet in sheets), 0.25, 4, _SLACK / 3)}"
    yield f"effects.colour.mode = {_weights(Counter(sheet.mode for sheet in sheets))}"
    yield f"effects.skew.angle = {_range([-0.5, 0.5, *(text.degrees for text in texts)], -15, 15)}"
    yield f"effects.surround.chance = {np.mean([sheet.on_dark for sheet in sheets]):.2f}"
    yield 'effects.surround.bed = "dark"'


def _of_writing(texts: list[Text]) -> Iterator[str]:
    """Yields the lines for a manuscript. Registers and forms keep their own columns."""
    depths = [100 - text.margins["top"] - text.margins["bottom"] for text in texts]
    lines = _range((float(np.median(depths)) / text.pitch for text in texts), 6, 90)
    yield f"writing.lines = {[round(count) for count in lines]}"
    yield f"writing.x_height = {_range((text.x_height / text.pitch for text in texts), 0.15, 0.55)}"
    yield from _margins(texts)
    yield '\n[[case]]\nwhen = { genre = ["codex", "list", "poem"] }'
    yield f"columns = {_weights(Counter(str(min(text.columns, 3)) for text in texts))}"


def _of_print(texts: list[Text]) -> Iterator[str]:
    """Yields the lines for print. Running text is set in cases, so title pages keep their own type."""
    groups = {
        "book": [text for text in texts if text.columns < _NEWSPAPER_COLUMNS],
        "newspaper": [text for text in texts if text.columns >= _NEWSPAPER_COLUMNS],
    }
    groups = {group: members for group, members in groups.items() if members}
    genres = {
        name: weight * len(members)
        for group, members in groups.items()
        for name, weight in _GENRES[group].items()
    }
    yield f"genre = {_weights(genres)}"
    for group, members in groups.items():
        distances = [X_HEIGHT * text.pitch / text.x_height for text in members]
        distance = float(np.clip(np.median(distances), 0.85, 2.5))
        running = ", ".join(f'"{name}"' for name in _GENRES[group] if name not in ("title", "plate"))
        yield f"\n[[case]]\nwhen = {{ genre = [{running}] }}"
        yield f"type.size = {_range((text.pitch / distance for text in members), 0.5, 8)}"
        yield f"type.line_distance = {_range([distance], 0.85, 2.5)}"
        yield f"columns = {_weights(Counter(str(min(text.columns, 8)) for text in members))}"
        yield f"pictures = {_weights(Counter(str(min(text.pictures, 8)) for text in members))}"
        yield from _margins(members)


def _margins(texts: list[Text]) -> Iterator[str]:
    for side in texts[0].margins:
        yield f"margins.{side} = {_range((text.margins[side] for text in texts), 0.5, 35)}"


def _range(values: Iterable[float], least: float, most: float, slack: float = _SLACK) -> list[float]:
    """Low, typical and high, within the key's bounds."""
    spread: Array = np.percentile([*values], [5, 50, 95])
    return list((spread + abs(spread[1]) * slack * np.array([-1, 0, 1])).clip(least, most).round(2).tolist())


def _weights(counts: Mapping[str, float]) -> str:
    return "{ " + ", ".join(f"{name} = {count:g}" for name, count in sorted(counts.items()) if count) + " }"
