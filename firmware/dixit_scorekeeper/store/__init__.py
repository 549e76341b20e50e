"""The data folder: the games and the session (what is on screen and half entered), in SQLite."""
