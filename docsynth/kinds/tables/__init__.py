"""What printed tables and written registers share: the grid of cells, its head and its rules."""
