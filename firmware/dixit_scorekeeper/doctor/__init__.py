"""Checks of a build, each with the fix for a failure. None of them saves anything."""
