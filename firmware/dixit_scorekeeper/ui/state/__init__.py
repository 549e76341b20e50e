"""What screens can see, and the changes that they can ask for."""
