"""Fonts, bundled and the user's: finding them, matching them to a text, shaping and rasterising."""
