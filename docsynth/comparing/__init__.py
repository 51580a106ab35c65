"""Which prediction is of which true page or line, for scores and for the gallery alike."""
