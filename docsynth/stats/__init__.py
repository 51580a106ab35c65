"""Class balance, line sizes and font use of generated and real pages, side by side."""

from docsynth.stats.measuring import Summary, summarise
from docsynth.stats.picture import write_picture
from docsynth.stats.table import format_table

__all__ = ["Summary", "format_table", "summarise", "write_picture"]
