"""An export, from its checks to its finished folder."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath

from docsynth.errors import DocsynthError
from docsynth.export import line_index
from docsynth.export.checks import check_options, check_real
from docsynth.export.classes import class_table, usual_level
from docsynth.export.crops import Crop
from docsynth.export.pages import CROPS, LINES, REAL_SPLIT, Naming, PageWriter, Written
from docsynth.formats import TEXTS, WRITERS, Format, Options, coco, line_images
from docsynth.formats.common.format import DATASET_FILE, EXPORT_RECORD, Dialect, Entry, Task
from docsynth.formats.common.inventory import line_labels, region_labels
from docsynth.formats.common.objects import Level, classes_of
from docsynth.io.omissions import Omissions, warn
from docsynth.io.output import new_folder
from docsynth.io.pages import LabelledRef, Numbered, numbered
from docsynth.labels import IGNORE
from docsynth.memory import collecting_rarely
from docsynth.page_set import PageSet
from docsynth.parallel import Pool, Processes, count_cores, map_pages

_FORMAT = 1
_LARGEST_BATCH = 100
_WORTH_A_WORKER = 100  # pages
Results = Iterator[tuple[Numbered[LabelledRef], Written]]


@dataclass
class Exported(Omissions):
    """What an export wrote, and what it left out."""

    pages: int = 0
    splits: dict[str, int] = field(default_factory=dict)
    """The pages of each. Real pages have splits if they all lie in folders that are named for them."""
    classes: dict[Level, tuple[str, ...]] = field(default_factory=dict)
    """In COCO and YOLO, in the order of their ids."""
    missing_images: int = 0
    lines: int = 0
    """Line images."""
    lines_left_out: int = 0
    """Of the line images, for want of a text or of a place on the page."""
    crops: int = 0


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
    on_skip: Callable[[str], None] | None = warn,
) -> Exported:
    """Writes pages in another tool's format, as `docsynth export` does.

    Args:
        data: A generated dataset, or other tools' labelled pages.
        out: A new or empty folder.
        to: A name in `docsynth.formats.WRITERS` or `TEXTS`, `lines` for line images or `crops` for figures.
        split: One split of a dataset. By default all are written.
        labels: Renames the classes of real pages, as in `{"Heading": "title"}`.
        level, classes, task, dialect, height, images: The command's options, for the formats that take them.
        workers: How many processes; by default one for each core.
        progress: Whether to show a bar on a terminal.
        on_skip: Is told why each page that cannot be read is skipped.
    """
    if not isinstance(data, str | os.PathLike):
        raise DocsynthError(f"give the path of a dataset or of labelled pages, not a {type(data).__name__}")
    given = {"level": level, "classes": classes or None, "task": task, "dialect": dialect, "height": height}
    check_options(to, given | {"no-images": None if images else True})
    format = (WRITERS | TEXTS).get(to)
    done = Exported(on_skip=on_skip)
    with new_folder(out, last=EXPORT_RECORD) as stage, ExitStack() as stack:
        source = PageSet(data, split, labels, omissions=done, workers=workers)
        naming = Naming.of(source, format)
        check_real(source, format, naming, images)
        count = len(source.pages)
        worthwhile = count if workers or format is None else count // _WORTH_A_WORKER
        pool = stack.enter_context(Processes(max(1, min(count_cores(workers), worthwhile))))
        options = Options(
            level=level or (format and format.usual_level) or usual_level(source),
            dialect=dialect or "default",
            task=task or "detect",
            splits=tuple(source.splits) or source.split_folders or (REAL_SPLIT,),
        )
        if format and "classes" in format.options:
            occurring = _survey(source, options.level, pool, progress)
            options = replace(options, labels=class_table(source, options.level, occurring, classes))
            done.classes = {options.level: options.labels}
        elif to == CROPS:
            options = replace(options, labels=tuple(classes))
        writer = PageWriter(to, format, stage, naming, options, images, height or line_images.HEIGHT)
        pages = numbered(source.pages)
        results = map_pages(pool, writer, pages, count, done, batch=_LARGEST_BATCH, progress=progress)
        if format is None:
            results = _into_index(results, stage) if to == LINES else _into_crop_index(results, stage)
        elif format.single:
            results = _into_coco(results, stage, options, source.splits)
        elif format.per_document:
            results = _into_documents(results, stage, format, naming)
        totals = _add_up(results, source, done)
        if not done.pages:
            raise DocsynthError(f"no page of {data} could be read")
        if to == LINES and not done.lines:
            raise DocsynthError(f"no line in {data} has both a text and a place, so there are no line images")
        if to in TEXTS and not totals["lines_of_text"]:
            raise DocsynthError(f"no line in {data} has a text; docsynth-ocr reads them")
        if format and format.describe:
            (stage / DATASET_FILE).write_bytes(format.describe(options))
        (stage / EXPORT_RECORD).write_bytes(_record(to, done))
    return done


def _survey(source: PageSet, level: Level, pool: Pool, progress: bool) -> set[str]:
    """The classes that occur. Workers number them, so they must be known first."""
    if source.real:
        return (region_labels if level == "regions" else line_labels)(source.inventory) - {IGNORE}
    work = partial(_classes_on, level=level)
    count = len(source.pages)
    found = map_pages(pool, work, source.pages, count, Omissions(), batch=_LARGEST_BATCH, progress=progress)
    return {label for _, labels in found for label in labels}


def _classes_on(page: LabelledRef, level: Level) -> set[str]:
    return classes_of(page.page, level)


def _into_coco(results: Results, stage: Path, options: Options, splits: Mapping[str, int]) -> Results:
    """Passes the results on, and writes COCO's file of all pages and, given several splits, of each."""
    with ExitStack() as stack:

        def start(name: str) -> Callable[[coco.Record], None]:
            return stack.enter_context(coco.writing(stack.enter_context((stage / name).open("xb")), options))

        write_all = start(coco.FILE)
        write_split = {split: start(f"annotations_{split}.json") for split in splits if len(splits) > 1}
        for item, written in results:
            assert written.record
            write_all(written.record)
            if item.page.split in write_split:
                write_split[item.page.split](written.record)
            yield item, written


