"""What is refused before an export starts."""

from pathlib import PurePosixPath

from docsynth.errors import DocsynthError, unknown
from docsynth.export.pages import CROPS, LINES, Naming, needs_image
from docsynth.formats import TEXTS, WRITERS, Format
from docsynth.formats.common.format import EXPORT_RECORD
from docsynth.io.output import Names
from docsynth.limits import MAX_LINE_HEIGHT, MIN_LINE_HEIGHT
from docsynth.page_set import PageSet

_OPTIONS = {name: (*format.options, "no-images") for name, format in WRITERS.items()}
_OPTIONS |= dict.fromkeys(TEXTS, ()) | {LINES: ("height",), CROPS: ("classes",)}


def check_options(to: str, options: dict[str, object]) -> None:
    """Refuses an option that the format does not take. Those that were not given are None."""
    if to not in _OPTIONS:
        raise unknown("format", to, _OPTIONS)
    for name, value in options.items():
        if value is not None and name not in _OPTIONS[to]:
            takers = [other for other, taken in _OPTIONS.items() if name in taken]
            raise DocsynthError(f"--{name} is for {', '.join(takers)}, not for {to}")
    if options["height"] not in (None, *range(MIN_LINE_HEIGHT, MAX_LINE_HEIGHT + 1)):
        raise DocsynthError(
            f"--height is from {MIN_LINE_HEIGHT} to {MAX_LINE_HEIGHT} pixels, not {options['height']}"
        )


def check_real(pages: PageSet, format: Format | None, naming: Naming, images: bool) -> None:
    """Refuses real pages that cannot be given names of their own, or that all lack the images they need."""
    names = Names()
    for page in pages.real:
        stem = naming.stem(page)
        is_record = format and format.file_for(f"{stem}.png").casefold() == EXPORT_RECORD
        if is_record or not PurePosixPath(stem).name:
            raise DocsynthError(f"{page.file}: no file can be written for the name {page.name!r}")
        names.add(stem, page)
    if any(needs_image(page, format, images) for page in pages.real):
        pages.check_any_image()
