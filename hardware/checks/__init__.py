"""Reads the generated files back, and lists what is wrong with them."""
