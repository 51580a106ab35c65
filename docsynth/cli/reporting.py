"""How every command that reads pages tells what it left out."""

import sys
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from docsynth.io.omissions import Omissions


def print_skip(reason: str) -> None:
    """Names a file that cannot be read, at once and clear of the progress bar."""
    from tqdm import tqdm

    tqdm.write(f"skipped: {' '.join(reason.split())}", sys.stderr)


def print_counts(omissions: "Omissions") -> int:
    """Prints what was passed over or simplified, and gives the command's exit status."""
    for phrase, count in omissions.counts.items():
        click.echo(f"{phrase}: {count:,}", err=True)
    return 1 if omissions.skipped else 0
