"""What runs the core: the loop, the threads, and the links to the card, clock and parts."""
