"""Pins, gestures, the panel and the optional parts. Knows nothing of Dixit."""
