"""An unofficial scorekeeper for the board game Dixit."""
