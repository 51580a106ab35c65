"""A PDF's text layer tells in which direction its slides are read."""

import numpy as np
import pytest
from support.sketches import block, page_of

from docsynth.geometry import Box
from docsynth.io.pages import Scan
from docsynth.io.pdf import PdfWord
from docsynth_models.order import order_page
from docsynth_models.text.pdf_text import with_text_layer


@pytest.mark.parametrize(
    ("text", "default", "lefts"), [("שלום", "ltr", [500, 100]), ("hello", "rtl", [100, 500])]
)
def test_the_script_of_the_text_layer_orders_the_columns(text, default, lefts):
    page = page_of(block(100, 100, label="text"), block(500, 100, label="text"))
    boxes = [Box.around(line.polygon) for line in page.lines]
    words = [PdfWord(text, box, box, (0, 20.0), starts_line=True) for box in boxes]
    pixels = np.random.default_rng(0).integers(0, 256, (1000, 1000, 3), np.uint8)
    read = order_page(with_text_layer(page, Scan(pixels, (1000, 1000), words=words)), default)
    assert [Box.around(region.polygon).left for region in read.regions] == lefts
