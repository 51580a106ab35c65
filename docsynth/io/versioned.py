"""Reading the JSON files that state a format version: manifests, models and training runs."""

import json
from typing import Any

from docsynth.errors import DocsynthError


def read_versioned(text: str | bytes, where: object, newest: int) -> dict[str, Any]:
    """The JSON object, with its `format`. A newer format is refused before its keys can look wrong."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise DocsynthError(f"{where} is damaged: {error}") from None
    if not isinstance(data, dict) or not isinstance(data.setdefault("format", newest), int):
        raise DocsynthError(f"{where} is damaged, or was not written by docsynth")
    if data["format"] > newest:
        raise DocsynthError(f"{where} has format {data['format']}, which needs a newer docsynth")
    return data
