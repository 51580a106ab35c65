"""What every slide of a deck repeats: the header, the footer, the slide number and the logo."""
