"""`docsynth resemble`."""

from pathlib import Path
from typing import Literal

import click

from docsynth.cli.options import PATH
from docsynth.cli.reporting import print_counts, print_skip
from docsynth.cli.running import typed


@click.command()
@click.argument("pages", type=PATH)
@click.option(
    "--out", required=True, type=PATH, metavar="DIR", help="The folder for the profile and its paper."
)
@click.option(
    "--kind",
    type=click.Choice(["historical", "manuscript"]),
    help="The profile to extend.  [default: manuscript, if most lines are marked as handwritten]",
)
def resemble(pages: Path, out: Path, kind: Literal["historical", "manuscript"] | None) -> int:
    """Make a profile whose pages resemble your scans of print or of handwriting.

    PAGES is scans with their lines: your own labels, or what docsynth-segment found.
    """
    from docsynth import resembling
    from docsynth.io.omissions import Omissions
    from docsynth.parallel.setup import prepare_command

    prepare_command()
    omissions = Omissions(on_skip=print_skip)
    profile = resembling.resemble(pages, out, kind=kind, progress=True, omissions=omissions)
    click.echo(f"The profile is {profile}")
    click.echo(f"Look at it: docsynth preview --profile {typed(profile)}")
    return print_counts(omissions)
