"""The chart of a run's curves: the loss, and the validation scores."""

import io
import warnings
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, StrMethodFormatter

VALIDATION = "validation/"
"""What the name of a validation score begins with, in the log."""
Record = dict[str, float]


def draw_curves(records: Sequence[Record]) -> bytes:
    """Draws the log's records as a PNG file."""
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # of a loss of zero, or of letters that its font lacks
        _chart(records).savefig(file, format="png")
    return file.getvalue()


def _chart(records: Sequence[Record]) -> Figure:
    figure = Figure(figsize=(12, 4.6), dpi=100, layout="constrained")
    losses, scores = figure.subplots(1, 2, sharex=True)

    losses.set(title="Training loss", yscale="log")
    losses.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    losses.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    losses.yaxis.set_minor_locator(NullLocator())
    _plot(losses, records, "loss")

    scores.set(title="Validation")
    names = dict.fromkeys(name for record in records for name in record if name.startswith(VALIDATION))
    for name in names:
        _plot(scores, records, name)
    if names:
        scores.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)

    for axes in losses, scores:
        axes.set(xlabel="step", xlim=(0, None))
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axes.grid(color="0.9")
    return figure


def _plot(axes: Axes, records: Sequence[Record], name: str) -> None:
    steps = [record["step"] for record in records if name in record]
    values = [record[name] for record in records if name in record]
    if values:
        label = f"{name.removeprefix(VALIDATION)}  {values[-1]:.3f}"
        axes.plot(steps, values, marker=".", label=label.replace("$", r"\$"))  # two would make a formula
