"""Writing by hand or by typewriter on any page: pens, notes, strokes, and what archives add."""
