"""Changes to the plates before they are pressed."""
