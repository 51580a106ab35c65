"""The gallery: one HTML file that holds its pages, its styles and its scripts."""

import base64
import hashlib
import json
from collections.abc import Iterable
from importlib.resources import files
from string import Template
from typing import Any, BinaryIO

from docsynth.io.omissions import Omissions
from docsynth.labels import IGNORE, LABELS, SLIDE
from docsynth.preview.extent import Extent
from docsynth.preview.gallery.entries import contents_of, summary_of
from docsynth.preview.palette import Palette
from docsynth.preview.shown import ShownPage

_STYLES = ("controls", "layout", "thumbnails", "stage", "panel")
_SCRIPTS = (
    *("dom", "pages", "state", "camera", "address", "layers", "badges", "stage", "tip", "gestures"),
    *("thumbnails", "toolbar", "lists", "panel", "keys", "main"),
)
"""They are joined into one script, in which each uses only those before it."""
_PAGES = "<!-- pages -->"
_UNREAD = [IGNORE, SLIDE, *(name for name, label in LABELS.items() if label.is_separator)]
"""The labels of regions that have no place in the reading order."""


def write_gallery(
    pages: Iterable[ShownPage],
    file: BinaryIO,
    extent: Extent,
    omissions: Omissions,
    *,
    labels: bool,
    baselines: bool,
) -> None:
    """Writes each page as it comes. `labels` and `baselines` say which layers start switched on."""
    style = "\n".join(_source(f"styles/{name}.css") for name in _STYLES)
    script = '"use strict";\n' + "\n".join(_source(f"scripts/{name}.js") for name in _SCRIPTS)
    head, tail = (
        Template(half).substitute(
            style=style, style_hash=_hash(style), script=script, script_hash=_hash(script)
        )
        for half in _source("index.html").split(_PAGES)
    )
    palette = Palette()
    count = 0
    file.write(head.encode())
    for page in pages:
        file.write(_data("page", summary_of(page, palette)))
        file.write(_data("contents", contents_of(page, palette, omissions)))
        count += 1
    layers = ["regions", "lines", "markers", "weak", *(["baselines"] if baselines else [])]
    settings = {"extent": extent.describe(count), "sort": extent.sort, "unread": _UNREAD}
    file.write(_data("settings", settings | {"layers": layers if labels else []}))
    file.write(tail.encode())


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _data(kind: str, value: dict[str, Any]) -> bytes:
    # With no "<" left, nothing in a corpus can close the element or open a comment.
    text = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" class="{kind}">{text}</script>\n'.encode()


def _hash(source: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"
