"""What the scanner or camera does to the whole image."""
