"""The one error that a user can cause, and the wording that such errors share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `--help` need not wait for pydantic
    from pydantic import ValidationError


class DocsynthError(Exception):
    """Bad input. The message is one line that names the cause."""


def unknown(what: str, name: str, known: Iterable[str]) -> DocsynthError:
    """An error for a wrong name that suggests the nearest right one, or else lists a few."""
    names = list(known)
    close = get_close_matches(name, names, n=1) or [n for n in names if n.endswith(f".{name}")]
    if close:
        return DocsynthError(f"unknown {what} {name!r}; did you mean {close[0]!r}?")
    choices = ", ".join(dict.fromkeys(n.partition(".")[0] for n in names))
    return DocsynthError(f"unknown {what} {name!r}; choose from {choices}")


def first_problem(error: "ValidationError") -> str:
    """Where the data is first wrong, and how."""
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))} {first['msg']}".strip()


def plural(count: int, noun: str) -> str:
    """A count with its noun, such as `1 page` or `1,200 pages`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


@contextmanager
def trying(action: str) -> Iterator[None]:
    """Turns the system's refusal into one line, such as `cannot write to data: No space left on device`."""
    try:
        yield
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)  # fsspec gives only the name
        reason = error.strerror or ("No such file or bucket" if missing else error)
        raise DocsynthError(f"cannot {action}: {reason}") from None
