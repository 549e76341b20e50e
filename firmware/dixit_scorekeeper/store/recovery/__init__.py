"""Reading games out of damaged save files, and writing sound ones."""
