"""How many of a page's words docsynth-ocr still reads when the page is turned, skewed, negative or a fax.

    python benchmarks/poses.py scans/
    python benchmarks/poses.py scans/ --model run/ --lang eng

Every scan is read upright and in each pose. One that has a transcribed PAGE or ALTO file counts its words
that are read right. Any other counts the words of its upright reading, which is stricter: a misread word
must be misread alike. Words are folded as in ocr.py, and counts are summed over the pages.
"""

import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
from ocr import bag
from PIL import Image, ImageOps, ImageStat

from docsynth.cli.running import run
from docsynth.errors import DocsynthError
from docsynth.formats import read_labelled
from docsynth.io.documents import only_page
from docsynth.io.images import IMAGE_SUFFIXES
from docsynth.page import Page
from docsynth_models.ocr import Reader

FAX_DPI = 204, 98


def turned(degrees: int, image: Image.Image) -> Image.Image:
    paper = tuple(ImageStat.Stat(image).median)
    return image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=paper)


def as_fax(image: Image.Image) -> Image.Image:
    """Pixels of a fax's shape, with as many of them as before."""
    stretch = (FAX_DPI[0] / FAX_DPI[1]) ** 0.5
    fax = image.resize((round(image.width * stretch), round(image.height / stretch)))
    fax.info["dpi"] = FAX_DPI
    return fax


POSES: dict[str, Callable[[Image.Image], Image.Image]] = {
    **{f"turned by {degrees}°": partial(turned, degrees) for degrees in (90, 180, 270, 10, -15)},
    "negative": ImageOps.invert,
    "pixels of 204 x 98 dpi": as_fax,
}


def words_of(page: Page) -> Counter[str]:
    return bag(" ".join(line.text for line in page.lines))


def words_read(reader: Reader, image: Image.Image) -> Counter[str]:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "page.tif")
        image.save(file, dpi=image.info.get("dpi", (300, 300)))
        return words_of(reader.read(file))


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--lang", default="Fraktur", show_default=True)
@click.option("--model", default="historical", show_default=True)
def main(folder: Path, lang: str, model: str) -> None:
    files = sorted(file for file in folder.iterdir() if file.suffix.lower() in IMAGE_SUFFIXES)
    reader = Reader(lang, model)
    rows: dict[str, list[tuple[int, int]]] = {pose: [] for pose in POSES}
    for file in files:
        image = Image.fromarray(only_page(file, "docsynth-ocr").scan().squared().pixels)
        upright = words_read(reader, image)
        labels = file.with_suffix(".xml")
        true = (labels.is_file() and words_of(read_labelled(labels)[0].page)) or upright
        if not (usual := (true & upright).total()):
            click.echo(f"{file.name} is left out: none of its words is read upright", err=True)
            continue
        for pose, change in POSES.items():
            rows[pose].append(((true & words_read(reader, change(image))).total(), usual))
    if not any(rows.values()):
        raise DocsynthError(f"no scans with words in {folder}")
    print("| pose | pages | share of the upright words | on the worst page |\n" + "| --- " * 4 + "|")
    for pose, counts in rows.items():
        share = sum(kept for kept, _ in counts) / sum(usual for _, usual in counts)
        print(f"| {pose} | {len(counts)} | {share:.2f} | {min(kept / usual for kept, usual in counts):.2f} |")


if __name__ == "__main__":
    run(main, "benchmarks/poses.py")
