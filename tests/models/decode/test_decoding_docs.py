"""The manual's table of decoding settings says what the code does."""

import re

from support.places import ROOT

from docsynth_models.config import PAPER_DECODING, Decoding


def test_the_table_has_every_setting_with_its_default_and_the_papers_value():
    manual = (ROOT / "docs/decoding.md").read_text("utf-8")
    section = manual.partition("## Decoding settings")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` \| `?([^|`]+)`? \| .* \| ?`?([^|`]*?)`? \|$", section, re.MULTILINE)
    assert [key for key, _, _ in rows] == list(Decoding.model_fields)
    assert Decoding(**{key: default for key, default, _ in rows}) == Decoding()
    assert Decoding(**{key: paper for key, _, paper in rows if paper}) == PAPER_DECODING
