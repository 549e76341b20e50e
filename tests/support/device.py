"""The whole device for tests: pins in, panel bytes out, with a real save file."""

import re
from datetime import datetime

from dixit_scorekeeper.app.core.effects import Show
from dixit_scorekeeper.app.core.messages import Act
from dixit_scorekeeper.sim.headless import Headless
from dixit_scorekeeper.sim.script import parse_script
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.drawing.panel import lay_out
from dixit_scorekeeper.ui.engine.plain_view import plain, selected
from dixit_scorekeeper.ui.engine.screen import Go
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.state.changes import several
from tests.support.configs import settings_of

AN_EVENING = datetime.fromisoformat("2026-03-01T20:00:00+01:00")


class Device:
    """`entry` is the way of entry if the config names none. None leaves the product's default."""

    def __init__(
        self, folder, config="", *, on_draw=None, time=AN_EVENING, entry="cards", **options
    ):
        self.entry = entry
        self.time = time  # what the system says; None as on a Pi with no network
        self.folder, self._on_draw, self._options = folder, on_draw, {"skims": True, **options}
        self._switch_on(config)

    def _switch_on(self, config):
        self.config = config
        self.store = Store.open(self.folder)
        settings = settings_of(config, self.entry)
        self.sim = Headless(settings, self.store, system=lambda: self.time, **self._options)
        self.stage, self.oled = self.sim.stage, self.sim.oled
        if self._on_draw:
            draw = self.stage.draw

            def watched(*arguments):
                drawn = draw(*arguments)
                self._on_draw(self.stage, drawn[0])
                return drawn

            self.stage.draw = watched
            self._on_draw(self.stage, self.sim.scorekeeper.canvas)

    def close(self):
        self.sim.close()
        self.store.close()

    def restart(self, config=None):
        """As a power cut: nothing gets the chance to save."""
        self.store.close()
        self._switch_on(self.config if config is None else config)
        return self

    def ask_for_the_box(self):
        """From now on it is as a real device, and no longer as a script."""
        self._options["asks_for_the_box"] = True
        return self.restart()

    def play(self, script):
        self.sim.play(parse_script(script))
        assert self.sim.scorekeeper.faults == 0, "a screen crashed; see the log"
        return self

    def send(self, message):
        self.sim.loop.send(message)
        return self.play("wait:0")

    def change(self, *changes):
        return self.send(Act(lambda table, here: Go(here, several(*changes))))

    def listen(self, kind):
        """The list that effects of this kind are added to from now on."""
        heard = []
        self.sim.loop.subscribe(kind, heard.append)
        return heard

    def put_up(self, view):
        """A view that belongs to no screen."""
        canvas = lay_out(Canvas(view))
        for effect in self.sim.scorekeeper.painter.put_up(canvas, self.sim.now):
            if isinstance(effect, Show):
                self.sim.panel.show(effect.picture, self.sim.now)

    def go_to(self, label):
        """Turn to the row that reads like this English message, in the device's language."""
        pattern = ".+".join(map(re.escape, re.split(r"\{\w+\}", _(label))))
        for way in ("cw", "ccw"):
            for _step in range(40):
                if re.fullmatch(rf"(\W )?{pattern}( / Lang.*)?", self.selected or ""):
                    return self
                before = self.stage.screen
                if self.play(way).stage.screen == before:
                    break
        raise AssertionError(f"no row {label!r} on {self.text}")

    def pick(self, *labels):
        for label in labels:
            self.go_to(label).play("click")
        return self

    def menu(self, *labels):
        return self.play("hold").pick(*labels)

    def sit(self, buttons):
        """The first of them tells first."""
        buttons = list(range(1, buttons + 1) if isinstance(buttons, int) else buttons)
        return self.play(" ".join(f"p{n}" for n in buttons) + f" click p{buttons[0]}")

    def enter(self, votes):
        """In quick entry: the button of the owner for each voter in turn, or 0 for no vote."""
        return self.play("click " + " ".join(f"p{n}" if n else "cw click" for n in votes))

    def score(self, *rounds):
        for votes in rounds:
            self.enter(votes).play("click")
        return self

    @property
    def status(self):
        return self.sim.report()

    @property
    def scores(self):
        return [player["score"] for player in self.status["players"]]

    @property
    def drawn(self):
        """Each line of text that is on the panel."""
        return self.sim.scorekeeper.canvas.strings

    @property
    def text(self):
        return " ".join(self.drawn)

    @property
    def reading(self):
        return plain(self.sim.scorekeeper.canvas.view)

    @property
    def selected(self):
        return selected(self.sim.scorekeeper.canvas.view)

    @property
    def screen(self):
        return type(self.stage.screen).__name__
