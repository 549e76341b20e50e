"""The one kind of error that a user is meant to read."""


class UserError(Exception):
    """Something the user can put right. Commands print it plainly and exit with 2."""
