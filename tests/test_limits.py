"""The page of limits says what the code does."""

import re

from support.places import ROOT

from docsynth import limits

LIMITS = {name: value for name, value in vars(limits).items() if name.isupper()}
UNITS = {"": 1, "MB": 10**6, "GB": 10**9}


def test_the_page_states_every_limit_and_no_other():
    page = (ROOT / "docs/limits.md").read_text("utf-8")
    rows = re.findall(r"\| ([\d,]+) ?(\w*) \| [^|]+ \| `(\w+)` \|$", page, re.MULTILINE)
    assert {name: int(figure.replace(",", "")) * UNITS[unit] for figure, unit, name in rows} == LIMITS


def test_every_limit_is_used():
    sources = [path for path in ROOT.glob("docsynth*/**/*.py") if path.name != "limits.py"]
    words = {word for path in sources for word in re.findall(r"\bM[A-Z_]+", path.read_text("utf-8"))}
    assert LIMITS.keys() <= words
