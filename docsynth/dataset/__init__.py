"""Datasets in a folder or an object store: writing them on many cores, checking them, reading them back."""
