"""How every command ends: an error that a user can cause is one line and a non-zero exit."""

import sys
from typing import NoReturn

import click
from click.exceptions import NoArgsIsHelpError

from docsynth.errors import DocsynthError


def run(command: click.Command, name: str) -> NoReturn:
    try:
        status = command.main(prog_name=name, standalone_mode=False)
    except NoArgsIsHelpError as error:
        click.echo(error.format_message())
        sys.exit(0)
    except click.ClickException as error:
        _fail(name, error.format_message(), error.exit_code)
    except DocsynthError as error:
        _fail(name, str(error), 1)
    except click.Abort:
        _fail(name, "interrupted", 130)
    sys.exit(status if isinstance(status, int) else 0)


def _fail(name: str, message: str, status: int) -> NoReturn:
    click.echo(f"{name}: {' '.join(message.split())}", err=True)
    sys.exit(status)
