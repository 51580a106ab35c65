"""The names of splits that have a meaning of their own."""

VALIDATION_SPLITS = ("val", "validation", "valid", "dev")
SPLITS = ("train", "test", *VALIDATION_SPLITS)
