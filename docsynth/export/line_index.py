"""The two tables beside line images: one of the lines, and one of their characters."""

import csv
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

INDEX = "index.csv"
CHARACTERS = "characters.csv"


class Row(NamedTuple):
    """A line image in the index."""

    file: str
    page: str
    font: str
    text: str


@contextmanager
def writing(folder: Path) -> Iterator[Callable[[list[Row]], None]]:
    """Gives a function that adds rows to the index. The characters are written at the end."""
    counts: Counter[str] = Counter()
    with table(folder / INDEX, Row._fields) as add_rows:

        def write(rows: list[Row]) -> None:
            add_rows(rows)
            counts.update("".join(row.text for row in rows))

        yield write
    with table(folder / CHARACTERS, ["character", "code", "name", "count"]) as add_rows:
        for character, count in counts.most_common():
            add_rows([[character, f"U+{ord(character):04X}", unicodedata.name(character, ""), count]])


@contextmanager
def table(path: Path, columns: Sequence[str]) -> Iterator[Callable[[Iterable[Sequence[object]]], None]]:
    """Gives a function that adds rows to a new CSV file."""
    with path.open("x", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        yield writer.writerows
