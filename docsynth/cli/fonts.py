"""`docsynth fonts`."""

from pathlib import Path
from typing import Any

import click

from docsynth.cli.options import PATH, font_options, make_generator


@click.command()
@font_options
@click.option("--out", type=PATH, metavar="FILE.png", help="Draw the fonts instead of listing them.")
def fonts(out: Path | None, **options: Any) -> None:
    """List or draw the fonts that will be used, and say which are left out and why."""
    from docsynth.preview import specimens

    assets = make_generator(split=None, settings=(), **options).assets
    families = assets.fonts.in_use
    for reason in assets.unused:
        click.echo(f"not used: {reason}", err=True)
    if fallback_files := [path.name for path in specimens.fallback_files(families)]:
        click.echo(f"only for characters that others lack: {', '.join(fallback_files)}", err=True)
    if out:
        click.echo(f"{specimens.write_specimens(assets, out):,} of {len(families):,} families are in {out}")
    else:
        click.echo("\n".join(map(specimens.describe, families)))
