"""Input beyond these is refused before any work starts."""

MIN_SIDE = 64
MAX_SIDE = 12_000
"""Pixels on a side of a generated page: a broadsheet at 400 dpi fits."""
MAX_ASPECT = 5.0
"""The long side of a generated page over its short side."""
MAX_COUNT = 10**9
"""Samples in a split, whose keys have nine digits."""
