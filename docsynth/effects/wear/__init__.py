"""Unlabelled marks on the printed sheet."""
