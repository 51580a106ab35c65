"""Which lines are a slide's title. A model may give that label to any large type."""

from docsynth.formats.outline.lines import are_alike, box_of, is_below, is_beside
from docsynth.labels import LOGO, TITLE, label_of
from docsynth.page import Line, Page

_LOOSEST = 2  # line heights between the lines of a title that is known to wrap


def title_of(page: Page) -> list[Line]:
    """The highest run of title lines. One that stands free, and then one that has a text, comes first."""
    titles = [
        (line, bool(region.cells) or label_of(region.label).content == "figure")
        for region in page.regions
        for line in region.lines
        if line.label == TITLE and (line.text or region.label != LOGO)
    ]
    enclosed = {id(line) for line, is_enclosed in titles if is_enclosed}
    runs: list[list[Line]] = []
    for line, _ in titles:
        run = next((run for run in runs if any(_goes_on(line, other) for other in run)), [])
        if not run:
            runs.append(run)
        run.append(line)

    def rank(run: list[Line]) -> tuple[bool, bool, float]:
        return id(run[0]) in enclosed, not any(line.text for line in run), box_of(run[0]).top

    return min(runs, key=rank, default=[])


def _goes_on(line: Line, other: Line) -> bool:
    return are_alike(line, other) and (
        is_below(line, other, _LOOSEST if line.wrapped else 1) or is_beside(line, other)
    )