def _into_index(results: Results, stage: Path) -> Results:
    """Passes the results on, and writes the tables of their line images."""
    with line_index.writing(stage) as write:
        for item, written in results:
            write(written.rows)
            yield item, written


def _into_crop_index(results: Results, stage: Path) -> Results:
    """Passes the results on, and writes the table of their crops."""
    with line_index.table(stage / line_index.INDEX, Crop._fields) as write:
        for item, written in results:
            write(written.crops)
            yield item, written


def _into_documents(results: Results, stage: Path, format: Format, naming: Naming) -> Results:
    """Passes the results on, and writes a file for each document."""
    documents: dict[str, list[Entry]] = defaultdict(list)
    for item, written in results:
        assert written.page
        stem = naming.stem(item.page)
        is_numbered = bool(written.page.number) and "-" in PurePosixPath(stem).name
        documents[format.document_file(stem, is_numbered)].append((stem, written.page))
        yield item, written
    for name, entries in documents.items():
        (stage / name).parent.mkdir(parents=True, exist_ok=True)
        with (stage / name).open("xb") as file:
            format.dump(entries, file, Options())


def _add_up(results: Results, source: PageSet, done: Exported) -> Counter[str]:
    totals: Counter[str] = Counter()
    seen: dict[Level, set[str]] = {}
    for _, written in results:
        done.pages += 1
        totals.update(written.totals)
        done.counts += written.losses
        for level, labels in written.classes.items():
            seen.setdefault(level, set()).update(labels)
    done.splits = dict(Counter(source.page_splits)) if source.split_folders else source.splits
    done.classes = done.classes or {
        level: class_table(source, level, labels) for level, labels in seen.items()
    }
    done.missing_images = totals["missing_images"]
    done.lines = totals["lines"]
    done.lines_left_out = totals["lines_left_out"]
    done.crops = totals["crops"]
    return totals


def _record(to: str, done: Exported) -> bytes:
    names = ("pages", "splits", "classes", "missing_images", "lines", "lines_left_out", "crops")
    record = {"format": _FORMAT, "to": to} | {name: getattr(done, name) for name in names}
    return json.dumps(record, indent=2).encode() + b"\n"
