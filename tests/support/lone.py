"""One person at a gadget that lacks buttons. They follow a script that was written for buttons."""

from dixit_scorekeeper.sim.moves import moves_to
from dixit_scorekeeper.ui.engine.plain_view import plain
from dixit_scorekeeper.ui.engine.who import Turning
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.round.entry import Entry
from dixit_scorekeeper.ui.screens.round.listed import Listed
from dixit_scorekeeper.ui.screens.seating.picking import Picking
from dixit_scorekeeper.ui.view import View
from tests.support.device import Device
from tests.support.paths import PROJECT

HATS = ("hat-waveshare", "hat-adafruit")
STICK = {"up": 6, "down": 19, "left": 5, "right": 26, "click": 13, "ok": 21, "back": 16}


def hat_config(name="hat-waveshare"):
    return (PROJECT / "config" / f"{name}.yaml").read_text()


class Thumb:
    """Turns one word into turns and clicks, by what the screen lists. `play` takes one of those."""

    def __init__(self, sim, play):
        self._sim, self._play = sim, play
        self._turned = False  # to "no vote", which a list has as a row
        self._finders, self._finders_known = set(), False

    def follow(self, word):
        table = self._sim.stage.table
        who = self._sim.stage.screen.who(table)
        seat = int(word[1:]) if word[0] == "p" else None
        all_press = who and table.settings.buttons and set(who.seats) <= table.settings.buttons
        if isinstance(self._sim.stage.screen, Picking):
            self._sit(table, word, seat)
        elif isinstance(self._sim.stage.screen, Listed) and (seat or word == "click"):
            self._vote(table, seat)
        elif who is None or all_press or word.startswith("pick:"):
            self._play(word)
        elif not who.listed:
            self._play("click" if seat else word)
            if seat and who.own:
                self.pick(who.own[0].label)
        elif seat and self._turned:
            self.pick(who.own[1].label)  # away
        elif seat and seat not in table.settings.buttons:
            self.pick(who.seats[seat])
        elif word in ("cw", "ccw"):
            self._turn(who, word)
        elif word == "click" and (self._turned or who.marks is not None):
            self.pick(who.own[0].label)
        else:
            self._play(word)

    def _vote(self, table, seat):
        """Takes the words of a `reveal` round: the finders, a click, and the decoys' owners."""
        if self._finders_known:
            self.pick(table.name_at(seat))
        elif seat:
            self._finders.add(table.standing.at_button(seat))
            return
        self._finders_known = True
        while isinstance(screen := self._sim.stage.screen, Listed):
            if screen.asked(Entry.of(self._sim.stage.table)).voter not in self._finders:
                return
            self._play("click")
        self._finders, self._finders_known = set(), False

    def _sit(self, table, word, seat):
        if seat and seat not in table.settings.buttons:
            self.pick(table.name_at(seat))
        elif word == "click":
            self.pick(_("start"))
        elif word in ("cw", "ccw"):
            self.pick(self._sim.scorekeeper.canvas.view.rows[-1].label)
            self._play(word)
            self._play("click")
        else:
            self._play(word)

    def _turn(self, who, word):
        dial = next((each for each in who.own if isinstance(each, Turning)), None)
        if dial is None:
            self._turned = not self._turned
            return
        self.pick(dial.label)
        self._play(word)
        self._play("click")

    def pick(self, label):
        """By the fewest moves."""
        self._turned = False
        view, wanted = self._sim.scorekeeper.canvas.view, plain(View(question=label)).question
        row = [row.label for row in plain(view).rows].index(wanted)
        if self._sim.stage.table.settings.keys.four_ways:
            moves = moves_to(view, row, four_ways=True)
        else:
            ahead = (row - view.cursor) % len(view.rows) if view.cursor >= 0 else row + 1
            behind = (max(view.cursor, 0) - row) % len(view.rows) or len(view.rows)
            moves = min(["cw"] * ahead, ["ccw"] * behind, key=len)
        for word in (*moves, "click"):
            self._play(word)


class Lone(Device):
    def _switch_on(self, config):
        super()._switch_on(config)
        self.inputs = []
        self.thumb = Thumb(self.sim, self.work)

    def work(self, script):
        """These very inputs."""
        self.inputs += script.split()
        return super().play(script)

    def play(self, script):
        for word in script.split():
            self.thumb.follow(word)
        return self

    def choose(self, *labels):
        for label in labels:
            self.thumb.pick(label)
        return self

    def vote(self, teller, votes):
        """A whole round, one question a vote. `votes` has the owners that each seat chose."""
        self.work("click")
        names = self.stage.table.names
        if self.screen == "Twice":
            self.choose(*(names[voter] for voter in votes if votes[voter][1:]))
            self.choose(self.sim.scorekeeper.canvas.view.rows[0].label)
        for voter in sorted(votes, key=lambda voter: (voter - teller) % len(names)):
            self.choose(*(names[owner] for owner in votes[voter]))
        return self

    def spell(self, name):
        """By the done key if there is one."""
        for letter in (name[0], *name[1:].lower()):
            self.choose(letter)
        if self.stage.table.settings.keys.done is None:
            return self.choose(self.sim.scorekeeper.canvas.view.rows[-1].label)
        return self.work("done")
