"""Games as they leave the device: text, JSON, CSV and a web page."""
