"""An export, from its checks to its finished folder."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from docsynth.errors import DocsynthError, trying
from docsynth.export.batches import LINES, NUMBERED, Batch, Done, Job, survey
from docsynth.export.checks import check_folder, check_options, check_real
from docsynth.export.classes import class_table, usual_level
from docsynth.export.crew import REAL_SPLIT, Crew
from docsynth.files import PARTIAL
from docsynth.formats import WRITERS, Options, coco, line_images
from docsynth.formats.common.format import DATASET_FILE, Dialect, Task
from docsynth.formats.common.objects import Level, classes_of
from docsynth.memory import collecting_rarely
from docsynth.page_set import PageSet

RECORD = "export.json"
_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Exported:
    pages: int
    splits: dict[str, int]
    classes: dict[Level, tuple[str, ...]]
    """In COCO and YOLO, in the order of their ids."""
    missing_images: int = 0
    lines: int = 0
    """Line images."""
    lines_left_out: int = 0
    """Of the line images, for want of a text or of a place on the page."""


@collecting_rarely()
def export_pages(
    data: str | Path,
    out: str | Path,
    to: str,
    *,
    split: str | None = None,
    labels: Mapping[str, str] | None = None,
    level: Level | None = None,
    classes: Sequence[str] = (),
    task: Task | None = None,
    dialect: Dialect | None = None,
    height: int | None = None,
    images: bool = True,
    workers: int | None = None,
    progress: bool = False,
) -> Exported:
    """Writes a generated dataset, or other tools' labelled pages, to a new or empty folder."""
    if not isinstance(data, str | os.PathLike):
        raise DocsynthError(f"give the path of a dataset or of labelled pages, not a {type(data).__name__}")
    given = {"level": level, "classes": classes or None, "task": task, "dialect": dialect, "height": height}
    check_options(to, given | {"no-images": None if images else True})
    folder = Path(out).expanduser()
    check_folder(folder)
    source = PageSet(data, split, labels)
    check_real(source.real, to, images)
    crew = Crew(source, to, workers, progress)
    level = level or ("words" if to == "icdar" else usual_level(source))
    options = Options(level=level, dialect=dialect or "default", task=task or "detect")
    options = replace(options, splits=tuple(source.splits) or source.split_folders or (REAL_SPLIT,))
    if to in NUMBERED:
        options = replace(options, labels=class_table(source, level, _survey(crew, level), classes))
    with _staged(folder) as stage:
        with closing(crew.map(Job(to, stage, options, images, height or line_images.HEIGHT), to)) as results:
            total = _gather(results, stage, to, options, source.splits)
        if to == LINES and not total.counts["lines"]:
            raise DocsynthError(f"no line in {data} has both a text and a place, so there are no line images")
        if to in WRITERS and (describe := WRITERS[to].describe):
            (stage / DATASET_FILE).write_bytes(describe(options))
        tables = {own: class_table(source, own, seen) for own, seen in total.classes.items()}
        tables = {level: options.labels} if to in NUMBERED else tables
        done = Exported(len(source.pages), source.splits, tables, **total.counts)
        record = {"format": _FORMAT, "to": to, **asdict(done)}
        (stage / RECORD).write_bytes(json.dumps(record, indent=2).encode() + b"\n")
    return done


def _survey(crew: Crew, level: Level) -> set[str]:
    """The classes that occur. Workers number them, so they must be known first."""
    if crew.source.real:
        return {label for item in crew.source.real for label in classes_of(item.labels, level)}
    return {label for _, own in crew.map(partial(survey, level=level), "classes") for label in own}


def _gather(
    results: Iterator[tuple[Batch, Done]], stage: Path, to: str, options: Options, splits: Mapping[str, int]
) -> Done:
    """Adds up the workers' reports. COCO's file of all pages, and one for each split, are written here."""
    total = Done()
    with ExitStack() as stack:
        names: dict[str | None, str] = {None: coco.FILE}
        names |= {split: f"annotations_{split}.json" for split in splits if len(splits) > 1}
        writers = {
            split: stack.enter_context(coco.writing(stack.enter_context((stage / name).open("xb")), options))
            for split, name in names.items()
            if to == "coco"
        }
        for batch, done in results:
            total.counts.update(done.counts)
            for level, seen in done.classes.items():
                total.classes[level] |= seen
            for write in (write for split, write in writers.items() if split in (None, batch.split)):
                for record in done.records:
                    write(record)
    return total


@contextmanager
def _staged(folder: Path) -> Iterator[Path]:
    """Files take their places only when all are written. The stage is inside, as `folder` may be a mount."""
    new = not folder.exists()
    try:
        with trying(f"write in {folder}"), ExitStack() as stack:
            folder.mkdir(parents=True, exist_ok=True)
            made = TemporaryDirectory(PARTIAL, ".export-", folder, ignore_cleanup_errors=True)
            stage = Path(stack.enter_context(made)).absolute()
            yield stage
            with os.scandir(stage) as entries:
                for entry in entries:
                    if entry.name != RECORD:
                        Path(entry).rename(folder / entry.name)
            for path in stage.iterdir():  # the record, and any that a changing listing passed over
                path.rename(folder / path.name)
    finally:
        with suppress(OSError):
            if new:
                folder.rmdir()  # which only an empty one allows
