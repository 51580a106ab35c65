"""Scenes that show the page as a slide, and what they are painted with."""
