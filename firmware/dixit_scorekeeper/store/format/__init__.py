"""What a save file holds: its tables and rows, their limits, and the migrations."""
