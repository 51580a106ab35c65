"""What a screen recorder sees at a talk."""
