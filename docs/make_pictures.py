"""Makes the pictures of the README and the guides, by doing each guide's job on generated pages.

python docs/make_pictures.py [NAME]...

It needs Tesseract and the extras `ocr` and `train`. The pages were chosen to read well when small.
"""

import contextlib
import csv
import re
import sys
import tempfile
import textwrap
from collections.abc import Sequence
from pathlib import Path

import av
import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

import docsynth
import docsynth_models
from docsynth.formats import read_labelled
from docsynth.formats.text import text_of
from docsynth.preview.overlay import draw_overlay
from docsynth_models.ocr import Reader, read_files

DOCS = Path(__file__).resolve().parent
MONO = DOCS.parent / "fonts/faces/mono-office-regular.ttf"
SERIF = DOCS.parent / "fonts/faces/didone-scholarly-regular.otf"
GROUND = (226, 228, 232)
GAP = 12
CORPUS = """
The boats lay still in the harbour until the tide turned. At dawn the master came down to them, with all the
passengers that he had found in the town. They carried salt, wool and letters for the islands. By noon the
wind had risen, and the coast was a thin grey line behind them. Nobody on board had seen the northern
passage before, yet the old pilot knew every rock by its name. On the third day they came in sight of a
church tower, and the people of that place rowed out to meet them with bread and fresh water.
"""


def kinds() -> Image.Image:
    slide = docsynth.Generator("slides", size="1152x720")[11]
    frame = docsynth.Generator("lecture", size="1152x720")[9]
    books = docsynth.Generator("historical")[1], docsynth.Generator("manuscript")[8]
    screens = [labelled(sample, sample.page, 354) for sample in (slide, frame)]
    return row([column(screens), *(labelled(sample, sample.page, 720) for sample in books)])


def deck() -> Image.Image:
    settings = {"language": "english", "layout": "two-columns", "content": "list", "second": "table"}
    slide = docsynth.Generator("slides", size="1280x800", settings=settings)[8]
    Image.fromarray(slide.image).save("deck.pdf", quality=95)
    read_files("deck.pdf", "outline", "eng", "slides", to="outline")
    found = docsynth_models.Segmenter("slides").segment(slide.image)
    return row([labelled(slide, found, 460), panel(Path("outline/deck.md").read_text("utf-8"), 64, 460)])


def talk() -> Image.Image:
    settings = {"language": "english", "layout": "content", "title.words": [2, 4], "title.size": [8, 10]}
    lecture = docsynth.Generator("lecture", size="1280x720", settings=settings)
    frames = [lecture[index] for index in (1, 7, 11)]
    with av.open("talk.mp4", "w") as video:
        stream = video.add_stream("libx264", 1, {"preset": "superfast"}, width=1280, height=720)
        for frame in frames:
            for _second in range(8):
                video.mux(stream.encode(av.VideoFrame.from_ndarray(frame.image, "rgb24")))
        video.mux(stream.encode())
    read_files("talk.mp4", "talk", "eng", "slides", to="chapters")
    docsynth_models.segment_files("talk.mp4", "talk", "slides")
    cues = Path("talk/talk.vtt").read_text("utf-8").split("\n\n")[1:]
    shown = [fitted(draw_overlay(item.image, item.page, 960), 270) for item in read_labelled("talk")]
    return row([column([image, panel(cue, 48, 96)]) for image, cue in zip(shown, cues, strict=True)])


def archive() -> Image.Image:
    settings = {
        "genre": "chapter",
        "columns": 1,
        "type.script": "antiqua",
        "type.size": 3,
        "double_page": False,
    }
    scan = docsynth.Generator("historical", settings=settings, text=corpus())[1]
    found = Reader("eng").read(scan.image)
    return row([fitted(scan.image, 640), labelled(scan, found, 640), panel(text_of(found), 50, 640)])


