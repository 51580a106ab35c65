"""The `docsynth` command. Commands import their work when they run, so that `--help` answers at once."""

from importlib import import_module
from pkgutil import iter_modules

import click

from docsynth.cli.running import run


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="docsynth-kit", prog_name="docsynth")
def docsynth() -> None:
    """Make labelled training pages that nobody has to annotate."""


def main() -> None:
    for module in iter_modules(__path__):  # a module here holds the command of its own name
        command = getattr(import_module(f"{__name__}.{module.name}"), module.name, None)
        if isinstance(command, click.Command):
            docsynth.add_command(command)
    run(docsynth, "docsynth")
