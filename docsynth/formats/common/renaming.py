"""The user's names for classes, mapped to ours."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from docsynth.errors import DocsynthError, unknown
from docsynth.labels import IGNORE
from docsynth.page import Page, Region


class Renaming:
    """What is renamed to "" is left out, and what is renamed to `ignore` has no ground truth."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = dict(names)
        self._seen: set[str] = set()

    @staticmethod
    def parse(options: Iterable[str]) -> "Renaming":
        """From the values of `--label THEIRS=OURS`."""
        names: dict[str, str] = {}
        for option in options:
            theirs, _, ours = map(str.strip, option.rpartition("="))
            if not theirs:
                raise DocsynthError(f"--label takes THEIRS=OURS, not {option!r}")
            if names.setdefault(theirs, ours) != ours:
                raise DocsynthError(f"--label maps {theirs!r} to both {names[theirs]!r} and {ours!r}")
        return Renaming(names)

    def __call__(self, *spellings: str) -> str:
        """The new name of the first spelling that has one, or else the last spelling."""
        self._seen.update(spellings)
        return next((self.names[name] for name in spellings if name in self.names), spellings[-1])

    def settled(self, page: Page) -> Page:
        """A renamed page, without what is left out or ignored."""
        if not (dropped := {"", IGNORE} & {*self.names.values()}):
            return page
        regions = []
        for region in (region for region in page.regions if region.label or "" not in dropped):
            lines = [] if region.label in dropped else region.lines
            regions.append(replace(region, lines=[line for line in lines if line.label not in dropped]))
            ignored = (line for line in lines if line.label == IGNORE and IGNORE in dropped)
            regions += [Region(IGNORE, line.polygon) for line in ignored if line.polygon]
        return replace(page, regions=regions)

    def check(self) -> None:
        """Refuses a name that no page had: a misspelling would leave wrong labels."""
        for name in (name for name in self.names if name not in self._seen):
            if not self._seen:
                raise DocsynthError("--label renames the classes of real pages, and there are none")
            raise unknown("label", name, sorted(self._seen - {""}))
