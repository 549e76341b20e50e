"""The firmware's side of one tab, on a virtual clock, with a dict for the browser's storage."""

import json

from dixit_scorekeeper.app.core.taps import LATE_SECONDS
from dixit_scorekeeper.browser.gadget import Gadget
from dixit_scorekeeper.ui.language import _

ROUND = "click 4 5 click 4 2"


class Tab:
    def __init__(self, folder, blocks, language="en", *, real_type=True):
        self.now, self.view, self.blocks, self.outcome = 0.0, {}, blocks, "stored"
        self.gadget = Gadget(str(folder), blocks, language, lambda: self.now)
        self.gadget.use_real_type(real_type)
        self.wait(0)

    def wait(self, seconds):
        end = self.now + seconds
        while True:
            step = json.loads(self.gadget.step())
            self.view |= step["view"]
            if step["store"] and self.outcome:
                changes = self.gadget.begin_storing()
                if self.outcome == "stored":
                    store(self.blocks, changes)
                self.gadget.end_storing(self.outcome)
            elif step["wait"] is None or self.now + step["wait"] > end:
                self.now = end
                return self
            else:
                self.now += step["wait"]

    def play(self, words):
        for word in words.split():
            self.wait(0.3)  # or the same word again would be a double tap
            if word.isdigit():
                self.gadget.press(int(word))
            else:
                getattr(self.gadget, word)()
            self.wait(0.1 + LATE_SECONDS * (word == "click"))
        return self

    def tap(self, *labels):
        """The buttons that begin with these English words, in the tab's language.

        Numbers are the players' buttons.
        """
        for label in labels:
            if label.replace(" ", "").isdigit():
                self.play(label)
                continue
            words, screen = _(label), self.screen
            controls = [*screen["rows"], *screen["extras"]]
            controls.sort(key=lambda each: len(each["label"]))  # "Spiel" before "Spieler"
            found = next((each for each in controls if each["label"].startswith(words)), None)
            if found:
                self._take(found)
            elif screen["next"] == words:
                self.go_on()
            else:
                assert screen["back"] == words, f"no button {words!r} on {screen}"
                self.back()
        return self

    def choose(self, row):
        return self._take(next(each for each in self.screen["rows"] if row in each["label"]))

    def go_on(self):
        """The gold button."""
        if not self.screen["next"]:
            (gold,) = (row for row in self.screen["rows"] if row["chosen"])
            return self._take(gold)
        self.gadget.pick(0)
        return self.wait(0.1 + LATE_SECONDS)

    def back(self):
        assert self.screen["back"]
        self.gadget.back()
        return self.wait(0.1)

    def _take(self, control):
        if control["key"]:
            self.gadget.extra(control["key"])
        else:
            self.gadget.pick(control["steps"])
        return self.wait(0.1 + LATE_SECONDS)

    def name(self, button, text):
        self.gadget.name(button)
        self.wait(0.1)
        assert self.gadget.typed(text)
        return self.wait(0.1)

    def scores(self, key):
        return [seat["score"][key] for seat in self.view["seats"] if seat["taken"]]

    @property
    def screen(self):
        return self.view["screen"]

    @property
    def rows(self):
        return [row["label"] for row in self.screen["rows"]]

    @property
    def extras(self):
        return [extra["label"] for extra in self.screen["extras"]]

    @property
    def values(self):
        return [(each["label"], each["value"]) for each in self.screen["values"]]

    @property
    def text(self):
        return " ".join(self.view["text"])


def store(blocks, changes):
    for key, block in changes.items():
        if block is None:
            del blocks[key]
        else:
            blocks[key] = block
