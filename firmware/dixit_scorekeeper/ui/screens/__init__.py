"""The screens, a file for each small family."""
