"""`docsynth preview`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from docsynth.cli.options import PATH, generator_options, make_generator

if TYPE_CHECKING:
    from docsynth.generator import Generator


@click.command()
@click.argument("data", required=False, type=PATH)
@click.option("--count", default=12, show_default=True, help="How many pages, up to 200.")
@click.option(
    "--out",
    default="preview.png",
    show_default=True,
    type=PATH,
    metavar="FILE",
    help="A .png contact sheet or an .html gallery.",
)
@click.option("--no-labels", is_flag=True, help="Show the bare pages.")
@generator_options
def preview(data: Path | None, count: int, out: Path, no_labels: bool, **options: Any) -> None:
    """Look at pages with their labels.

    Shows the first pages of the dataset in DATA, of which --split picks one split, or else of a profile.
    """
    from tqdm import tqdm

    from docsynth.dataset.reading import Dataset
    from docsynth.preview import check_count, write_preview

    check_count(count)
    pages: Dataset | Generator
    if data is None:
        pages = make_generator(**options)
    else:
        _refuse_given(set(options) - {"split"})
        pages = Dataset(data, options["split"])
        count = min(count, len(pages))
    with tqdm(range(count), unit="page", delay=2, leave=False, disable=None) as indices:
        write_preview((pages[index] for index in indices), out, labels=not no_labels)
    click.echo(f"A preview of {count} page{'s' * (count != 1)} is in {out}")


def _refuse_given(names: set[str]) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        if option.name in names and context.get_parameter_source(option.name) is not ParameterSource.DEFAULT:
            raise click.UsageError(
                f"{option.opts[0]} is for new pages, not those of a dataset; leave out either it or DATA"
            )