def ocr_data() -> Image.Image:
    settings = {"columns": 1, "double_page": False, "type.long_s_in_corpus": True}
    pages = [
        docsynth.Generator("historical", settings={**settings, "genre": "book"}, text=corpus()),
        docsynth.Generator("manuscript", settings={"genre": "letter", "double_page": False}, text=corpus()),
    ]
    return row([line_images(generator, generator.profile.name) for generator in pages])


def line_images(generator: docsynth.Generator, name: str) -> Image.Image:
    """The middle line of each of four pages, over its transcription."""
    docsynth.generate(generator, name, 4, workers=1)
    docsynth.export_pages(name, f"{name}-lines", "lines", workers=1)
    index = list(csv.DictReader(Path(f"{name}-lines/index.csv").read_text("utf-8").splitlines()))
    sheet = Image.new("RGB", (720, 392), "white")
    for place, page in enumerate(sorted({entry["page"] for entry in index})):
        entries = [entry for entry in index if entry["page"] == page]
        entry = entries[len(entries) // 2]
        line = Image.open(Path(f"{name}-lines", entry["file"]))
        line.thumbnail((696, 48))
        sheet.paste(line, (GAP, 96 * place + GAP))
        ImageDraw.Draw(sheet).text(
            (GAP, 96 * place + 64), entry["text"], "navy", ImageFont.truetype(SERIF, 17)
        )
    return sheet


def detector() -> Image.Image:
    guide = (DOCS / "guides/detector.md").read_text("utf-8")
    for code, name in re.findall(r"```\w+\n(# (receipt\.\w+)\n.*?)```", guide, re.DOTALL):
        Path(name).write_text(code, "utf-8")
    docsynth_models.train_model(profile="receipt.toml", out="model", steps=250, workers=0, validation_pages=4)
    segmenter = docsynth_models.Segmenter("model")
    receipts = docsynth.Generator("receipt.toml", split="test", size=768)[:5]
    return row([labelled(receipt, segmenter.segment(receipt.image), 420) for receipt in receipts])


def corpus() -> Path:
    Path("corpus.txt").write_text(CORPUS, "utf-8")
    return Path("corpus.txt")


def labelled(sample: docsynth.Sample, page: docsynth.Page, height: int) -> Image.Image:
    longest = round(height * max(1, page.width / page.height))
    pixels = draw_overlay(sample.image, page, longest, baselines=sample.scheme.paints("baseline"))
    return fitted(pixels, height)


def fitted(pixels: np.typing.NDArray[np.uint8], height: int) -> Image.Image:
    width = round(height * pixels.shape[1] / pixels.shape[0])
    return Image.fromarray(pixels).resize((width, height), Image.Resampling.LANCZOS)


def panel(text: str, columns: int, height: int) -> Image.Image:
    """A text file as an editor shows it, as far as it fits."""
    rows = [textwrap.fill(line, columns - 3, subsequent_indent="  ") for line in text.splitlines()]
    image = Image.new("RGB", (10 * columns, height), "white")
    ImageDraw.Draw(image).text((GAP, GAP), "\n".join(rows), "black", ImageFont.truetype(MONO, 16))
    return image


def row(images: Sequence[Image.Image]) -> Image.Image:
    width = sum(image.width + GAP for image in images) - GAP
    joined = Image.new("RGB", (width, max(image.height for image in images)), GROUND)
    left = 0
    for image in images:
        joined.paste(image, (left, 0))
        left += image.width + GAP
    return joined


def column(images: Sequence[Image.Image]) -> Image.Image:
    mirrored = [image.transpose(Image.Transpose.TRANSPOSE) for image in images]
    return row(mirrored).transpose(Image.Transpose.TRANSPOSE)


PICTURES = {
    make.__name__.replace("_", "-"): make for make in (kinds, deck, talk, archive, ocr_data, detector)
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PICTURES:
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            picture = ImageOps.expand(PICTURES[name](), GAP, GROUND)
        picture.save(DOCS / f"images/{name}.jpg", quality=72, subsampling=0, optimize=True)
