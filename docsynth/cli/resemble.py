"""`docsynth resemble`."""

from pathlib import Path

import click

from docsynth.cli.options import PATH
from docsynth.cli.reporting import print_counts, print_skip
from docsynth.cli.running import typed


@click.command()
@click.argument("pages", type=PATH)
@click.option(
    "--out", required=True, type=PATH, metavar="DIR", help="The folder for the profile and its paper."
)
def resemble(pages: Path, out: Path) -> int:
    """Make a profile whose pages resemble your scans of print.

    PAGES is scans with their lines: your own labels, or what docsynth-segment found.
    """
    from docsynth import resembling
    from docsynth.io.omissions import Omissions
    from docsynth.parallel.setup import prepare_command

    prepare_command()
    omissions = Omissions(on_skip=print_skip)
    profile = resembling.resemble(pages, out, progress=True, omissions=omissions)
    click.echo(f"The profile is {profile}")
    click.echo(f"Look at it: docsynth preview --profile {typed(profile)}")
    return print_counts(omissions)
