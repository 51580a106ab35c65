"""What a run adds when it tunes a trained model on a user's pages, so that it forgets nothing."""
