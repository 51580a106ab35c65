"""docsynth's own JSON: one Page a file, with nothing lost."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

from docsynth.errors import DocsynthError
from docsynth.files import read_text
from docsynth.formats.common.clipping import clipped
from docsynth.formats.common.format import Entry, Format, Options
from docsynth.formats.common.labelled import LabelledPage
from docsynth.formats.common.renaming import Renaming
from docsynth.page import Line, Page, Region


def parse_json(path: Path, text: str, key: str) -> dict[str, Any] | None:
    """The object in a file's text, if it has this key."""
    try:
        data = json.loads(text, parse_constant=_refuse)
    except (ValueError, RecursionError) as error:
        raise DocsynthError(f"{path} is not valid JSON: {error}") from None
    return data if isinstance(data, dict) and key in data else None


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a number")


def read(path: Path, rename: Renaming) -> list[LabelledPage] | None:
    text = read_text(path)
    page = _page_in(path, text) if '"regions"' in text else None
    if page is None:
        return None  # COCO's reader comes next, and refuses a file that is no JSON at all
    page = clipped(page, rename.losses)
    labelled: list[Region | Line] = [*page.regions, *page.lines]
    for item in labelled:
        item.label = rename(item.label)
    # A prediction names its image as the command was given it, which is from the working folder.
    is_there = os.path.isfile(page.source)  # noqa: PTH113, as Path's raises for a name that is too long
    return [LabelledPage(path.stem, page, path, images=Path() if is_there else None)]


def _page_in(path: Path, text: str) -> Page | None:
    """Parses a sound file once. Any other is parsed again, to tell what it is."""
    try:
        page = Page.from_json(text)
    except DocsynthError as error:
        if parse_json(path, text, "regions"):
            raise DocsynthError(f"{path}: {error}") from None
        return None
    is_sound = page.regions and "NaN" not in text and "Infinity" not in text
    return page if is_sound or parse_json(path, text, "regions") else None


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    [(_, page)] = entries
    file.write(page.to_json())


FORMAT = Format(".json", read, dump, names_source=True)
