"""Sends pictures to the OLED panel."""
