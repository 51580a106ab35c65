"""The STSN paper's Tables 2 and 3: five networks, trained alike on `slides-paper`.

python examples/stsn_paper.py REAL/annotations.json --out runs/stsn-paper

The defaults are the paper's schedule. The same command resumes a run that was stopped.
"""

import json
from collections import defaultdict
from functools import partial, reduce
from pathlib import Path
from typing import Any

import click

import docsynth
from docsynth.cli.running import run
from docsynth.files import read_text
from docsynth.formats.native import parse_json
from docsynth.memory import keep_freed_memory
from docsynth.page_set import PageSet
from docsynth_models import evaluate, train_model
from docsynth_models.metrics.report import table

NETWORKS = ["vgg-like", "unet", "multi-unet", "stsn-p1", "stsn"]
ROWS = {"all": "text", "title": "title", "bullet": "bullet"}  # the paper's "text" is every line


def halves(real: Path, key: str, out: Path) -> list[Path]:
    """Writes two COCO files of about equal size. No source is in both, since its slides look alike."""
    coco = parse_json(real, read_text(real), "images")
    if not coco:
        raise docsynth.DocsynthError(f"{real} is not a COCO file")
    slides = PageSet(real)
    slides.check_images()
    sources = defaultdict(list)
    for image, slide in zip(coco["images"], slides.real, strict=True):
        try:
            source = reduce(lambda record, name: record[name], key.split("."), image)
        except (KeyError, TypeError):
            raise docsynth.DocsynthError(f"{image['file_name']} has no {key}; give --source") from None
        sources[str(source)].append(image | {"file_name": str(slide.image_path)})
    if len(sources) < 2:
        raise docsynth.DocsynthError(f"the slides of {real} need two values of {key} or more, to be split by")
    parts: list[list[Any]] = [[], []]
    for images in sorted(sources.values(), key=len, reverse=True):
        min(parts, key=len).extend(images)
    files = [out / "real-tuning.json", out / "real-test.json"]
    for file, images in zip(files, parts, strict=True):
        ids = {image["id"] for image in images}
        annotations = [item for item in coco["annotations"] if item["image_id"] in ids]
        text = json.dumps(coco | {"images": images, "annotations": annotations})
        if not file.exists() or read_text(file) != text:  # a run may judge its data by the date
            file.write_text(text, "utf-8")
    return files


def rates(result: dict[str, Any]) -> dict[str, float]:
    return {f"{row} {key}": result["deteval"][name][key] for name, row in ROWS.items() for key in "RPH"}


@click.command(help=__doc__)
@click.argument("real", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", type=Path, required=True, help="The folder for the data and the models.")
@click.option("--source", default="source.repo", show_default=True, help="The COCO images' key to split by.")
@click.option("--steps", default=50_000, show_default=True)
@click.option("--tuning-steps", default=2_000, show_default=True)
@click.option("--batch", default=8, show_default=True)
@click.option("--size", default="768x480", show_default=True)
@click.option("--test-slides", default=1_000, show_default=True)
@click.option("--cores", type=click.IntRange(min=1), help="[default: all]")
def main(
    real: Path,
    out: Path,
    source: str,
    steps: int,
    tuning_steps: int,
    batch: int,
    size: str,
    test_slides: int,
    cores: int | None,
) -> None:
    keep_freed_memory()  # as docsynth-train does, for faster steps on a CPU
    synthetic = out / "synthetic"
    docsynth.generate(
        docsynth.Generator("slides-paper", split="test", size=size), synthetic, test_slides, workers=cores
    )
    tuning, test = halves(real, source, out)
    results: dict[str, dict[str, Any]] = defaultdict(dict)
    for name in NETWORKS:
        trained = out / name
        tuned = out / f"{name}-tuned"
        train = partial(
            train_model, model=name, recipe="paper", batch=batch, threads=cores, validation_pages=8
        )
        train(out=trained, profile="slides-paper", settings={"size": size}, steps=steps)
        train(tuning, tuned, validation=tuning, init=trained, steps=tuning_steps)
        tests = {"synthetic": (synthetic, trained), "real": (test, trained), "fine-tuned": (test, tuned)}
        for title, (data, model) in tests.items():
            results[title][name] = evaluate(data, model, workers=cores).result
    (out / "results.json").write_text(json.dumps(results, indent=2), "utf-8")
    for title, networks in results.items():
        rows = {name: rates(result) for name, result in networks.items()}
        click.echo(table(f"Table 2: {title}", rows) + "\n")
    levels = reversed(results["fine-tuned"]["stsn"]["levels"].items())
    click.echo(table("Table 3: fine-tuned", {f"P{level}": rates(result) for level, result in levels}))


if __name__ == "__main__":
    run(main, "stsn_paper.py")
