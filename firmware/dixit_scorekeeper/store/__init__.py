"""The data folder: games and the place where the table was, in SQLite."""
