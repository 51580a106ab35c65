"""The historical paper's Tables 1 to 3: SSD and dhSegment, trained on `historical-paper`.

python examples/historical_paper.py REAL --out runs/historical-paper

REAL is a folder of scans with PAGE, ALTO or COCO labels. It needs the `vision` extra.
The defaults are the paper's schedule. The same command carries on a run that was stopped.
"""

import json
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import click
import numpy as np
import ssd

import docsynth
from docsynth.cli.running import run
from docsynth.formats.shapes import resized
from docsynth.memory import keep_freed_memory
from docsynth.page_set import PageSet
from docsynth_models import Segmenter, train_model
from docsynth_models.metrics.pixels import Confusion
from docsynth_models.metrics.report import table


def pixel_scores(segmenter: Segmenter, data: Path) -> dict[str, float]:
    """Scores the network's class for each pixel, as in the paper. `docsynth-eval` decodes them first."""
    layer = segmenter.scheme.layer()
    confusion = Confusion(layer.classes)
    for item in PageSet(data, purpose="truth").pages:
        found = segmenter.predict(item.image)[layer.name].argmax(0).astype(np.uint8)
        confusion.add(docsynth.draw_mask(resized(item.page, *found.shape[::-1]), segmenter.scheme), found)
    result = confusion.result()
    by_class = {f"IoU {name}": value for name, value in result.pop("IoU").items()}
    return result | by_class


def boxes_of(data: Path, cores: int | None) -> list[ssd.Page]:
    """Gives the pages as SSD takes them. They are exported anew each time, since they may have changed."""
    PageSet(data, purpose="truth").check_images()
    with TemporaryDirectory() as coco:
        docsynth.export_pages(data, coco, "coco", level="regions", workers=cores)
        return ssd.read(Path(coco), name=data)


@click.command(help=__doc__)
@click.argument("real", type=Path)
@click.option("--out", type=Path, required=True, help="The folder for the data and the models.")
@click.option("--pages", default=1000, show_default=True, help="To train on; a tenth as many validate.")
@click.option("--dhsegment-epochs", default=50.0, show_default=True, help="Of one crop from each page.")
@click.option("--ssd-epochs", default=150.0, show_default=True)
@click.option("--batch", default=8, show_default=True)
@click.option("--crop", default=768, show_default=True, help="The side of a crop, in multiples of 32.")
@click.option("--size", default=1024, show_default=True, help="The long side of a page.")
@click.option("--pretrained/--no-pretrained", default=True, help="Start from ImageNet's backbones.")
@click.option("--cores", type=click.IntRange(min=1), help="[default: all]")
def main(
    real: Path,
    out: Path,
    pages: int,
    dhsegment_epochs: float,
    ssd_epochs: float,
    batch: int,
    crop: int,
    size: int,
    pretrained: bool,
    cores: int | None,
) -> None:
    keep_freed_memory()  # as docsynth-train does, for faster steps on a CPU
    real_boxes = boxes_of(real, cores)  # bad pages should not wait for the end of training
    for split, count in {"train": pages, "val": max(1, pages // 10)}.items():
        generator = docsynth.Generator("historical-paper", split=split, size=size)
        docsynth.generate(generator, out / split, count, workers=cores)
    tests = {"validation": out / "val", "real": real}

    train_model(
        out / "train",
        out / "dhsegment",
        validation=out / "val",
        recipe="historical-paper",
        steps=max(1, round(dhsegment_epochs * pages / batch)),
        batch=batch,
        crop=crop,
        reuse=1,
        pretrained=pretrained,
        threads=cores,
        validation_pages=2,
    )
    segmenter = Segmenter(out / "dhsegment", threads=cores or 0)
    pixels = {name: pixel_scores(segmenter, data) for name, data in tests.items()}

    detector = ssd.train(boxes_of(out / "train", cores), ssd_epochs, batch, pretrained)
    truths = {"validation": boxes_of(out / "val", cores), "real": real_boxes}
    boxes = {name: ssd.score(detector, truth) for name, truth in truths.items()}
    (out / "results.json").write_text(json.dumps({"ssd": boxes, "dhsegment": pixels}, indent=2), "utf-8")

    for title, key in {"Table 1: SSD, IoU 0.5": "AP50", "Table 2: SSD, IoU 0.8": "AP80"}.items():
        rows = {name: {label: ap[key] for label, ap in scores.items()} for name, scores in boxes.items()}
        with_means = {name: row | {"mean": fmean(row.values())} for name, row in rows.items()}
        click.echo(table(title, with_means) + "\n")
    click.echo(table("Table 3: dhSegment", pixels))


if __name__ == "__main__":
    run(main, "historical_paper.py")
