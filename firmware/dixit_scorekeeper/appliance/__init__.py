"""What runs around the program on the card image, in the place of systemd and a shell.

The supervisor keeps the program running. The caretaker does everything that can wait or take
long: the report, the LED, the USB drive and updates. Both are root; the program is not.
Each has a folder, where the module of its name makes the decisions and can be tested on any clock,
and `process.py` runs it for real.
"""
