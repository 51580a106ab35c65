"""Word F1 and CPU time of docsynth-ocr beside `tesseract --psm 3`, on a folder of transcribed PAGE files.

    python benchmarks/ocr.py pages/ --cache ~/.cache/ocr
    python benchmarks/ocr.py pages/ -- --model run/ --binarise     # options for docsynth-ocr

Each page is a bag of words, with case, accents, long s and ligatures folded. Each system reads all pages
in one process, on one thread, with the same language file. The binding has a Tesseract of its own, so that
one reads whole pages too. An index.tsv with `file`, `work`, `tags` and `text` picks and groups the pages.
"""

import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections import Counter
from pathlib import Path

import click
import joblib

from docsynth.cli.running import run
from docsynth.errors import DocsynthError
from docsynth.files import read_text, sha256
from docsynth.formats import LabelledPage, read_labelled
from docsynth_models.ocr.engine import Engine
from docsynth_models.ocr.languages import Languages

Result = tuple[list[str], float]
"""Each page's text, and the CPU seconds for all."""
GROUPS = {"dark borders": "black-border", "columns": "columns", "pictures": "picture"}
# Private-use characters of the Medieval Unicode Font Initiative.
LIGATURES = {
    0xE42C: "a", 0xE644: "o", 0xE72B: "u", 0xE8BF: "qꝫ", 0xEADA: "st", 0xEBA2: "si", 0xEBA5: "sp",
    0xEBA6: "ss", 0xEBA7: "ssi", 0xEEC4: "ck", 0xEEC5: "ct", 0xEEDC: "tz", 0xF161: "?", 0xF4F9: "ll",
    0xF502: "ch", 0xF50D: "qꝫ", 0xF532: "as", 0xF533: "is", 0xF534: "us", 0xF535: "Qu",
}  # fmt: skip


def bag(text: str) -> Counter[str]:
    folded = unicodedata.normalize("NFKD", text.translate(LIGATURES)).casefold()
    return Counter(re.findall(r"\w+", "".join(c for c in folded if not unicodedata.combining(c))))


def word_f1(pairs: list[tuple[Counter[str], Counter[str]]]) -> float:
    words = sum(true.total() + read.total() for true, read in pairs)
    return 2 * sum((true & read).total() for true, read in pairs) / words


def chosen(folder: Path) -> tuple[list[LabelledPage], dict[str, list[int]]]:
    """The pages, and which of them are in each group. No work has pages in both halves."""
    pages = [page for page in read_labelled(folder) if any(line.text for line in page.labels.lines)]
    groups = {}
    if (index := folder / "index.tsv").is_file():
        table = csv.DictReader(read_text(index).splitlines(), delimiter="\t")
        printed = (row for row in table if row["text"] == "yes" and "manuscript" not in row["tags"])
        named = {row["file"].rpartition(".")[0]: row for row in printed}
        pages = [page for page in pages if page.name in named]
        rows = [named[page.name] for page in pages]
        works = sorted({row["work"] for row in rows})
        for half, name in enumerate(["tuning half", "held-out half"]):
            groups[name] = [i for i, row in enumerate(rows) if row["work"] in works[half::2]]
        for name, tag in GROUPS.items():
            groups[name] = [i for i, row in enumerate(rows) if tag in row["tags"]]
        tagged = {i for name in GROUPS for i in groups[name]}
        groups["none of those three"] = [i for i in range(len(rows)) if i not in tagged]
    if not pages:
        raise DocsynthError(f"no transcribed pages in {folder}")
    return pages, {"all": list(range(len(pages)))} | {name: own for name, own in groups.items() if own}


def timed(*command: str | Path) -> tuple[str, float]:
    """A program's output and CPU seconds."""
    before = os.times()
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise DocsynthError(f"{command[0]} failed: {done.stderr[-300:]}")
    return done.stdout, sum(os.times()[2:4]) - sum(before[2:4])


def by_program(images: list[Path], languages: Languages, key: object) -> Result:
    listing = images[0].parent.with_name("images.txt")
    listing.write_text("".join(f"{image}\n" for image in images), encoding="utf-8")
    options = ["--tessdata-dir", str(languages.folder), "-l", str(languages), "--psm", "3"]
    text, seconds = timed("tesseract", listing, "-", *options)
    return text.split("\f")[: len(images)], seconds


def by_binding(images: list[Path], languages: Languages, key: object) -> Result:
    from tesserocr import PSM, PyTessBaseAPI

    began, texts = time.process_time(), []
    with PyTessBaseAPI(str(languages.folder), str(languages), PSM.AUTO) as api:
        api.SetVariable("debug_file", os.devnull)
        for image in images:
            api.SetImageFile(str(image))
            texts.append(api.GetUTF8Text())
    return texts, time.process_time() - began


def by_docsynth(images: list[Path], lang: str, options: tuple[str, ...]) -> Result:
    folder, out = images[0].parent, images[0].parent.with_name("text")
    command = [sys.executable, "-m", "docsynth_models.cli.ocr", "--workers", "1", "--device", "cpu"]
    _, seconds = timed(*command, folder, "--lang", lang, "--out", out, *options)
    return [read_text(out / f"{image.stem}.txt") for image in images], seconds


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("options", nargs=-1)
@click.option("--lang", default="Fraktur", show_default=True)
@click.option("--cache", type=click.Path(path_type=Path), help="Keeps Tesseract's own results and times.")
def main(folder: Path, options: tuple[str, ...], lang: str, cache: Path | None) -> None:
    os.environ["OMP_THREAD_LIMIT"] = "1"
    languages = Engine(lang).languages
    import tesserocr

    if not shutil.which("tesseract"):
        raise DocsynthError("the comparison needs the tesseract program: apt install tesseract-ocr")
    program, binding = timed("tesseract", "--version")[0].split()[1], tesserocr.tesseract_version().split()[1]
    pages, groups = chosen(folder)
    with tempfile.TemporaryDirectory() as scratch:
        (copies := Path(scratch, "images")).mkdir()
        images = []
        for number, page in enumerate(pages):
            if not page.image_path:
                raise DocsynthError(f"cannot find the image that {page.file} describes")
            images.append(Path(shutil.copy(page.image_path, copies / f"{number}{page.image_path.suffix}")))
        key = program, binding, [*map(sha256, [*languages.files, *images])]
        cached = joblib.Memory(cache, verbose=0).cache(ignore=["images"])
        results = {
            f"`tesseract --psm 3`, {program}": cached(by_program)(images, languages, key),
            f"the binding's {binding}, whole pages": cached(by_binding)(images, languages, key),
            "`docsynth-ocr`": by_docsynth(images, lang, options),
        }
    truths = [bag(" ".join(line.text for line in page.labels.lines)) for page in pages]
    print("| | pages | " + " | ".join(results) + " | against the first |\n" + "| --- " * 6 + "|")
    for name, own in groups.items():
        scores = [word_f1([(truths[i], bag(texts[i])) for i in own]) for texts, _ in results.values()]
        cells = " | ".join(f"{score:.3f}" for score in scores)
        print(f"| {name} | {len(own)} | {cells} | {scores[-1] - scores[0]:+.3f} |")
    times = [seconds for _, seconds in results.values()]
    cells = " | ".join(f"{seconds:.1f}" for seconds in times)
    print(f"| CPU seconds | {len(pages)} | {cells} | {times[-1] / times[0]:.2f} times |")


if __name__ == "__main__":
    run(main, "benchmarks/ocr.py")
