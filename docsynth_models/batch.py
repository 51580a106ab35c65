"""Segmenting many files into a folder of results."""

import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path, PurePosixPath

from PIL import Image

from docsynth.errors import DocsynthError
from docsynth.export.classes import scheme_classes
from docsynth.files import find_files
from docsynth.formats import Format, Options
from docsynth.formats.base import Entry
from docsynth.formats.objects import Level
from docsynth.geometry import Pixels
from docsynth.masks import Scheme
from docsynth.preview.overlay import draw_overlay
from docsynth.sample import is_mask_file
from docsynth_models.decode import Targets
from docsynth_models.inputs import SUFFIXES, Source, pages_of
from docsynth_models.outputs import OutputFolder
from docsynth_models.parallel import Crew
from docsynth_models.segmenter import Segmenter

OVERLAY = ".overlay.jpg"
_OVERLAY_SIDE = 2000


@dataclass(slots=True)
class Batch:
    """The pages to segment, each under the relative name of its image."""

    on_skip: Callable[[str], None]
    sources: dict[str, Source] = field(default_factory=dict)
    done: int = 0
    skipped: int = 0

    def add(self, inputs: Iterable[Path]) -> None:
        """Refuses two pages whose results would share a name, even if only where case is ignored."""
        stems: dict[str, Source] = {}
        for given in (path.expanduser() for path in inputs):
            files = [f for f in find_files([given], SUFFIXES) if f == given or _is_page(f)]
            if not files:
                raise DocsynthError(f"no images or PDFs in {given}")
            for file in files:
                folder = file.parent.relative_to(given) if given.is_dir() else Path()
                for source in self._pages(file):
                    name = PurePosixPath(*folder.parts, source.image_name)
                    first = stems.setdefault(str(name.with_suffix("")).casefold(), source)
                    if first.path.resolve() != file.resolve():
                        raise DocsynthError(
                            f"{first} and {source} would both be written as {name.with_suffix('')}; "
                            "rename one, or segment them into different folders"
                        )
                    self.sources[str(name)] = source

    def run(
        self, segmenter: Segmenter, crew: Crew, out: Path, to: Format, options: Options, overlays: bool
    ) -> None:
        pictures = {name: str(PurePosixPath(name).with_suffix(OVERLAY)) for name in self.sources if overlays}
        to = to.for_predictions()
        folder = OutputFolder(out, [*to.files_for(self.sources), *pictures.values()])

        def work(name: str) -> Entry | DocsynthError:
            try:
                page, scan = segmenter.segment_source(self.sources[name])
            except DocsynthError as error:
                return error
            if overlays:
                longest = min(max(scan.pixels.shape), _OVERLAY_SIDE)
                folder.write(pictures[name], encoded(draw_overlay(scan.pixels, page, longest), "JPEG"))
            return name, page

        try:
            entries = self.tallied(crew.map(work, list(self.sources), progress=True))
            if first := next(entries, None):  # with no page at all, leave an earlier result alone
                to.write(chain([first], entries), out, options, folder.note)
        except OSError as error:
            raise DocsynthError(f"cannot write in {out}: {error.strerror}") from None

    def _pages(self, file: Path) -> list[Source]:
        try:
            return pages_of(file)
        except DocsynthError as error:
            self._skip(error)
            return []

    def tallied(self, results: Iterable[Entry | DocsynthError]) -> Iterator[Entry]:
        for result in results:
            if isinstance(result, DocsynthError):
                self._skip(result)
            else:
                self.done += 1
                yield result

    def _skip(self, error: DocsynthError) -> None:
        self.skipped += 1
        self.on_skip(str(error))


def _is_page(file: Path) -> bool:
    return not (file.name.endswith(OVERLAY) or is_mask_file(file))


def options_for(scheme: Scheme) -> Options:
    """COCO and YOLO hold a boxed scheme's lines, and any other's regions, with the ids of an export."""
    targets = Targets.of(scheme)
    level: Level = "lines" if targets.boxes or not targets.regions else "regions"
    return Options(scheme_classes(scheme, level), level)


def encoded(pixels: Pixels, format: str) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, format, quality=90)
    return file.getvalue()
