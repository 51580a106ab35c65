"""Post-processing: from a network's probability maps to a Page, by undoing the scheme's `paint` entries."""

from collections.abc import Mapping

from docsynth.formats.shapes import resized
from docsynth.geometry import Array
from docsynth.masks import Scheme
from docsynth.page import Line, Page
from docsynth_models.config import Decoding
from docsynth_models.decode.baselines import find_baselines
from docsynth_models.decode.blocks import assign_lines, fit_to_lines
from docsynth_models.decode.boxes import find_boxes, sure_boxes
from docsynth_models.decode.cells import with_cells
from docsynth_models.decode.joining import joined
from docsynth_models.decode.layers import Layers
from docsynth_models.decode.panels import find_panels
from docsynth_models.decode.regions import find_regions
from docsynth_models.decode.roles import with_roles
from docsynth_models.decode.targets import Target, Targets
from docsynth_models.decode.titles import without_stray_titles
from docsynth_models.decode.wrapping import with_wrapping
from docsynth_models.decode.writing import with_writing

__all__ = ["Target", "Targets", "assign_lines", "decode", "with_cells"]


def decode(maps: Mapping[str, Array], scheme: Scheme, decoding: Decoding, size: tuple[int, int]) -> Page:
    """The regions and lines that the maps show, not yet in reading order.

    Args:
        maps: The C x H x W probabilities of each layer, by its name. Later layers may be coarser.
        scheme: The mask scheme that the network was trained on.
        decoding: The thresholds and other settings.
        size: The width and height of the image that the Page is for.
    """
    layers = Layers.of(maps, scheme)
    height, width = layers.shape
    targets = Targets.of(scheme)
    lines: list[Line] = []
    if targets.baselines:
        lines = find_baselines(layers, targets, scheme.baseline_width, decoding)
        lines = with_writing(lines, layers, targets.writing)
    elif targets.boxes:
        boxes = find_boxes(layers.maps, targets, scheme.shrink, decoding)
        lines = joined(sure_boxes(boxes, layers, targets, decoding), decoding.max_space)
        lines = with_wrapping(lines, layers, targets.wrapped)
    edged = [target for target in targets.regions if any(edge.takes(target.label) for edge in targets.edges)]
    regions = find_regions(layers, [target for target in targets.regions if target not in edged], decoding)
    if edged:
        regions += find_panels(layers, edged, targets.edges, decoding, lines)
    if targets.baselines or targets.boxes:
        regions = assign_lines(lines, regions)
    if targets.surroundings:  # a model of slides; other pages may have any number of titles
        regions = without_stray_titles(regions)
    if decoding.blocks == "lines":
        regions = [part for region in regions for part in fit_to_lines(region, (height, width))]
    regions = with_roles(regions, layers, targets.regions)
    regions = with_cells(regions, layers.shape)
    return resized(Page(width, height, regions), *size)
