"""Options under which a training run takes a moment, and the pages that it would take."""

from docsynth.io.omissions import Omissions
from docsynth_models.train.data.sources import open_sources
from docsynth_models.train.settings import Settings

QUICK = {"device": "cpu", "threads": 1, "workers": 0, "validation_pages": 2}
QUICK_OPTIONS = [f"--{name.replace('_', '-')}={value}" for name, value in QUICK.items()]
LARGE_TYPE = {"layout": "content", "content": "list", "body.size": [7, 9], "title.size": [10, 12]}


def open_data(path, **settings):
    """The pages of one DATA to train on, and those to validate on."""
    sources = open_sources(Settings(data=(path,), **settings), Omissions())
    return sources.training[0], *sources.validation
