"""The labels and splits that have a meaning of their own. Any other label is a user's class."""

TEXT_BLOCKS = (
    "paragraph",
    "heading",
    "running-title",
    "page-number",
    "footnote",
    "marginal-note",
    "caption",
    "catchword",
    "table",
)
PICTURES = ("picture", "ornament")
GRAPHICS = (*PICTURES, "frame", "rule", "initial")
PRINT_REGIONS = (*TEXT_BLOCKS, *GRAPHICS)
PRINT_LINES = ("text", *TEXT_BLOCKS)
"""A generated line has its region's label."""
SLIDE_LINES = ("text", "title", "bullet")
SLIDE_REGIONS = (
    *("title", "subtitle", "heading", "paragraph", "list", "code", "formula", "caption"),
    *("table", "chart", "diagram", "screenshot", "picture", "icon"),
    *("header", "footer", "slide-number", "logo"),
)
VALIDATION_SPLITS = ("val", "validation", "valid", "dev")
