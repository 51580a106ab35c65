"""`docsynth generate`."""

import sys
from typing import Any, Literal

import click

from docsynth.cli.options import cluster_options, generator_options, make_generator
from docsynth.cli.running import typed
from docsynth.errors import DocsynthError


@click.command()
@click.option("--count", default=1000, show_default=True, help="How many pages; more extend a dataset.")
@click.option(
    "--out", default="data", show_default=True, metavar="DIR|URL", help="A folder, or s3://BUCKET/PATH."
)
@generator_options
@click.option("--workers", type=int, help="How many processes.  [default: one for each core]")
@click.option(
    "--format", "storage", type=click.Choice(["shards", "folder"]), default="shards", show_default=True
)
@click.option("--shard-size", default=1000, show_default=True, help="Pages in each shard.")
@click.option("--overwrite", is_flag=True, help="Replace this split if it is finished or was made otherwise.")
@cluster_options
@click.option(
    "--page",
    type=click.IntRange(min=0),
    metavar="INDEX",
    help="Make only this page and write nothing, to see why it fails.",
)
def generate(
    count: int,
    out: str,
    workers: int | None,
    storage: Literal["shards", "folder"],
    shard_size: int,
    overwrite: bool,
    scheduler: str | None,
    wait: int,
    page: int | None,
    **options: Any,
) -> None:
    """Write pages with their masks and annotations.

    If a run is stopped, the same command carries on.
    """
    from docsynth.dataset import writing
    from docsynth.dataset.making import PageError
    from docsynth.dataset.stores import store_at
    from docsynth.memory import keep_freed_memory

    keep_freed_memory()
    generator = make_generator(**options)
    if page is not None:
        generator[page].files()
        click.echo(f"Page {page} can be made. Without --page, the command carries on.")
        return
    try:
        split = writing.generate(
            generator,
            out,
            count,
            storage=storage,
            shard_size=shard_size,
            workers=workers,
            scheduler=scheduler,
            wait=wait,
            overwrite=overwrite,
            progress=True,
        )
    except PageError as error:
        command = typed("docsynth", *sys.argv[1:], "--page", error.index)
        raise DocsynthError(f"{error}. Finished work is kept. To reproduce it: {command}") from None
    size = sum(part.bytes for part in split.parts) if storage == "shards" else split.bytes
    where = store_at(out).where(f"{generator.split}-*.tar" if storage == "shards" else generator.split)
    click.echo(f"{split.count:,} pages ({size / 1e6:,.1f} MB) are in {where}")
    if split.skipped_words:
        click.echo(f"{split.skipped_words:,} words were left out because their font lacks a character.")
    click.echo(f"Look at them: docsynth preview {typed(out)}")
    click.echo(f"Read them:    for sample in docsynth.open({out!r}): ...")
