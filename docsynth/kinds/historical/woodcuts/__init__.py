"""Woodblocks and plates. Each is a Stencil: a few numbers from which its ink follows at any resolution."""
