"""Keeps the program running, feeds the watchdog and powers off."""
