"""The decisions that a generated page used, as tables to read: its effects first, then the page's own."""

import json
from collections.abc import Iterator
from typing import Any

Setting = tuple[str, str]
"""A name, which may be empty, and a value. Values are text, since JavaScript would round a long seed."""
Row = tuple[str, list[Setting]]


def decision_tables(record: str) -> list[tuple[str, list[Row]]]:
    """The title and the rows of each table that has any. An effect or a group of settings is one row."""
    try:
        decisions = json.loads(record or "{}")
    except json.JSONDecodeError:
        decisions = record
    if not isinstance(decisions, dict):
        decisions = {"decision": decisions}
    tables = []
    for group in ("effects", "page"):
        if isinstance(decisions.get(group), dict):
            tables.append((group.capitalize(), _rows(decisions.pop(group))))
    tables.append(("Sample", _rows(decisions)))
    return [(title, rows) for title, rows in tables if rows]


def _rows(group: dict[str, Any]) -> list[Row]:
    """What is switched off comes last, in one row."""
    rows = [(name, list(_settings(value))) for name, value in group.items() if value is not False]
    off = [("", name) for name, value in group.items() if value is False]
    return [*rows, ("without", off)] if off else rows


def _settings(value: Any, key: str = "") -> Iterator[Setting]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _settings(inner, f"{key}.{name}" if key else name)
        return
    if isinstance(value, float):
        value = float(f"{value:.4g}")
    yield key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
