"""The medieval book: ruled pages of prose, verse, glosses and chant, with their illumination."""
