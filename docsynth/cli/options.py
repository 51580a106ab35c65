"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from docsynth.generator import Generator

F = TypeVar("F", bound=Callable[..., Any])
PATH = click.Path(path_type=Path)

_PROFILE = click.option(
    "--profile", metavar="NAME|FILE", help="A bundled profile or a TOML file.  [default: slides]"
)
_FONTS = click.option("--fonts", multiple=True, type=PATH, help="Your own font files, or folders of them.")
_TEXT = click.option(
    "--text", multiple=True, type=PATH, help="Your own UTF-8 text files, or folders of them."
)
label_option = click.option(
    "--label",
    "labels",
    multiple=True,
    metavar="THEIRS=OURS",
    help="Rename a class of real pages. THEIRS=ignore has no ground truth; THEIRS= is left out.",
)
_OPTIONS = [
    _PROFILE,
    click.option("--seed", default=0, show_default=True, help="Another seed gives other pages."),
    click.option("--split", metavar="NAME", help="Each split has pages of its own.  [default: train]"),
    click.option("--size", metavar="N|WxH", help="The long side in pixels, or both sides."),
    click.option(
        "--set", "settings", multiple=True, metavar="KEY=VALUE", help="Override a key of the profile."
    ),
    _FONTS,
    _TEXT,
    click.option("--pictures", multiple=True, type=PATH, help="A folder of your own pictures."),
    click.option("--backgrounds", multiple=True, type=PATH, help="A folder of empty slides or blank paper."),
]


def generator_options(command: F) -> F:
    """Adds the options that `make_generator` takes."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def cluster_options(command: F) -> F:
    """Adds `--scheduler` and `--wait`."""
    scheduler = click.option("--scheduler", metavar="ADDRESS", help="Do the work on this Dask cluster.")
    wait = click.option(
        "--wait",
        default=300,
        type=click.IntRange(min=0),
        show_default=True,
        metavar="SECONDS",
        help="How long the cluster may be without a worker.",
    )
    return scheduler(wait(command))


def font_options(command: F) -> F:
    """Adds those of them that decide which fonts are used."""
    return _PROFILE(_FONTS(_TEXT(command)))


def make_generator(
    profile: str | None, split: str | None, settings: tuple[str, ...], **others: Any
) -> "Generator":
    from docsynth.generator import Generator
    from docsynth.profile.sources import parse_setting

    generator = Generator(
        "slides" if profile is None else profile,
        split="train" if split is None else split,
        settings=dict(map(parse_setting, settings)),
        **others,
    )
    for reason in generator.assets.skipped:
        click.echo(f"skipped: {reason}", err=True)
    return generator
