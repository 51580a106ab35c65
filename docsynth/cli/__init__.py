"""The `docsynth` command. Commands import their work when they run, so that `--help` answers at once."""

import click

from docsynth.cli.generate import generate
from docsynth.cli.preview import preview
from docsynth.cli.running import run


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="docsynth-kit", prog_name="docsynth")
def docsynth() -> None:
    """Make labelled training pages that nobody has to annotate."""


docsynth.add_command(generate)
docsynth.add_command(preview)


def main() -> None:
    run(docsynth, "docsynth")
