"""The only effects that move anything."""
