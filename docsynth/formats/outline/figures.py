"""The parts of a slide that become images, and cutting them out."""

from dataclasses import replace
from itertools import compress

import shapely

from docsynth.formats.outline.lines import box_of, joined
from docsynth.geometry import Box, Pixels
from docsynth.geometry.polygons import corners
from docsynth.io.encoding import encode_jpeg, encode_png
from docsynth.labels import CODE, ICON, LOGO, PICTURE, TABLE, is_figure
from docsynth.page import Line, Page, Region

_MARGIN = 0.005  # of the slide's height, round a figure, whose outline may be a little tight
_QUALITY = 90
_SURE = 0.6  # OCR makes nonsense of logos and formulas, with less confidence than this
_WALL = 6  # so many logos that stand together are one image
_WALL_GAP = 0.12  # of the slide's height: the widest between two of them


def with_whole_figures(page: Page) -> Page:
    """The page with each figure as a box that takes in its lines, and the unread lines that lie in it.

    A table or listing in which nothing could be read is a screenshot. An icon within a line is its emoji.
    """
    regions = [_as_figure(region) for region in page.regions if not _is_in_line(region, page)]
    regions = _with_walls(regions, _WALL_GAP * page.height)
    boxes = [Box.around(region.polygon) for region in regions if is_figure(region.label)]

    def without_pictured(region: Region) -> Region:
        kept = [
            line for line in region.lines if line.text or not any(b.contains(box_of(line)) for b in boxes)
        ]
        return region if is_figure(region.label) else replace(region, lines=kept)

    return replace(page, regions=[*map(without_pictured, regions)])


def _as_figure(region: Region) -> Region:
    if region.label in (TABLE, CODE) and not any(line.text for line in region.lines):
        region = replace(region, label="screenshot", cells=[])
    if not is_figure(region.label):
        return region
    points = region.polygon + [point for line in region.lines for point in line.polygon + line.marker]
    return replace(region, polygon=corners(Box.around(points or [(0, 0)])))


def _with_walls(regions: list[Region], gap: float) -> list[Region]:
    """Each wall of logos as one region, in the place of its first."""
    logos = [region for region in regions if region.label == LOGO]
    reaches = [shapely.box(*Box.around(logo.polygon).inset(-gap / 2)) for logo in logos]
    walls: dict[int, Region] = {}
    merged: set[int] = set()
    for area in shapely.get_parts(shapely.union_all(reaches)):
        members = list(compress(logos, shapely.covered_by(shapely.centroid(reaches), area)))
        if len(members) >= _WALL:
            box = Box.around(point for logo in members for point in logo.polygon)
            lines = [line for logo in members for line in logo.lines]
            walls[id(members[0])] = replace(members[0], polygon=corners(box), lines=lines)
            merged.update(map(id, members[1:]))
    return [walls.get(id(region), region) for region in regions if id(region) not in merged]


def _is_in_line(region: Region, page: Page) -> bool:
    if region.label != ICON or region.lines or not region.polygon:
        return False
    middle = Box.centred(*Box.around(region.polygon).centre, 0, 0)
    outlines = (line.polygon + line.marker for line in page.lines if line.text and line.polygon)
    return any(Box.around(outline).contains(middle) for outline in outlines)


def text_in(figure: Region) -> str:
    """What can be read in a figure. A space parts its labels, even in a script that has none."""
    labels: list[list[Line]] = []
    for line in figure.lines:
        if line.text and all(word.score >= _SURE for word in line.words):
            if not (labels and line.wrapped):
                labels.append([])
            labels[-1].append(line)
    return " ".join(map(joined, labels))


def cut_out(figure: Region, page: Page, pixels: Pixels) -> tuple[bytes, str]:
    """A figure's image file and its suffix, from the slide's pixels. Off the slide, it is empty."""
    box = Box.around(figure.polygon).inset(-_MARGIN * page.height).scaled(len(pixels) / page.height)
    cut = pixels[box.window(pixels.shape[1], pixels.shape[0])]
    if not cut.size:
        return b"", ""
    return (encode_jpeg(cut, _QUALITY), ".jpg") if figure.label == PICTURE else (encode_png(cut), ".png")
