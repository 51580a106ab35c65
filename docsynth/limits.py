"""The stated limits of both packages. docs/limits.md says what happens past each."""

# Generated pages and datasets
MIN_SIDE = 64
MAX_SIDE = 12_000
"""Pixels on a side of a generated page: a broadsheet at 400 dpi fits."""
MAX_ASPECT = 5.0
"""The long side of a generated page over its short side."""
MAX_COUNT = 10**9
"""Samples in a split, whose keys have nine digits."""
MAX_PARTS = 10**6
"""Shards in a split, whose names have six digits."""
MAX_SPLIT_NAME = 64
MAX_CLASSES = 255
"""In one layer of a mask, background included: a byte holds their ids, and one more for `ignore`."""

# The user's assets
MAX_PICTURE_PIXELS = 175_000_000
"""Of a picture or a background: an A2 sheet at 600 dpi fits. Pillow itself refuses a little more."""
MAX_PICTURE_BYTES = 4 * 10**9
MAX_FONT_BYTES = 10**9
"""A collection of all weights of a Chinese, Japanese and Korean family has about a sixth of this."""
MAX_TEXT_BYTES = 100 * 10**9
"""Of one file of a corpus."""
MAX_PROFILE_BYTES = 10**7
MIN_PAPER_SIDE = 200
"""Pixels on a side of a scan that blank paper is made from."""
MAX_PAPER_SIDE = 3200

# Real pages
MAX_SCAN_PIXELS = 500_000_000
"""Two pages of a broadsheet at 600 dpi fit."""
MAX_PDF_PIXELS = 64_000_000
"""A broadsheet at 300 dpi. Scans are often put on pages of one point a pixel."""
MAX_PIECES = 30_000
"""Lines, or regions of one class, on a segmented page."""
MAX_ORDERED_REGIONS = 5000
"""On a segmented page. More are noise, and their order is not worth its time."""
MAX_SCORED_BOXES = 10_000
"""Of one class on a page. pycocotools' default of 100 is less than a page of newspaper has."""
MIN_LINE_HEIGHT = 8
MAX_LINE_HEIGHT = 512
"""Pixels, of an exported line image."""

# Previews
MAX_PREVIEW_PAGES = 200
"""A larger file is more than image viewers and browsers open with ease."""
MAX_GALLERY_SIDE = 2400
"""Pixels on a side of a gallery's image, unless it is within both of the next two."""
MAX_GALLERY_BYTES = 3_000_000
MAX_GALLERY_PIXELS = 64_000_000
"""A bitonal scan can be a small file and still too much for a browser."""
MAX_SPECIMENS = 200
"""Families in the picture of `docsynth fonts`."""
