"""Datasets on disk: writing them in parallel, and reading them back."""
