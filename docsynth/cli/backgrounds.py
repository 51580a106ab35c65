"""`docsynth backgrounds`."""

from pathlib import Path

import click

from docsynth.cli.options import PATH
from docsynth.cli.running import typed


@click.command()
@click.argument("scans", nargs=-1, required=True, type=PATH)
@click.option("--out", required=True, type=PATH, metavar="DIR", help="The folder for the backgrounds.")
@click.option("--workers", type=int, help="How many processes.  [default: one for each core]")
def backgrounds(scans: tuple[Path, ...], out: Path, workers: int | None) -> None:
    """Make blank paper from your scans, by removing their ink and borders."""
    from docsynth.backgrounds import extract_backgrounds

    made = extract_backgrounds(scans, out, workers, progress=True)
    for reason in made.skipped:
        click.echo(f"skipped: {reason}", err=True)
    click.echo(f"Backgrounds written to {out}: {len(made.written):,}")
    if made.kept:
        click.echo(f"Already there, and left as they are: {len(made.kept):,}")
    click.echo(f"Use them: docsynth generate --profile historical --backgrounds {typed(out)}")
