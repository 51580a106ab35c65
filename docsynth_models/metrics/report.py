"""The result of `Scores` as tables of text."""

from collections.abc import Mapping
from typing import Any


def report(result: Mapping[str, Any]) -> str:
    tables = [table("DetEval", result.get("deteval", {}))]
    tables.append(table("cBAD", {"baselines": result["baseline"]} if "baseline" in result else {}))
    tables.append(table("by level", {level: _level(own) for level, own in result.get("levels", {}).items()}))
    tables.append(table("regions", result.get("regions", {})))
    if boxes := result.get("boxes"):
        tables.append(
            table("boxes", boxes["classes"] | {"(mean)": {"AP50": boxes["mAP50"], "AP80": boxes["mAP80"]}})
        )
    for layer, own in result["pixels"].items():
        rows = {name: {"IoU": value} for name, value in own["IoU"].items()}
        tables.append(
            table(f"pixels of {layer}", rows | {"(mean)": {"IoU": own["mIoU"], "accuracy": own["accuracy"]}})
        )
    return "\n\n".join(
        [*filter(None, tables), f"{result['pages']:,} pages, headline {result['headline']:.3f}"]
    )


def _level(result: Mapping[str, Any]) -> dict[str, float]:
    rows = result.get("deteval", {}) | ({"baseline": result["baseline"]} if "baseline" in result else {})
    return {f"{name} {key}": row[key] for name, row in rows.items() for key in "RPHF" if key in row}


def table(title: str, rows: Mapping[str, Mapping[str, float]]) -> str:
    """Rows of named figures, in aligned columns."""
    if not rows:
        return ""
    keys = list(dict.fromkeys(key for row in rows.values() for key in row))
    cells = [[title, *keys], *([name, *(_cell(row.get(key)) for key in keys)] for name, row in rows.items())]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    lines = ("  ".join([name.ljust(first), *map(str.rjust, own, widths)]) for name, *own in cells)
    return "\n".join(line.rstrip() for line in lines)


def _cell(value: float | None) -> str:
    return "" if value is None else f"{value:,}" if isinstance(value, int) else f"{value:.3f}"
