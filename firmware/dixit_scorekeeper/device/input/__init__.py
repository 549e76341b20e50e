"""Turns the edges of contacts into gestures."""
