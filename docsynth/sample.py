"""One labelled page, held as the encoded files that a shard stores."""

from functools import cached_property

import cv2
import numpy as np

from docsynth.errors import DocsynthError
from docsynth.geometry import Pixels
from docsynth.masks import Scheme, draw_mask
from docsynth.page import Page

INK = "ink.png"
_FAST_PNG = [cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_NONE, cv2.IMWRITE_PNG_COMPRESSION, 1]
"""Masks need no filter. Naming a level turns off OpenCV's run-length mode, which reads four times slower."""


class Sample:
    """An image with its annotation and masks. Each is decoded, or drawn, when first asked for.

    Args:
        key: The stem of its files' names: its index, in nine digits.
        scheme: The classes of its masks.
        files: Encoded files, by what follows `KEY.` in their names. Masks and the JSON may be absent.
        page: The annotation, if it is not among the files.
    """

    def __init__(self, key: str, scheme: Scheme, files: dict[str, bytes], page: Page | None = None) -> None:
        self.key = key
        self.scheme = scheme
        self._files = files
        if page is not None:
            self.page = page

    def __repr__(self) -> str:
        page = self.page
        return f"<Sample {self.key}: {page.width}x{page.height}, {len(page.lines)} lines>"

    @cached_property
    def page(self) -> Page:
        """The annotation."""
        return Page.from_json(self._files["json"])

    @property
    def suffix(self) -> str:
        """The image's file type: "jpg" or "png"."""
        return "jpg" if "jpg" in self._files else "png"

    @property
    def encoded(self) -> bytes:
        """The image's file."""
        return self._files[self.suffix]

    @cached_property
    def image(self) -> Pixels:
        """H x W x 3, uint8, RGB."""
        return self._decode(self.suffix, cv2.IMREAD_COLOR_RGB)

    @cached_property
    def mask(self) -> Pixels:
        """H x W, uint8 class ids: the scheme's first layer."""
        return self.layer(self.scheme.layers[0].name)

    @property
    def has_ink(self) -> bool:
        """Whether it was generated with an ink mask."""
        return INK in self._files

    @cached_property
    def ink(self) -> Pixels:
        """H x W, uint8: 1 where there is ink."""
        if not self.has_ink:
            raise DocsynthError("this sample has no ink mask; generate it with masks.ink = true")
        return self._decode(INK, cv2.IMREAD_GRAYSCALE)

    def layer(self, name: str) -> Pixels:
        """The mask of the scheme's layer with this `name`."""
        if self._file_name(name) in self._files:
            return self._decode(self._file_name(name), cv2.IMREAD_GRAYSCALE)
        return draw_mask(self.page, self.scheme, name)

    def files(self) -> dict[str, bytes]:
        """Every file of the sample, by what follows `KEY.` in its name."""
        files = dict(self._files)
        for layer in self.scheme.layers:
            if self._file_name(layer.name) not in files:
                files[self._file_name(layer.name)] = encode_mask(self.layer(layer.name))
        if "json" not in files:
            files["json"] = self.page.to_json()
        return dict(sorted(files.items()))

    def _file_name(self, layer: str) -> str:
        return "mask.png" if layer == self.scheme.layers[0].name else f"{layer}.png"

    def _decode(self, name: str, flags: int) -> Pixels:
        data = self._files[name]
        pixels = cv2.imdecode(np.frombuffer(data, np.uint8), flags) if data else None
        if pixels is None:
            raise DocsynthError(f"{self.key}.{name} is damaged")
        return pixels


def encode_mask(mask: Pixels) -> bytes:
    """A mask as a PNG file."""
    return cv2.imencode(".png", mask, _FAST_PNG)[1].tobytes()
