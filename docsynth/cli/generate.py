"""`docsynth generate`."""

import shlex
from pathlib import Path
from typing import Any, Literal

import click

from docsynth.cli.options import PATH, generator_options, make_generator


@click.command()
@click.option("--count", default=1000, show_default=True, help="How many pages.")
@click.option(
    "--out", default="data", show_default=True, type=PATH, metavar="DIR", help="The dataset's folder."
)
@generator_options
@click.option("--workers", type=int, help="How many processes.  [default: one for each core]")
@click.option(
    "--format", "storage", type=click.Choice(["shards", "folder"]), default="shards", show_default=True
)
@click.option("--shard-size", default=1000, show_default=True, help="Pages in each shard.")
def generate(
    count: int,
    out: Path,
    workers: int | None,
    storage: Literal["shards", "folder"],
    shard_size: int,
    **options: Any,
) -> None:
    """Write pages with their masks and annotations."""
    from docsynth.dataset import writing

    generator = make_generator(**options)
    split = writing.generate(
        generator, out, count, storage=storage, shard_size=shard_size, workers=workers, progress=True
    )
    megabytes = sum(part.bytes for part in split.parts) / 1e6
    where = out / (f"{generator.split}-*.tar" if storage == "shards" else generator.split)
    click.echo(f"{split.count:,} pages ({megabytes:,.1f} MB) are in {where}")
    if split.skipped_words:
        click.echo(f"{split.skipped_words:,} words were left out because their font lacks a character.")
    click.echo(f"Look at them: docsynth preview {shlex.quote(str(out))}")
    click.echo(f"Read them:    for sample in docsynth.open({str(out)!r}): ...")
