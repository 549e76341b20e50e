"""The USB drive: what it offers, and what a computer left on it."""
