"""Generated or real pages, written out for other tools."""
