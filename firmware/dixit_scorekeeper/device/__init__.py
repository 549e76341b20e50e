"""Pins, gestures, the panel and the battery. Knows nothing of Dixit."""
