"""Woodcuts and engravings. Each is a Stencil, whose ink follows at any resolution from a few numbers."""
