"""The values that the reader and the writer agree on."""

from docsynth.page import Direction

DIRECTIONS: dict[str, Direction] = {"left-to-right": "ltr", "right-to-left": "rtl", "top-to-bottom": "ttb"}
BY_HAND = ("handwritten-cursive", "handwritten-printscript", "medieval-manuscript")
ESTIMATED = "0"  # the confidence of a baseline that nobody has drawn or detected
# The `custom` of a Relation whose source is the parent of its target.
CHILD = "child"
PART = "part"
