"""Questions about earlier games and people, and joining a backup to them."""
