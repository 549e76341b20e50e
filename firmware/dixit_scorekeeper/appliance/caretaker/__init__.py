"""Work that starts after the first picture: the report, the LED, the USB drive and updates."""
