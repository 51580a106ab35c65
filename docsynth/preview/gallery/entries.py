"""A page as the data that the gallery's scripts read: a summary for its thumbnail, and its contents."""

import json
from typing import Any

from rapidfuzz.distance import Levenshtein

from docsynth.comparing.differences import Difference, plain_text
from docsynth.io.omissions import Omissions
from docsynth.limits import MAX_GALLERY_SIDE
from docsynth.page import Line, Page, Region
from docsynth.preview.gallery import images
from docsynth.preview.gallery.decisions import decision_tables
from docsynth.preview.palette import Palette
from docsynth.preview.shown import ShownPage


def summary_of(shown: ShownPage, palette: Palette) -> dict[str, Any]:
    """What pages are listed, sorted and filtered by."""
    judged = shown.prediction or shown.page
    regions = [*shown.page.regions, *judged.regions]
    labels = {region.label for region in regions} | {line.label for r in regions for line in r.lines}
    return {
        "key": shown.key,
        "number": shown.number,
        "thumbnail": images.thumbnail(shown.pixels),
        "colours": [(label, palette[label]) for label in sorted(labels)],
        "score": judged.score if _has_scores(judged) else None,
        "differences": len(shown.differences) if shown.prediction else None,
    }


def contents_of(shown: ShownPage, palette: Palette, omissions: Omissions) -> dict[str, Any]:
    """What is needed only while the page is open."""
    image = images.exact(shown)
    if image is None:
        omissions.count(f"large images shown as JPEG copies of at most {MAX_GALLERY_SIDE} pixels")
    return {
        "image": image or images.reduced(shown.pixels),
        "note": "image not found" if shown.original is None else "" if image else "image reduced",
        "page": _annotation(shown.page),
        "prediction": shown.prediction and _annotation(shown.prediction),
        "differences": [*map(_difference, shown.differences)],
        "masks": [images.mask(ids, layer, palette) for layer, ids in shown.masks()],
        "decisions": decision_tables(shown.page.decision),
        "part_colours": {part: palette[part] for part in ("baseline", "marker")},
    }


def _has_scores(page: Page) -> bool:
    """Ground truth scores 1 throughout."""
    words = [word for line in page.lines for word in line.words]
    return any(part.score < 1 for parts in (page.regions, page.lines, words) for part in parts)


def _annotation(page: Page) -> dict[str, Any]:
    regions = json.loads(page.to_json())["regions"]
    return {"width": page.width, "height": page.height, "regions": regions, "scored": _has_scores(page)}


def _difference(difference: Difference) -> dict[str, Any]:
    kind, true, found = difference
    entry = {
        "kind": kind,
        "part": "line" if isinstance(true or found, Line) else "region",
        "truth": true and _side(true),
        "prediction": found and _side(found),
    }
    if kind == "wrong text" and isinstance(true, Line) and isinstance(found, Line):
        return entry | {"edits": _edits(plain_text(true), plain_text(found))}
    return entry


def _side(part: Line | Region) -> dict[str, Any]:
    if isinstance(part, Line):
        return {"label": part.label, "outline": part.outline, "score": part.score, "text": part.text}
    return {"label": part.label, "outline": part.polygon, "score": part.score, "text": ""}


def _edits(true: str, found: str) -> list[tuple[str, str]]:
    """Both texts, cut into pairs of stretches that are either equal or unlike."""
    steps = Levenshtein.opcodes(true, found)
    return [(true[s.src_start : s.src_end], found[s.dest_start : s.dest_end]) for s in steps]
