"""The region labels that have a meaning of their own. Any other label is a user's class."""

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
GRAPHICS = ("picture", "ornament", "frame", "rule", "initial")
