"""Marks on the printed sheet."""
