"""A screen's age. A view or a picture that moves says when it next changes, and cues tunes."""

from math import inf
from typing import Literal

FRAME_SECONDS = 1 / 30
PAGE_SECONDS = 3.0

Cue = Literal["press", "refusal", "nobody", "everyone", "some", "hop", "win"]


class Timer:
    def __init__(self, age: float = 0.0) -> None:
        self.age = age
        self.next_change: float | None = None
        self.rests_for = 0.0  # seconds from one page to the next, on a screen that is left alone
        self.cues: list[tuple[float, Cue]] = []  # each sound that is due by now, with its age

    def change_at(self, age: float) -> None:
        if age < (inf if self.next_change is None else self.next_change):
            self.next_change = age

    def has_passed(self, age: float) -> bool:
        """Whether the screen is this old. If not, it is shown again when it is."""
        if self.age < age:
            self.change_at(age)
        return self.age >= age

    def cue(self, sound: Cue, at: float = 0.0) -> None:
        """Play a sound once, when the screen is this old."""
        if self.has_passed(at):
            self.cues.append((at, sound))

    def progress(self, seconds: float, start: float = 0.0) -> float:
        """From 0 to 1 over an animation, asking for frames until it is done."""
        if self.age < start + seconds:
            # On a fixed beat, so that one late frame does not delay all the rest.
            beat = (int(self.age / FRAME_SECONDS + 1e-6) + 1) * FRAME_SECONDS
            self.change_at(max(start, min(beat, start + seconds)))
        return min(1.0, max(0.0, (self.age - start) / seconds))

    def turning_page(self, pages: int) -> int:
        turns = int(self.age / PAGE_SECONDS)
        if pages > 1:
            self.change_at((turns + 1) * PAGE_SECONDS)
        return turns % pages

    def resting_page(self, seconds: float, since: float) -> int:
        """Counts the pages of a screen that goes on turning them for as long as it is lit."""
        turns = int((self.age - since) / seconds)
        self.rests_for = seconds
        self.change_at(since + (turns + 1) * seconds)
        return turns
