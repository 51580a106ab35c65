"""`docsynth resemble`."""

from pathlib import Path

import click

from docsynth.cli.options import PATH
from docsynth.cli.running import typed


@click.command()
@click.argument("pages", type=PATH)
@click.option(
    "--out", required=True, type=PATH, metavar="DIR", help="The folder for the profile and its paper."
)
def resemble(pages: Path, out: Path) -> None:
    """Make a profile whose pages resemble your scans of print.

    PAGES is scans with their lines: your own labels, or what docsynth-segment found.
    """
    from docsynth import resembling
    from docsynth.formats.common.labelled import allow_large_scans

    allow_large_scans()
    profile = resembling.resemble(pages, out, progress=True)
    click.echo(f"The profile is {profile}")
    click.echo(f"Look at it: docsynth preview --profile {typed(profile)}")
