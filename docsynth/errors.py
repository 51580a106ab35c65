"""The one error that a user can cause, and the wording that such errors share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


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


@contextmanager
def trying(action: str) -> Iterator[None]:
    """Turns the system's refusal into one line, such as `cannot write to data: No space left on device`."""
    try:
        yield
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)  # fsspec gives only the name
        reason = error.strerror or ("No such file or bucket" if missing else error)
        raise DocsynthError(f"cannot {action}: {reason}") from None
