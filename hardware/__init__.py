"""The sources of the board, the drawings and the case, and the checks on what they make."""
