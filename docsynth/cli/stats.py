"""`docsynth stats`."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from docsynth.cli.options import PATH, generator_options, make_generator
from docsynth.cli.reporting import print_counts, print_skip


@click.command()
@click.argument("data", nargs=-1)
@click.option("--count", default=200, show_default=True, help="How many pages of each to measure, at most.")
@click.option("--out", default="stats.png", show_default=True, type=PATH, metavar="FILE", help="The picture.")
@click.option(
    "--scheme", metavar="NAME", help="The mask classes.  [default: those of the first that has any]"
)
@generator_options
def stats(data: tuple[str, ...], count: int, out: Path, scheme: str | None, **options: Any) -> int:
    """Compare class balance, line sizes and fonts.

    Each DATA is a dataset, COCO or PAGE labels, a profile's file or a bundled profile's name. The options
    for new pages apply to every profile.
    """
    from docsynth.io.omissions import Omissions
    from docsynth.io.output_file import check_place
    from docsynth.masks import named_scheme
    from docsynth.parallel.setup import prepare_command
    from docsynth.profile.sources import bundled_profiles
    from docsynth.stats import format_table, summarise, write_picture

    def is_profile(name: str) -> bool:
        return name.endswith(".toml") or (name in bundled_profiles() and not Path(name).exists())

    check_place(out)
    profile = options.pop("profile")
    given = [make_generator(name, **options) if is_profile(name) else name for name in data]
    if profile or not data:
        given.insert(0, make_generator(profile, **options))
    source = click.get_current_context().get_parameter_source
    if all(isinstance(one, str) for one in given) and {*map(source, options)} != {ParameterSource.DEFAULT}:
        raise click.UsageError("the options for new pages need a profile; name one with --profile")
    prepare_command()
    omissions = Omissions(on_skip=print_skip)
    summaries = summarise(
        given, count, named_scheme(scheme) if scheme else None, progress=True, omissions=omissions
    )
    click.echo(format_table(summaries))
    write_picture(summaries, out)
    click.echo(f"\nThe picture is in {out}")
    return print_counts(omissions)
