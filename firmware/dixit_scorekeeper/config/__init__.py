"""The config file, read into typed settings."""
