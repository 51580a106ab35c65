import shutil

import pytest
from support.training import LARGE_TYPE, QUICK_OPTIONS

import docsynth


@pytest.fixture
def train(program):
    """Runs `docsynth-train`; gives its exit status and standard error."""
    return lambda *arguments: program("docsynth-train", *QUICK_OPTIONS, *arguments)[::2]


@pytest.fixture(scope="session")
def large_slides():
    return docsynth.Generator("slides", size="192x128", settings=LARGE_TYPE)


@pytest.fixture(scope="session")
def shard(large_slides, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shard")
    docsynth.generate(large_slides, folder, 100, workers=1)
    return folder


@pytest.fixture(scope="session")
def _labelled_slides(tmp_path_factory):
    folder = tmp_path_factory.mktemp("labelled")
    generator = docsynth.Generator("slides", size="96x64", settings=LARGE_TYPE)
    docsynth.generate(generator, folder / "made", 4, workers=1)
    docsynth.export_pages(folder / "made", folder / "real", "page", workers=1)
    return folder / "real"


@pytest.fixture
def real(_labelled_slides, tmp_path):
    """A folder `real` of four small slides with PAGE files, which a test may change."""
    return shutil.copytree(_labelled_slides, tmp_path / "real")
