"""Tesseract, kept in memory and given one line at a time."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from docsynth.errors import DocsynthError
from docsynth.geometry import Box, Pixels
from docsynth_models.ocr.languages import find_languages

if TYPE_CHECKING:
    from tesserocr import PyTessBaseAPI

_VARIABLES = {
    "tessedit_do_invert": "0",  # lines come dark on light, so a second try would be wasted
    "user_defined_dpi": "300",
    "debug_file": os.devnull,
}


class Token(NamedTuple):
    text: str
    box: Box
    confidence: float
    """From 0 to 1."""


class Engine:
    """Reads lines with Tesseract. Threads can share one: each borrows a Tesseract of its own."""

    def __init__(self, lang: str) -> None:
        if not find_spec("tesserocr"):
            raise DocsynthError("OCR needs tesserocr: in the clone, run pip install '.[ocr]'")
        self.languages = find_languages(lang)
        self._lock = Lock()
        self._idle = [self._start()]

    def read(self, line: Pixels) -> list[Token]:
        """The words of a grey image of one line."""
        from tesserocr import PSM

        with self._borrowed() as api:
            # The first mode is the more accurate, but takes a lone letter or number for noise.
            return _recognise(api, line, PSM.SINGLE_LINE) or _recognise(api, line, PSM.RAW_LINE)

    def _start(self) -> "PyTessBaseAPI":
        from tesserocr import OEM, LeptLogLevel, PyTessBaseAPI, set_leptonica_log_level

        folder = self.languages.folder
        names = self.languages.names
        set_leptonica_log_level(LeptLogLevel.NONE)
        api = PyTessBaseAPI(init=False)
        api.SetVariable("debug_file", os.devnull)
        try:
            api.InitFull(str(folder), str(self.languages), OEM.LSTM_ONLY, variables=_VARIABLES)
            loaded = api.GetLoadedLanguages()
        except RuntimeError:
            loaded = []
        for name, file in zip(names, self.languages.files, strict=True):
            if name not in loaded:
                raise DocsynthError(f"{file} is damaged, or is no language file of Tesseract")
        return api

    @contextmanager
    def _borrowed(self) -> Iterator["PyTessBaseAPI"]:
        with self._lock:
            api = self._idle.pop() if self._idle else self._start()
        try:
            yield api
        finally:
            self._idle.append(api)


def _recognise(api: "PyTessBaseAPI", line: Pixels, mode: int) -> list[Token]:
    from tesserocr import RIL, iterate_level

    height, width = line.shape
    api.SetPageSegMode(mode)
    api.SetImageBytes(line.tobytes(), width, height, 1, width)
    if not (api.Recognize() and api.GetUTF8Text().strip()):
        return []
    return [
        Token(text, Box(*word.BoundingBox(RIL.WORD)), word.Confidence(RIL.WORD) / 100)
        for word in iterate_level(api.GetIterator(), RIL.WORD)
        if not word.Empty(RIL.WORD) and (text := word.GetUTF8Text(RIL.WORD).strip())
    ]
