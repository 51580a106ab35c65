"""The result of `Scores` as tables of text."""

from collections.abc import Mapping
from typing import Any

from docsynth.errors import plural


def report(result: Mapping[str, Any]) -> str:
    """A table for each measure in the result, and a last line with the headline."""
    tables = [table("DetEval", result.get("deteval", {}))]
    if "baseline" in result:
        tables.append(table("cBAD", {"baselines": result["baseline"]}))
    orders = {"reading order": "order", "in columns": "order_in_columns"}
    tables.append(table("order", {name: result[key] for name, key in orders.items() if key in result}))
    if "roles" in result:
        roles = result["roles"]
        tables.append(table("roles", roles["classes"] | {"(mean)": {"F": roles["mean F"]}}))
    if "text" in result:
        tables.append(table("text", {"error rates": result["text"]}))
    levels = {level: _level_row(scores) for level, scores in result.get("levels", {}).items()}
    tables.append(table("by level", levels))
    tables.append(table("regions", result.get("regions", {})))
    if "boxes" in result:
        boxes = result["boxes"]
        mean = {"AP50": boxes["mAP50"], "AP80": boxes["mAP80"]}
        tables.append(table("boxes", boxes["classes"] | {"(mean)": mean}))
    for layer, pixels in result.get("pixels", {}).items():
        rows = {name: {"IoU": value} for name, value in pixels["IoU"].items()}
        rows["(mean)"] = {"IoU": pixels["mIoU"], "accuracy": pixels["accuracy"]}
        tables.append(table(f"pixels of {layer}", rows))
    headline = f", headline {result['headline']:.3f}" if "headline" in result else ""
    summary = plural(result["pages"], "page") + headline
    return "\n\n".join([*filter(None, tables), summary])


def _level_row(result: Mapping[str, Any]) -> dict[str, float]:
    """The line scores of one prediction level."""
    rows = dict(result.get("deteval", {}))
    if "baseline" in result:
        rows["baseline"] = result["baseline"]
    return {f"{name} {key}": row[key] for name, row in rows.items() for key in "RPHF" if key in row}


def table(title: str, rows: Mapping[str, Mapping[str, float]]) -> str:
    """Rows of named figures in aligned columns, with the title above the names. No rows give no text."""
    if not rows:
        return ""
    keys = list(dict.fromkeys(key for row in rows.values() for key in row))
    cells = [[title, *keys]]
    cells += [[name, *(_cell(row.get(key)) for key in keys)] for name, row in rows.items()]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    lines = ("  ".join([name.ljust(first), *map(str.rjust, figures, widths)]) for name, *figures in cells)
    return "\n".join(line.rstrip() for line in lines)


def _cell(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,}" if isinstance(value, int) else f"{value:.3f}"
