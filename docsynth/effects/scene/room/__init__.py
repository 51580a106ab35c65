"""What a camera sees at a talk."""
