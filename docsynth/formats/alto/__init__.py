"""ALTO: reads versions 2 to 4 in any unit, and writes version 4 in pixels."""

from collections import Counter

from docsynth.formats.alto.reading import read
from docsynth.formats.alto.writing import dump
from docsynth.formats.common import losses
from docsynth.formats.common.format import Format, Options
from docsynth.page import Page


def _losses(page: Page, options: Options) -> Counter[str]:
    scored = sum(region.score < 1 for region in page.regions) + sum(line.score < 1 for line in page.lines)
    scores = losses.counted("scores of regions and lines left out", scored)
    return losses.of_blocks(page, options.dialect) + scores


FORMAT = Format(".xml", read, dump, options=("dialect",), losses=_losses, covers_ignored="if generated")
