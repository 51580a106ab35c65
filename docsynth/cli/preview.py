"""`docsynth preview`."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from docsynth.cli.options import PATH, generator_options, label_option, make_generator
from docsynth.cli.reporting import print_counts, print_skip
from docsynth.errors import plural

if TYPE_CHECKING:
    from docsynth.sample import Sample


@click.command()
@click.argument("data", required=False)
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
@label_option
@generator_options
def preview(
    data: str | None, count: int, out: Path, no_labels: bool, labels: tuple[str, ...], **options: Any
) -> int:
    """Look at pages with their labels.

    Shows the first pages of DATA, or else of a profile. DATA is a generated dataset, of which --split picks
    one split, or COCO, PAGE, ALTO, ICDAR or docsynth JSON files.
    """
    from tqdm import tqdm

    from docsynth.formats import Renaming
    from docsynth.io.omissions import Omissions
    from docsynth.page_set import PageSet
    from docsynth.parallel.setup import prepare_command
    from docsynth.preview import check_count, write_preview

    check_count(count)
    rename = Renaming.parse(labels)
    omissions = Omissions(on_skip=print_skip)
    samples: Iterable[Sample]
    if data is None:
        rename.check()
        samples = make_generator(**options)
    else:
        _refuse_given(set(options) - {"split"})
        prepare_command()
        samples = PageSet(data, options["split"], rename.names, omissions=omissions).samples(omissions)
    with tqdm(islice(samples, count), total=count, unit="page", delay=2, leave=False, disable=None) as bar:
        shown = write_preview(iter(bar), out, labels=not no_labels)
    click.echo(f"A preview of {plural(shown, 'page')} is in {out}")
    return print_counts(omissions)


def _refuse_given(names: set[str]) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        if option.name in names and context.get_parameter_source(option.name) is not ParameterSource.DEFAULT:
            raise click.UsageError(
                f"{option.opts[0]} is for new pages, not those of a dataset; leave out either it or DATA"
            )
