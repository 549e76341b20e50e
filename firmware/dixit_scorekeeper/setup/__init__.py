"""The first start: finds the panel, learns the wiring, and words a config for it."""
