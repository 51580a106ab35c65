"""What a kind of page is."""

from random import Random
from typing import Protocol

from docsynth.assets import Assets
from docsynth.layout.elements import Layout


class Kind(Protocol):
    """A frozen dataclass of one page's decisions.

    Each field is a key of the profile, and a field that is a dataclass is a table of keys. A field's
    type says which values the profile may give it.
    """

    def lay_out(self, aspect: float, assets: Assets, rng: Random) -> Layout:
        """Lays out the page.

        Args:
            aspect: Its width over its height.
            assets: The fonts, text and pictures to make it from.
            rng: The only source of chance that it may use, so that pages repeat.
        """
