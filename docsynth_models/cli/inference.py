"""What the commands that run a model share."""

from typing import TYPE_CHECKING

import click

from docsynth.cli.options import F

if TYPE_CHECKING:
    from docsynth_models.segmenter import Segmenter

_OPTIONS = [
    click.option("--device", metavar="D", help="cpu, cuda or cuda:N.  [default: a GPU if torch has one]"),
    click.option("--workers", type=click.IntRange(min=1), help="How many cores to use.  [default: all]"),
    click.option(
        "--set", "settings", multiple=True, metavar="KEY=VALUE", help="Override a decoding setting."
    ),
]


def model_options(command: F) -> F:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def make_segmenter(model: str, device: str | None, settings: tuple[str, ...], threads: int) -> "Segmenter":
    from docsynth.profile.sources import parse_setting
    from docsynth_models.segmenter import Segmenter

    return Segmenter(model, device, decoding=dict(map(parse_setting, settings)), threads=threads)
