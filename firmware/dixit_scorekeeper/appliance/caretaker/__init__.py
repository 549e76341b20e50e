"""All that can wait for the first picture: the report, the LED, the drive and updates."""
