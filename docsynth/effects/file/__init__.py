"""Effects that reduce the finished image for saving."""
