"""`docsynth backgrounds`."""

from pathlib import Path

import click

from docsynth.cli.options import PATH
from docsynth.cli.reporting import print_counts, print_skip
from docsynth.cli.running import typed


@click.command()
@click.argument("scans", nargs=-1, required=True, type=PATH)
@click.option("--out", required=True, type=PATH, metavar="DIR", help="The folder for the backgrounds.")
@click.option("--workers", type=int, help="How many processes.  [default: one for each core]")
def backgrounds(scans: tuple[Path, ...], out: Path, workers: int | None) -> int:
    """Make blank paper from your scans, by removing their ink and borders."""
    from docsynth.backgrounds import extract_backgrounds
    from docsynth.parallel.setup import prepare_command

    prepare_command()
    done = extract_backgrounds(scans, out, workers, progress=True, on_skip=print_skip)
    click.echo(f"Backgrounds written to {out}: {len(done.written):,}")
    if done.kept:
        click.echo(f"Already there, and left as they are: {len(done.kept):,}")
    click.echo(f"Use them: docsynth generate --profile historical --backgrounds {typed(out)}")
    print_counts(done)
    return 1 if len(done.skipped) > done.unsuitable else 0
