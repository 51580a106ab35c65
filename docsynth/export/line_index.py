"""The two tables beside line images: one of the lines, and one of their characters."""

import csv
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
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
    with (folder / INDEX).open("x", encoding="utf-8", newline="") as file:
        index = csv.writer(file, lineterminator="\n")
        index.writerow(Row._fields)

        def write(rows: list[Row]) -> None:
            index.writerows(rows)
            counts.update("".join(row.text for row in rows))

        yield write
    with (folder / CHARACTERS).open("x", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["character", "code", "name", "count"])
        for character, count in counts.most_common():
            table.writerow([character, f"U+{ord(character):04X}", unicodedata.name(character, ""), count])
