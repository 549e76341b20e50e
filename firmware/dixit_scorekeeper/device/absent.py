"""The error for a machine that lacks the pins or the bus."""

from dixit_scorekeeper.errors import UserError


class NoHardware(UserError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}. To play without the hardware, use `dixit-scorekeeper sim`.")
        self.cause = cause
