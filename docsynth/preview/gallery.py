"""The gallery: one HTML file that holds its pages, its style and its script."""

import base64
import hashlib
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from importlib.resources import files
from string import Template
from typing import Any, BinaryIO

import cv2
import numpy as np
from PIL import Image

from docsynth.geometry import Pixels
from docsynth.io.encoding import encode_jpeg
from docsynth.labels import IGNORE
from docsynth.limits import MAX_GALLERY_SIDE
from docsynth.masks import IGNORE_ID, Layer
from docsynth.preview.overlay import resized, shapes_of
from docsynth.preview.palette import Palette
from docsynth.sample import Sample

_THUMBNAIL = 320
_INK = Layer(name="ink", classes=("background", "ink"), paint=())
_PAGES = "<!-- pages -->"


def write_gallery(
    samples: Iterable[Sample], file: BinaryIO, *, labels: bool = True, baselines: bool = True
) -> None:
    """Writes each page as it comes. `labels` and `baselines` say which toggles start switched on."""
    shown = ["regions", "lines", "markers", *(["baselines"] if baselines else [])] if labels else []
    html, style, script = (
        files(__package__).joinpath(f"gallery.{suffix}").read_text("utf-8")
        for suffix in ("html", "css", "js")
    )
    head, tail = (
        Template(half).substitute(
            style=style,
            style_hash=_hash(style),
            script=script,
            script_hash=_hash(script),
            shown=" ".join(shown),
        )
        for half in html.split(_PAGES)
    )
    palette = Palette()
    file.write(head.encode())
    for sample in samples:
        # With no "<" left, nothing in a corpus can close the element or open a comment.
        data = json.dumps(_entry(sample, palette), separators=(",", ":")).replace("<", "\\u003c")
        file.write(f'<script type="application/json" class="page">{data}</script>\n'.encode())
    file.write(tail.encode())


def _entry(sample: Sample, palette: Palette) -> dict[str, Any]:
    page = sample.page
    image = sample.image
    scale = MAX_GALLERY_SIDE / max(image.shape[:2])
    if scale < 1:
        address = _address("jpg", encode_jpeg(resized(image, scale), 90))
    else:
        address = _address(sample.suffix, sample.encoded)
    names = {mark.label for mark in shapes_of(page)}
    masks = [_mask(sample.layer(layer.name), layer, scale, palette) for layer in sample.scheme.layers]
    if sample.has_ink:
        masks.append(_mask(sample.ink, _INK, scale, palette))
    return {
        "key": sample.key,
        "page": json.loads(page.to_json()) | {"decision": list(_decisions(page.decision))},
        "image": address,
        "thumbnail": _address("jpg", encode_jpeg(resized(image, _THUMBNAIL / max(image.shape[:2])), 80)),
        "colours": [(name, palette[name]) for name in sorted(names)],
        "masks": masks,
    }


def _mask(ids: Pixels, layer: Layer, scale: float, palette: Palette) -> dict[str, Any]:
    """A mask as a coloured picture with a clear background."""
    if scale < 1:
        ids = cv2.resize(ids, None, fx=scale, fy=scale, interpolation=cv2.INTER_NEAREST_EXACT)
    classes = dict(enumerate(layer.classes)) | {IGNORE_ID: IGNORE}
    del classes[0]
    colours = np.zeros((256, 3), np.uint8)
    colours[list(classes)] = [palette[name] for name in classes.values()]
    picture = Image.fromarray(ids)
    png = io.BytesIO()
    picture.putpalette(colours.tobytes())
    picture.save(png, "PNG", transparency=0, compress_type=zlib.Z_RLE)
    legend = [(name, palette[name]) for name in classes.values()]
    return {"name": layer.name, "image": _address("png", png.getvalue()), "colours": legend}


def _decisions(text: str) -> Iterator[tuple[str, str]]:
    """Dotted keys and their values, as text, since JavaScript would round a long seed."""

    def flat(value: Any, key: str) -> Iterator[tuple[str, str]]:
        if isinstance(value, dict) and value:
            for name, inner in value.items():
                yield from flat(inner, f"{key}.{name}" if key else name)
        else:
            value = float(f"{value:.4g}") if isinstance(value, float) else value
            yield key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    try:
        yield from flat(json.loads(text), "") if text else ()
    except json.JSONDecodeError:
        yield "", text


def _address(suffix: str, data: bytes) -> str:
    return f"data:image/{'jpeg' if suffix == 'jpg' else suffix};base64,{base64.b64encode(data).decode()}"


def _hash(source: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"
