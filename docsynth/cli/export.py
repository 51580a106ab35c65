"""`docsynth export`."""

import click

label_option = click.option(
    "--label",
    "labels",
    multiple=True,
    metavar="THEIRS=OURS",
    help="Rename a class of real pages. THEIRS=ignore has no ground truth; THEIRS= is left out.",
)
