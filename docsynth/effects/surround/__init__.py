"""What lies under and beside the sheet in a scan, painted from the bottom up."""
