"""Input beyond these is refused before any work starts."""

MIN_SIDE = 64
MAX_SIDE = 12_000
"""Pixels on a side of a generated page: a broadsheet at 400 dpi fits."""
MAX_ASPECT = 5.0
"""The long side of a generated page over its short side."""
MAX_COUNT = 10**9
"""Samples in a split, whose keys have nine digits."""

MAX_PICTURE_PIXELS = 175_000_000
"""Of a picture or a background: an A2 sheet at 600 dpi fits. Pillow itself refuses a little more."""
MAX_PICTURE_BYTES = 4 * 10**9
MAX_FONT_BYTES = 10**9
"""A collection of all weights of a Chinese, Japanese and Korean family has about a sixth of this."""
MAX_TEXT_BYTES = 100 * 10**9
"""Of one file of a corpus."""
MAX_PROFILE_BYTES = 10**7
