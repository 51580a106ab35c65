"""PAGE XML: reads the versions of 2010 to 2019, and writes 2019."""

from collections import Counter

from docsynth.formats.common import losses
from docsynth.formats.common.format import Format, Options
from docsynth.formats.common.page_types import type_for
from docsynth.formats.page_xml.reading import read
from docsynth.formats.page_xml.writing import dump
from docsynth.page import Page


def _losses(page: Page, options: Options) -> Counter[str]:
    lost = losses.of_blocks(page, options.dialect)
    if options.dialect == "nested":
        parted = (r for r in page.regions if r.cells or type_for(r, options.dialect).tag != "TextRegion")
        hidden = sum(len(region.lines) for region in parted)
        lost += losses.counted("nested lines, which kraken and eScriptorium do not read", hidden)
    return lost


FORMAT = Format(".xml", read, dump, options=("dialect",), losses=_losses, covers_ignored="if generated")
