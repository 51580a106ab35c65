"""The kinds of page: what is decided for each, and how it is laid out."""

from docsynth.kinds.base import Kind
from docsynth.kinds.historical import Leaf
from docsynth.kinds.manuscript import Manuscript
from docsynth.kinds.slides import Slide

KINDS: dict[str, type[Kind]] = {"slides": Slide, "historical": Leaf, "manuscript": Manuscript}
