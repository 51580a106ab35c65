"""Summaries as a table of text, with a column for each."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from docsynth.stats.measuring import Summary

FONTS = "fonts, % of lines"
_MOST_ROWS = 12
_PERCENTILES = {"5th percentile": 5, "median": 50, "95th percentile": 95}
Rows = dict[str, list[float | None]]
"""A figure for each summary; None where its source cannot tell."""


def format_table(summaries: Sequence[Summary]) -> str:
    rows = [["", *(s.name for s in summaries)], ["pages measured", *(f"{s.pages:,}" for s in summaries)]]
    if any(s.fonts for s in summaries):
        rows.append(["font faces used", *(str(len(s.fonts) or "-") for s in summaries)])
    for heading, figures in (*_percentiles(summaries), *compared_shares(summaries)):
        rows += [[], [heading]]
        for name, row in figures.items():
            rows.append([f"  {name}", *("-" if figure is None else f"{figure:.2f}" for figure in row)])
    widths = [max(len(row[n]) for row in rows if len(row) > n) for n in range(len(rows[0]))]
    return "\n".join(
        "  ".join(
            cell.rjust(widths[n]) if n else cell.ljust(widths[0]) for n, cell in enumerate(row)
        ).rstrip()
        for row in rows
    )


def compared_shares(summaries: Sequence[Summary]) -> Iterator[tuple[str, Rows]]:
    """Under each heading, the commonest names in any source, and the sum of the others."""
    tables = {heading: [s.shares[heading] for s in summaries] for heading in summaries[0].shares}
    for heading, columns in (tables | {FONTS: [s.fonts for s in summaries]}).items():
        highest: Counter[str] = Counter()
        for column in columns:
            highest |= Counter(column)
        names = [name for name, _ in highest.most_common()]
        groups = {name: [name] for name in names[:_MOST_ROWS]}
        if rest := names[_MOST_ROWS:]:
            groups[f"{len(rest)} more"] = rest
        if groups:
            yield heading, {name: [_sum(c, group) for c in columns] for name, group in groups.items()}


def _sum(column: dict[str, float], names: list[str]) -> float | None:
    return sum(column.get(name, 0) for name in names) if column else None


def _percentiles(summaries: Sequence[Summary]) -> Iterator[tuple[str, Rows]]:
    for heading in summaries[0].spreads:
        columns = [s.spreads[heading] for s in summaries]
        yield (
            heading,
            {
                name: [float(np.percentile(column, rank)) if column else None for column in columns]
                for name, rank in _PERCENTILES.items()
            },
        )
