"""docs/make_api.py states the public names. The manual, the packages and the examples must agree."""

import re
import runpy

import pytest
from support.places import ROOT

API = runpy.run_path(ROOT / "docs/make_api.py")
PUBLIC = {(entry.module, entry.name) for entry in API["public"]()}
IMPORT = re.compile(r"from (docsynth[\w.]*) import (\([^)]*\)|[\w, ]+)")


@pytest.mark.slow
def test_every_stated_name_exists():
    assert all(entry.thing is not None for entry in API["public"]())


@pytest.mark.slow
def test_the_reference_is_current():
    assert API["PAGE"].read_text("utf-8") == API["reference"](), "run python docs/make_api.py"
