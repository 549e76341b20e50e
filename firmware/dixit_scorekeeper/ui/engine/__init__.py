"""What a screen is, and what runs one."""
