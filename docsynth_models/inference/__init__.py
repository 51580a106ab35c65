"""Running a trained model on a page."""
