"""How every command ends: an error that a user can cause is one line and a non-zero exit."""

import io
import shlex
import subprocess
import sys
from typing import NoReturn

import click
from click.exceptions import NoArgsIsHelpError

from docsynth.errors import DocsynthError


def run(command: click.Command, name: str) -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe would take only Western letters
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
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


def typed(*words: object) -> str:
    """A command to suggest, quoted for this system's shell."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([*map(str, words)])


def _fail(name: str, message: str, status: int) -> NoReturn:
    click.echo(f"{name}: {' '.join(message.split())}", err=True)
    sys.exit(status)
