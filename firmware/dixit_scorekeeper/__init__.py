"""An unofficial scorekeeper for the board game Dixit."""

__version__ = "3.0.0"
