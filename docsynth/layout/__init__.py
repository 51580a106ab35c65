"""Placed text, pictures and shapes with their labels, and the means to place them."""
