"""Gathering all that is wrong with a profile, so that one run reports it all."""

from collections.abc import Iterator
from contextlib import contextmanager

from docsynth.errors import DocsynthError

_MOST_NAMED = 10


class Problems:
    """The messages so far, in the order in which they were found."""

    def __init__(self) -> None:
        self._messages: list[str] = []
        self._prefix = ""

    def add(self, problem: DocsynthError | str) -> None:
        if (message := f"{self._prefix}{problem}") not in self._messages:
            self._messages.append(message)

    @contextmanager
    def caught(self) -> Iterator[None]:
        """Adds an error that the block raises, and goes on after the block."""
        try:
            yield
        except DocsynthError as error:
            self.add(error)

    @contextmanager
    def in_file(self, name: str) -> Iterator[None]:
        """Puts a file's name before the problems that the block adds."""
        self._prefix = f"{name}: "
        yield
        self._prefix = ""

    def raise_any(self) -> None:
        """Raises one error that names them all, if there are any."""
        count = len(self._messages)
        if count == 1:
            raise DocsynthError(self._messages[0])
        if count:
            named = [f"({number}) {text}" for number, text in enumerate(self._messages[:_MOST_NAMED], 1)]
            rest = f" and {count - _MOST_NAMED} more" if count > _MOST_NAMED else ""
            raise DocsynthError(f"the profile has {count} problems: {' '.join(named)}{rest}")
