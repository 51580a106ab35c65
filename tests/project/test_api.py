"""docs/api.md states the public names. The packages, the manual and the examples must agree with it."""

import re
from importlib import import_module

import pytest
from support.places import ROOT

ROW = re.compile(r"^\| `(docsynth[\w.]*)` \|([^|]+)\|", re.MULTILINE)
IMPORT = re.compile(r"from (docsynth[\w.]*) import (\([^)]*\)|[\w, ]+)")
ROWS = ROW.findall((ROOT / "docs/api.md").read_text("utf-8"))
PUBLIC = {(module, name) for module, names in ROWS for name in re.findall(r"\w+", names)}


@pytest.mark.slow
def test_every_stated_name_exists():
    assert [(module, name) for module, name in PUBLIC if not hasattr(import_module(module), name)] == []


@pytest.mark.parametrize("package", ["docsynth", "docsynth_models"])
def test_a_package_offers_just_the_stated_names(package):
    offered = re.findall(r" as (\w+)", (ROOT / package / "__init__.pyi").read_text("utf-8"))
    assert set(offered) == {name for module, name in PUBLIC if module == package}


def test_the_manual_and_the_examples_import_only_public_names():
    files = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/**/*.py")]
    imports = [found for file in files for found in IMPORT.findall(file.read_text("utf-8"))]
    used = {(module, name) for module, names in imports for name in re.findall(r"\w+", names)}
    assert len(used) > 30
    assert used - PUBLIC == set()
