"""How much of the text layer of PDF decks their outlines keep.

    python benchmarks/outlines.py FOLDER [--model slides] [--out DIR] [--missing]

It runs `docsynth-segment --to outline`, and reads the Markdown back with a CommonMark parser. The words that
it expects come straight from pdfium, by simpler rules than docsynth's own:

- A word is a run of letters and digits, or one Chinese or Japanese character. One that is drawn several
  times in one place counts once.
- It is visible if its place on the rendered page is not flat. So one under a photograph counts as missing.
- It is kept if its slide's text has it, or the description of a figure whose image file exists.
- A missing word is a true repeat if over half the pages have its line, or have it in the same place, or have
  their own number there. So is a line in the top or bottom margin of three pages or more.

Letters and digits of the outline that the text layer does not account for are counted as invented.
"""

import re
import tempfile
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import click
import numpy as np
import pypdfium2
import regex
from markdown_it import MarkdownIt

from docsynth.formats.outline import UNREAD
from docsynth_models import segment_files

NEEDED = 0.99
WIDTH = 1600  # pixels
LEAST_CONTRAST = 16
SAME_PLACE = 0.02 * WIDTH
MARGIN = 0.13  # of the page's height
SEVERAL = 3
SECOND_HALVES = range(0xDC00, 0xE000)  # pdfium gives a character past U+FFFF as two
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
WORD = regex.compile(rf"[{UNSPACED}]|[[\p{{L}}\p{{N}}]--[{UNSPACED}]]+", regex.VERSION1)
COLUMNS = ("visible", "in text", "in figures", "repeats", "missing", "invented")


@dataclass(frozen=True)
class Word:
    text: str
    line: str
    page: int
    place: complex
    is_visible: bool
    is_marginal: bool


def letters(text: str) -> str:
    return "".join(WORD.findall(unicodedata.normalize("NFKC", text)))


def words_on(page: pypdfium2.PdfPage, number: int) -> list[Word]:
    bitmap = page.render(WIDTH / page.get_width())
    pixels, to_pixels = bitmap.to_numpy(), bitmap.get_posconv(page).to_bitmap
    layer = page.get_textpage()
    codes = [pypdfium2.raw.FPDFText_GetUnicode(layer, index) for index in range(layer.count_chars())]
    text = "".join(map(chr, codes)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    indices = [index for index, code in enumerate(codes) if code not in SECOND_HALVES]
    words = []
    drawn: set[tuple[object, ...]] = set()
    for line in re.finditer(".+", text):
        for match in WORD.finditer(text, *line.span()):
            boxes = [layer.get_charbox(index) for index in indices[match.start() : match.end()]]
            glyphs = {(glyph, *np.round(box)) for glyph, box in zip(match[0], boxes, strict=True)}
            if glyphs <= drawn:
                continue
            drawn |= glyphs
            corners = np.array([to_pixels(*box[start : start + 2]) for box in boxes for start in (0, 2)])
            (left, top), (right, bottom) = (corners.min(0) - 1).clip(0), (corners.max(0) + 1).clip(0)
            patch = pixels[top:bottom, left:right]
            shows = bool(patch.size) and all(np.ptp(patch, axis).max() >= LEAST_CONTRAST for axis in (0, 1))
            is_marginal = not MARGIN < (top + bottom) / 2 / len(pixels) < 1 - MARGIN
            place = complex(left, top)
            words.append(Word(letters(match[0]), letters(line[0]), number, place, shows, is_marginal))
    return words


def is_repeat(word: Word, words: list[Word], pages: int) -> bool:
    def is_same(other: Word) -> bool:
        are_numbers = word.text.isdecimal() and other.text.isdecimal()
        counts = are_numbers and int(other.text) - int(word.text) == other.page - word.page
        is_there = abs(other.place - word.place) < SAME_PLACE
        return other.line == word.line or (is_there and (other.text == word.text or counts))

    running = {other.page for other in words if other.is_marginal and other.line == word.line}
    if word.is_marginal and len(running) >= SEVERAL:
        return True
    return len({other.page for other in words if is_same(other)}) > max(pages / 2, 1)


def slides_in(outline: Path) -> list[dict[str, str]]:
    """The letters of each slide, in its text and in its figures."""
    slides: list[dict[str, str]] = []
    for token in MarkdownIt().enable(["table", "strikethrough"]).parse(outline.read_text("utf-8")):
        if token.type == "html_block":
            slides.append({"in text": "", "in figures": ""})
        for part in token.children or [token]:
            if part.type == "list_item_open":
                slides[-1]["in text"] += part.info
            elif part.type in ("text", "fence"):
                slides[-1]["in text"] += letters(part.content.replace(UNREAD, ""))
            elif part.type == "image" and (outline.parent / unquote(str(part.attrs["src"]))).is_file():
                slides[-1]["in figures"] += letters(part.content.partition(":")[2])
    return slides


def measure(deck: Path, outline: Path) -> tuple[Counter[str], list[Word]]:
    """The count for each column, and the words that are missing."""
    pages = [words_on(page, number) for number, page in enumerate(pypdfium2.PdfDocument(deck), 1)]
    words = [word for page in pages for word in page]
    slides = slides_in(outline)
    groups = list(zip(pages, slides, strict=False))
    if len(slides) != len(pages):  # a handout
        groups = [(words, {where: "".join(slide[where] for slide in slides) for where in slides[0]})]
    counts: Counter[str] = Counter()
    missing = []
    for own, left in groups:
        repeats = {word for word in own if is_repeat(word, words, len(pages))}
        for word in sorted(own, key=lambda word: (not word.is_visible, word in repeats, -len(word.text))):
            where = next((where for where in left if word.text in left[where]), "")
            if where:
                left[where] = left[where].replace(word.text, " ", 1)
            if word.is_visible:
                where = where or ("repeats" if word in repeats else "missing")
                counts.update(["visible", where])
                missing += [word] if where == "missing" else []
        counts["invented"] += len(letters("".join(left.values())))
    return counts, missing


def kept(counts: Counter[str]) -> float:
    return 1 - counts["missing"] / max(counts["visible"] - counts["repeats"], 1)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model", default="slides", show_default=True)
@click.option("--out", type=Path, help="Keep the outlines here.")
@click.option("--missing", "list_missing", is_flag=True, help="List the missing words.")
def main(folder: Path, model: str, out: Path | None, list_missing: bool) -> None:
    decks = sorted(folder.glob("*.pdf"))
    if not decks:
        raise click.UsageError(f"{folder} holds no PDF")
    rows: dict[str, Counter[str]] = {}
    with tempfile.TemporaryDirectory() as temporary:
        out = out or Path(temporary)
        segment_files(decks, out, model, to="outline")
        for deck in decks:
            rows[deck.name], missing = measure(deck, out / f"{deck.stem}.md")
            if list_missing and missing:
                print(deck.name, *(f"{word.page}:{word.text}" for word in missing))
    rows["all"] = sum(rows.values(), Counter())
    print(f"{'deck':24}", *(f"{column:>10}" for column in (*COLUMNS, "kept")))
    for name, counts in rows.items():
        print(f"{name:24}", *(f"{counts[column]:10,}" for column in COLUMNS), f"{kept(counts):10.2%}")
    raise SystemExit(int(kept(rows["all"]) < NEEDED))


if __name__ == "__main__":
    main()
