"""`docsynth preview`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from docsynth.cli.options import PATH, generator_options, label_option, make_generator
from docsynth.cli.reporting import print_counts, print_skip

if TYPE_CHECKING:
    from docsynth.preview.choosing import SortKey


@click.command()
@click.argument("data", required=False)
@click.option(
    "--out",
    type=PATH,
    metavar="FILE",
    help="A .png contact sheet or an .html gallery.  [default: preview.png; to compare, preview.html]",
)
@click.option("--predictions", type=PATH, help="A model's results, to compare with DATA in a gallery.")
@click.option("--count", type=int, help="How many pages, up to 200.  [default: 12; in a gallery of DATA, 50]")
@click.option("--start", default=1, show_default=True, help="The place of the first page to show.")
@click.option(
    "--sort",
    type=click.Choice(["number", "doubt", "differences"]),
    default="number",
    show_default=True,
    help="Rank all pages of DATA first: by the lowest score, or by the most differences.",
)
@click.option("--no-labels", is_flag=True, help="Show the bare pages.")
@label_option
@generator_options
def preview(
    data: str | None,
    out: Path | None,
    predictions: Path | None,
    count: int | None,
    start: int,
    sort: "SortKey",
    no_labels: bool,
    labels: tuple[str, ...],
    **options: Any,
) -> int:
    """Look at pages with their labels, or check a model's work.

    Shows pages of DATA, or else of a profile. DATA is a generated dataset, of which --split picks one split,
    or COCO, PAGE, ALTO, ICDAR or docsynth JSON files.
    """
    from docsynth.formats import Renaming
    from docsynth.parallel.setup import prepare_command
    from docsynth.preview import preview_pages

    out = out or Path("preview.html" if predictions else "preview.png")
    rename = Renaming.parse(labels)
    if data is None:
        rename.check()
    else:
        _refuse_given(set(options) - {"split"})
        prepare_command()
    done = preview_pages(
        make_generator(**options) if data is None else data,
        out,
        predictions=predictions,
        start=start,
        count=count,
        sort=sort,
        split=options["split"],
        labels=rename.names,
        bare=no_labels,
        on_skip=print_skip,
    )
    click.echo(f"A preview of {done.description} is in {out}")
    if done.next_start:
        click.echo(f"For the next pages, give --start {done.next_start}")
    return print_counts(done)


def _refuse_given(names: set[str]) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        if option.name in names and context.get_parameter_source(option.name) is not ParameterSource.DEFAULT:
            raise click.UsageError(
                f"{option.opts[0]} is for new pages, not those of a dataset; leave out either it or DATA"
            )
