"""The user's names for classes, mapped to ours."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from docsynth.errors import DocsynthError, unknown
from docsynth.labels import IGNORE
from docsynth.page import Page, Region


class Renaming:
    """Renames the labels of the files that are read, and counts what reading them loses.

    `names` maps the files' names to ours. What is renamed to "" is left out, and what is renamed to `ignore`
    has no ground truth.
    """

    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = dict(names)
        self.losses: Counter[str] = Counter()
        """What readers have dropped or simplified so far, under phrases that say what was done."""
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

    def add(self, other: "Renaming") -> None:
        """Takes over what another has seen and counted, which has read a file in its place."""
        self.losses.update(other.losses)
        self._seen |= other._seen

    def settled(self, page: Page) -> Page:
        """A renamed page, without what is left out or ignored."""
        targets = self.names.values()
        if "" not in targets and IGNORE not in targets:
            return page
        regions = []
        for region in page.regions:
            if not region.label:
                self.losses["regions left out by --label"] += 1
            elif region.label == IGNORE:
                regions.append(replace(region, lines=[], cells=[]))
            else:
                regions += self._without_dropped_lines(region)
        return page.with_regions(regions)

    def _without_dropped_lines(self, region: Region) -> list[Region]:
        """The region, and an `ignore` region for each of its lines that is ignored."""
        self.losses["lines left out by --label"] += sum(not line.label for line in region.lines)
        kept = [line for line in region.lines if line.label not in ("", IGNORE)]
        ignored = [line for line in region.lines if line.label == IGNORE and line.polygon]
        return [replace(region, lines=kept), *(Region(IGNORE, line.polygon) for line in ignored)]

    def check(self) -> None:
        """Refuses a name that no page had: a misspelling would leave wrong labels."""
        for name in self.names:
            if name in self._seen:
                continue
            if not self._seen:
                raise DocsynthError("--label renames the classes of real pages, and there are none")
            raise unknown("label", name, sorted(self._seen - {""}))
