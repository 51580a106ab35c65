"""What a run says about its machine: the device that it uses, and each speed-up that it does without.

Both go through one logger. Python prints its warnings by default, and the commands print the rest too.
"""

import logging
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_CAUSE = 160  # characters
_log = logging.getLogger(__name__)


def announce(message: str) -> None:
    """Says where the work is done."""
    _log.info(message)


def fall_back(problem: str, instead: str) -> None:
    """Says in one line what went wrong, and how the work goes on."""
    _log.warning("%s; %s", problem, instead)


def cause(error: BaseException) -> str:
    """The first sentence of an error. Torch follows it with paragraphs of advice."""
    error = getattr(error, "inner_exception", error)  # the compiler wraps what really failed
    first_line = str(error).strip().partition("\n")[0]
    sentence = first_line.partition(". ")[0].removesuffix(".")
    return textwrap.shorten(sentence, _LONGEST_CAUSE, placeholder=" ...") or type(error).__name__


@contextmanager
def printing_notices() -> Iterator[None]:
    """Prints every notice for the while, as a command does."""
    printer = _Printer()
    level = _log.level
    _log.setLevel(logging.INFO)
    _log.addHandler(printer)
    try:
        yield
    finally:
        _log.removeHandler(printer)
        _log.setLevel(level)


class _Printer(logging.Handler):
    """Keeps clear of the progress bar."""

    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        stream = sys.stderr if record.levelno >= logging.WARNING else sys.stdout
        tqdm.write(record.getMessage(), stream)
        stream.flush()
