"""The pin libraries, and opening the input pins."""
