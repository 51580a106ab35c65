"""`docsynth verify`."""

from pathlib import Path

import click

from docsynth.cli.options import PATH
from docsynth.errors import DocsynthError, plural


@click.command()
@click.argument("data")
@click.option("--split", metavar="NAME", help="Only this split.")
@click.option("--repair", is_flag=True, help="Make what is damaged, missing or unfinished.")
@click.option("--workers", type=int, help="How many processes repair.  [default: one for each core]")
@click.option("--fonts", multiple=True, type=PATH, help="For --repair: as given to generate.")
@click.option("--text", multiple=True, type=PATH, help="Likewise.")
@click.option("--pictures", multiple=True, type=PATH, help="Likewise.")
@click.option("--backgrounds", multiple=True, type=PATH, help="Likewise.")
@click.option("--code", multiple=True, type=PATH, help="For --repair: the file of your own kind or effect.")
def verify(
    data: str, split: str | None, repair: bool, workers: int | None, **files: tuple[Path, ...]
) -> None:
    """Check every file of the dataset in DATA, a folder or a URL, against its hash."""
    from docsynth.dataset import verifying
    from docsynth.dataset.reading import Dataset

    faults = verifying.verify(data, split, progress=True)
    for fault in faults:
        click.echo(fault.message)
    if faults and not repair:
        raise DocsynthError(f"{data} has {plural(len(faults), 'fault')}; --repair makes them again")
    if faults:
        from docsynth.dataset import repairing

        repairing.repair(data, faults, workers=workers, progress=True, **files)
    repaired = "Repaired. " if faults else ""
    click.echo(f"{repaired}All {len(Dataset(data, split)):,} pages of {data} are whole.")
