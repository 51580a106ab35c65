"""CPU seconds a page on one core: docsynth beside a peer, in the same run.

Each peer lives in an environment of its own, since they pin other versions of torch and OpenCV:
`pip install doctr-synth-generator`, `augraphy`, `rapidocr onnxruntime` or `kraken`. ocr.py has Tesseract.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import docsynth
from docsynth.bundled import bundled
from docsynth.effects import EFFECTS
from docsynth.io.images import IMAGE_SUFFIXES
from docsynth.io.listing import find_files

SIZES = {"slides": (768, 480), "historical": (1100, 1600)}

# Each program defines `work`, which takes a page's file or number. It may give a count of words.
GENERATE = """
import docsynth
pages = docsynth.Generator({kind!r}, size={size})
def work(number):
    sample = pages[int(number)]
    with open({out!r}, "wb") as file:
        file.writelines(sample.files().values())
    return sum(len(line.words) for line in sample.page.lines)
"""
DOCTR = """
import json, random
from generator import GenerationConfig
from generator.components.page_generator import PageGenerator
width, height = {size}
pages = PageGenerator(GenerationConfig.flat(
    task="detection", font_dir={fonts!r}, auto_download_fonts=False, auto_download_backgrounds=False,
    det_page_width_range=(width, width), det_page_height_range=(height, height),
))
def work(number):
    random.seed(number)
    image, polygons = pages.generate_page(random.choices({words}, k=600))
    image.convert("RGB").save({out!r}, "JPEG", quality=90)
    json.dumps(polygons)
    return len(polygons)
"""
AUGRAPHY = """
import random, augraphy, cv2
random.seed(0)
pipeline = augraphy.default_augraphy_pipeline()
for step in pipeline.post_phase.augmentations:  # Scribbles would download fonts
    if any(isinstance(own, augraphy.Scribbles) for own in getattr(step, "augmentations", ())):
        pipeline.post_phase.augmentations.remove(step)
        break
else:
    raise SystemExit("this Augraphy has Scribbles elsewhere")
def work(path):
    cv2.imencode(".jpg", pipeline(cv2.imread(path)))
"""
SEGMENT = """
from docsynth_models import Segmenter
segmenter = Segmenter({kind!r}, "cpu", threads=1)
def work(path):
    segmenter.segment(path)
"""
PP_OCR = """
from rapidocr import RapidOCR
one_thread = {f"EngineConfig.onnxruntime.{kind}_op_num_threads": 1 for kind in ("intra", "inter")}
engine = RapidOCR(params=one_thread)
def work(path):
    engine(path, use_det=True, use_cls=False, use_rec=False)
"""
KRAKEN = """
from kraken.configs import SegmentationInferenceConfig
from kraken.tasks import SegmentationTaskModel
from PIL import Image
model, config = SegmentationTaskModel.load_model(), SegmentationInferenceConfig(accelerator="cpu")
def work(path):
    model.predict(Image.open(path), config)
"""
TIMING = """
import statistics, sys, time
work(sys.argv[1])  # loading is not timed
seconds, words = [], 0
for page in sys.argv[2:]:
    began = time.process_time()
    words += work(page) or 0
    seconds.append(time.process_time() - began)
print(statistics.fmean(seconds), statistics.median(seconds), words / len(seconds))
"""
_NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1"}
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENCV_FOR_THREADS_NUM", "NUMBA_NUM_THREADS"], "1")


def timed(name: str, python: str, program: str, pages: Sequence[object], ours: float | None = None) -> float:
    with TemporaryDirectory() as folder:  # Augraphy leaves a cache where it runs
        command = [str(Path(python).absolute()), "-c", program + TIMING, *map(str, pages)]
        done = subprocess.run(
            command, cwd=folder, env=os.environ | _ONE_THREAD | _NO_TELEMETRY, capture_output=True, text=True
        )
    if done.returncode:
        raise click.ClickException(done.stderr)
    mean, median, words = map(float, done.stdout.split()[-3:])
    figures = [f"mean {mean * 1e3:.1f} ms", f"median {median * 1e3:.1f} ms", f"{len(pages) - 1} pages"]
    figures += [f"{words:.0f} words a page"] if words else []
    figures += [f"{mean / ours:.1f} times as long"] if ours else []
    click.echo(f"{name}: {', '.join(figures)}")
    return mean


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("kind", type=click.Choice(list(SIZES)))
@click.option("--doctr", metavar="PYTHON", help="The interpreter that has doctr-synth-generator.")
@click.option("--augraphy", metavar="PYTHON", help="The interpreter that has Augraphy.")
@click.option("--count", default=20, show_default=True, help="A peer's pages; we make 20 times as many.")
def generate(kind: str, doctr: str | None, augraphy: str | None, count: int) -> None:
    """Pages of one size, written as JPEG. Augraphy only ages our clean pages, and makes no labels."""
    given = {"kind": kind, "size": SIZES[kind], "out": "page"}
    ours = timed("docsynth", sys.executable, GENERATE.format(**given), range(20 * count + 1))
    no_effects = {f"effects.{name}.chance": 0 for name in EFFECTS}
    clean = list(docsynth.Generator(kind, size=SIZES[kind], settings=no_effects)[: count + 1])
    if doctr:
        words = [word.text for sample in clean for line in sample.page.lines for word in line.words]
        words = [word for word in words if word.isascii()][:1000]
        program = DOCTR.format(**given, fonts=str(bundled("fonts/faces")), words=words)
        timed("doctr-synth-generator", doctr, program, range(count + 1), ours)
    if augraphy:
        with TemporaryDirectory() as folder:
            images = [Path(folder, f"{sample.key}.png") for sample in clean]
            for image, sample in zip(images, clean, strict=True):
                image.write_bytes(sample.encoded)
            timed("Augraphy", augraphy, AUGRAPHY, images, ours)


@main.command()
@click.argument("kind", type=click.Choice(list(SIZES)))
@click.argument("folder", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option(
    "--peer", metavar="PYTHON", help="The interpreter that has rapidocr for slides, or else kraken."
)
@click.option("--every", default=1, help="Take only every nth image.")
def segment(kind: str, folder: Path, peer: str | None, every: int) -> None:
    """The bundled model on a folder of images, with reading each file and decoding its result."""
    images = find_files([folder], IMAGE_SUFFIXES)[::every]
    ours = timed("docsynth", sys.executable, SEGMENT.format(kind=kind), images)
    if peer:
        name, program = ("PP-OCRv6 detection", PP_OCR) if kind == "slides" else ("kraken blla", KRAKEN)
        timed(name, peer, program, images, ours)


if __name__ == "__main__":
    main()
