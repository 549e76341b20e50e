"""Entering a round: the answers that a draft takes, each seat's line, and what is asked next."""
