import pytest

import docsynth


@pytest.fixture(scope="session")
def slides(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slides")
    for split, count in {"train": 10, "val": 3}.items():
        docsynth.generate(docsynth.Generator("slides", seed=4, split=split), folder, count, workers=1)
    return folder


@pytest.fixture(scope="session")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("printed")
    docsynth.generate(docsynth.Generator("historical", seed=5, size=800), folder, 3, workers=1)
    return folder
