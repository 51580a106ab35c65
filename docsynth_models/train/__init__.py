"""Training a segmenter: sources, crops, a rolling buffer of them, the step, and the run around it."""
