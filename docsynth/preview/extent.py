"""How much of its folder a preview shows."""

from dataclasses import dataclass

from docsynth.errors import plural
from docsynth.preview.choosing import SortKey

_ORDERS = {"doubt": "least sure first", "differences": "most differences first"}


@dataclass(frozen=True)
class Extent:
    """The stretch of pages that a preview is to show."""

    start: int = 1
    """The place of the first in the order of `sort`, from 1."""
    total: int | None = None
    """How many pages the folder has; None for new pages."""
    sort: SortKey = "number"

    def describe(self, shown: int) -> str:
        """Such as `50 of 900 pages (least sure first, from place 51)`."""
        is_part = self.total is not None and shown < self.total
        pages = f"{shown:,} of {self.total:,} pages" if is_part else plural(shown, "page")
        details = [_ORDERS[self.sort]] if self.sort in _ORDERS else []
        if self.start > 1:
            details.append(f"from place {self.start:,}")
        return f"{pages} ({', '.join(details)})" if details else pages
