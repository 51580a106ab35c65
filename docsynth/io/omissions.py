"""What a command left out, so that nothing is lost in silence."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from docsynth.errors import DocsynthError


class UnskippableError(DocsynthError):
    """Bad input that is not one page's, such as a damaged shard. It stops a command, and is not skipped."""


def warn(reason: str) -> None:
    """The `on_skip` of a Python call that has no better way to tell."""
    warnings.warn(f"skipped: {reason}", stacklevel=2)


@dataclass(kw_only=True)
class Omissions:
    """Collects the inputs that could not be read, and counts all else that was left out."""

    skipped: list[str] = field(default_factory=list)
    """The reason for each file or page that could not be read. A command that has any ends with status 1."""
    counts: Counter[str] = field(default_factory=Counter)
    """What was passed over or simplified on purpose, under phrases such as `.docx files passed over`."""
    on_skip: Callable[[str], None] | None = field(default=None, repr=False, compare=False)
    """Is told each reason at once."""

    def skip(self, reason: DocsynthError | str) -> None:
        self.skipped.append(str(reason))
        if self.on_skip:
            self.on_skip(str(reason))

    def count(self, phrase: str, times: int = 1) -> None:
        if times:
            self.counts[phrase] += times

    @contextmanager
    def skipping(self) -> Iterator[None]:
        """Bad input ends the block, and is recorded."""
        try:
            yield
        except UnskippableError:
            raise
        except DocsynthError as error:
            self.skip(error)

    def add(self, other: "Omissions") -> None:
        self.counts.update(other.counts)
        for reason in other.skipped:
            self.skip(reason)
