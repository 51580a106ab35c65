"""What the commands that run a model share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from docsynth.cli.export import dialect_option
from docsynth.cli.options import PATH, F, cluster_options
from docsynth.cli.reporting import print_counts, print_skip
from docsynth_models.notices import printing_notices

if TYPE_CHECKING:
    from docsynth_models.batch.running import Report

_MODEL_OPTIONS = [
    click.option("--device", metavar="D", help="cpu, cuda, cuda:N or mps.  [default: cuda if it works]"),
    click.option("--workers", type=click.IntRange(min=1), help="How many cores to use.  [default: all]"),
    click.option(
        "--set", "settings", multiple=True, metavar="KEY=VALUE", help="Override a decoding setting."
    ),
]
_BATCH_OPTIONS = [
    click.argument("inputs", metavar="INPUT...", nargs=-1, required=True),
    click.option("--out", required=True, type=PATH, metavar="DIR", help="The folder for the results."),
    dialect_option,
    click.option("--no-images", is_flag=True, help="Do not put each page's image beside its result."),
    click.option("--split", metavar="NAME", help="One split of a generated dataset.  [default: all]"),
]


def model_options(command: F) -> F:
    for option in reversed(_MODEL_OPTIONS):
        command = option(command)
    return command


def batch_options(command: F) -> F:
    """Adds the options that `run_and_report` takes."""
    for option in reversed([*_BATCH_OPTIONS, *_MODEL_OPTIONS, cluster_options]):
        command = option(command)
    return command


def keep_tesseract_to_one_thread() -> None:
    """Its own threads only get in the pages' way."""
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")


@printing_notices()
def run_and_report(
    work: Callable[..., "Report"],
    advice: str,
    *,
    out: Path,
    no_images: bool,
    settings: tuple[str, ...],
    **options: Any,
) -> int:
    """Calls a command's Python equivalent, and tells how it went. `advice` is for pages without text."""
    from docsynth.parallel.setup import prepare_command
    from docsynth_models.batch.running import LEAST_SURE

    prepare_command()
    report = work(
        out=out,
        images=not no_images,
        decoding=_parsed(settings) if settings else None,
        progress=True,
        on_skip=print_skip,
        **{name: value for name, value in options.items() if value is not None},
    )
    if report.textless:
        first, *others = report.textless
        more = f" and {len(others):,} more" if others else ""
        click.echo(f"no text for {first}{more}{advice}", err=True)
    if report.least_sure and report.pages - report.earlier > LEAST_SURE:
        click.echo("The model is least sure of these pages, so check them first:")
        for page, score in report.least_sure.items():
            click.echo(f"  {score:.2f}  {page}")
    counts = {"done before": report.earlier, "could not be read": len(report.skipped)}
    pages = "1 page is" if report.pages == 1 else f"{report.pages:,} pages are"
    place = out / report.gathered[0] if report.pages and len(report.gathered) == 1 else out
    click.echo("; ".join([f"{pages} in {place}", *(f"{n:,} {what}" for what, n in counts.items() if n)]))
    return print_counts(report)


def _parsed(settings: tuple[str, ...]) -> dict[str, Any]:
    from docsynth.profile.sources import parse_setting  # which loads every page kind

    return dict(map(parse_setting, settings))
