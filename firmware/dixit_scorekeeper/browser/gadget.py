"""Connects the core to a page. The page sends inputs, calls `step`, and shows what comes back."""

import json
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from dixit_scorekeeper.app.core.effects import Halt, InputRefused, Light, Show, Sound
from dixit_scorekeeper.app.core.idle import earliest
from dixit_scorekeeper.app.core.messages import (
    Act,
    Deliberate,
    Message,
    Pick,
    SaveEnded,
    Timed,
    Typed,
)
from dixit_scorekeeper.app.core.scorekeeper import Scorekeeper
from dixit_scorekeeper.app.core.shown import TableShown
from dixit_scorekeeper.app.core.tunes import TUNES
from dixit_scorekeeper.app.runtime.assemble import connect
from dixit_scorekeeper.app.runtime.loop import Inbox, Loop
from dixit_scorekeeper.app.runtime.restore import as_stored
from dixit_scorekeeper.app.runtime.worker import Inline
from dixit_scorekeeper.browser.mirror import Blocks, Mirror
from dixit_scorekeeper.browser.screen import screen, spoken
from dixit_scorekeeper.browser.seats import seats
from dixit_scorekeeper.browser.settings import FAR_SIDE, browser_settings
from dixit_scorekeeper.browser.storing import Outcome, Storing
from dixit_scorekeeper.browser.track import track
from dixit_scorekeeper.device.input.gestures import HOLD_SECONDS, Click, Hold, Press, Turn
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.engine.screen import Go
from dixit_scorekeeper.ui.state.changes import Choose, UseRealType
from dixit_scorekeeper.ui.view import View
from dixit_scorekeeper.ui.wording.page import page_words


class _BrowserLoop(Loop):
    """When the card says that it has written, that is only to memory so far."""

    def __init__(self, core: Scorekeeper, clock: Callable[[], float], storing: Storing) -> None:
        super().__init__(core, Inbox(), clock)
        self._storing = storing

    def send(self, message: Message) -> None:
        if isinstance(message, SaveEnded) and message.error is None:
            self._storing.folder_changed(message)
        else:
            super().send(message)

    def storage_answered(self, outcome: Outcome) -> None:
        for answer in self._storing.end(outcome):
            super().send(answer)


class Gadget:
    """Raises NewerFormat if the stored games are from a later release."""

    def __init__(
        self, folder: str, stored: Blocks, language: str, clock: Callable[[], float]
    ) -> None:
        self._storing = Storing(Mirror(Path(folder), stored), clock)
        self._store = Store.open(Path(folder))
        self._settings, self._clock = browser_settings(language), clock
        self._shown: dict[str, object] = {}  # what the page has been told
        self._view: dict[str, object] = {}
        self._tunes: list[Sound] = []
        self._table: TableShown | None = None
        self._screen: Show | None = None  # None while it is off
        self._viewed: object = None  # what the view was last made from
        self._refusals, self._real_type = 0, False
        self._switch_on()

    def press(self, button: int, crowded: bool = False, at: float | None = None) -> None:
        """`at` is when the finger did it, by the same clock."""
        self._input(Timed(Press(button, crowded), at or self._clock()))

    def turn(self, steps: int) -> None:
        self._input(Turn(steps))

    def click(self, at: float | None = None) -> None:
        self._input(Timed(Click(), at or self._clock()))

    def hold(self, seconds: float = HOLD_SECONDS) -> None:
        """`seconds` is the time since it began, which is longer on a page that is busy."""
        self._input(Hold(seconds))

    def pick(self, steps: int) -> None:
        """A row, by its `steps`. With 0 it is also the next step of a screen that has no rows."""
        self._tap(Pick(steps))

    def back(self) -> None:
        self._tap(Hold(0.0))  # it is meant for the screen that is up now

    def touch(self, x: float, y: float, typed: str = "") -> None:
        """A tap at this pixel of the panel. If a name has been `typed`, a click means that name."""
        from dixit_scorekeeper.browser.touching import tapped

        lit = self._screen if self._screen and self._screen.picture.brightness else None
        if tap := tapped(lit.targets, x, y) if lit else Click():  # in the dark, a click lights it
            self._tap(Typed(typed) if typed.strip() and tap == Pick(0) else tap)

    def name(self, button: int) -> None:
        self.extra(f"name:{button}")

    def mend(self, button: int) -> None:
        self.extra(f"mend:{button}")

    def extra(self, key: str) -> None:
        """One of the buttons that `browser.screen` offers."""
        from dixit_scorekeeper.ui.screens.menus import joining, shortcuts

        match key.split(":", 1):
            case ["turn"]:
                self._tap(Turn(1))
            case ["join"]:
                self._tap(Act(joining.join))
            case ["share"]:
                self._tap(Act(shortcuts.share))
            case ["name", button]:
                self._tap(Act(partial(shortcuts.name_at, button=int(button))))
            case ["mend", button]:
                self._tap(Act(partial(shortcuts.mend_at, button=int(button))))
            case ["answer", label]:
                self._tap(Act(partial(shortcuts.answer, label=label)))

    def use_real_type(self, wanted: bool) -> None:
        """If not, the page shows the panel's pixels and the knob."""
        self._real_type = wanted
        self._loop.send(Act(lambda table, here: Go(here, UseRealType(wanted))))

    def typed(self, text: str) -> bool:
        """Returns whether it was taken."""
        refusals = self._refusals
        self._input(Typed(text))
        self._loop.collect()
        return self._refusals == refusals

    def lay_flat(self, flat: bool) -> None:
        """Whether players sit all round the screen, so that some see it upside down."""
        far_side = FAR_SIDE if flat else ()
        self._loop.send(Act(lambda table, here: Go(here, Choose("display.far_side", far_side))))

    def step(self) -> str:
        """Does all that is due. Returns JSON: the `Step` of web/page/firmware.js."""
        deadline = self._loop.step()
        self._make_the_view()
        self._view["notSaved"] = self._storing.failed or bool(self._table and self._table.not_saved)
        changed = {key: new for key, new in self._view.items() if self._shown.get(key) != new}
        self._shown |= changed
        tunes, self._tunes = self._tunes, []
        now, store_at = self._clock(), self._storing.deadline
        store = store_at is not None and store_at <= now
        deadline = earliest(deadline, None if store else store_at)
        return json.dumps(
            {
                "view": changed,
                "notes": TUNES[tunes[-1].name] if tunes else None,
                "store": store,
                "wait": None if deadline is None else max(0.0, deadline - now),
            }
        )

    def begin_storing(self) -> dict[str, bytes | None]:
        """The blocks for one transaction. Tell `end_storing` how it went."""
        return self._storing.begin()

    def end_storing(self, outcome: Outcome) -> None:
        self._loop.storage_answered(outcome)

    def score_sheet(self, every_game: bool) -> str:
        from dixit_scorekeeper.browser import exports  # the first picture does not need these

        assert self._table is not None, "the page steps before it offers a sheet"
        game_id = None if every_game else self._table.game_id
        assert every_game or game_id, "the page offers this game's sheet only if there is one"
        return exports.score_sheet(self._store, game_id, self._table.language)

    def backup(self) -> str:
        from dixit_scorekeeper.browser import exports

        # While storage gives no answer, play goes on, and its rounds are only in memory.
        return exports.write_backup(self._store, self._loop.scorekeeper.saver.next_save().games)

    def load_backup(self, path: str) -> str:
        """Returns JSON: the `Loaded` of web/page/firmware.js."""
        from dixit_scorekeeper.browser import exports

        data = Path(path).read_bytes()
        Path(path).unlink()
        self._loop.collect()
        loaded = exports.load_backup(self._loop, self._store, data)
        if "cause" not in loaded:
            self._storing.folder_changed()
        return json.dumps(loaded)

    def count_games(self) -> int:
        return self._store.count()

    def _switch_on(self) -> None:
        table = as_stored(self._store, self._settings, salt=int.from_bytes(os.urandom(8)))
        table = replace(table, touch_screen=True, real_type=self._real_type)
        # A tab may close at any moment, and has no card to spare.
        core = Scorekeeper(table, self._clock(), off_when_idle=False, draft_seconds=0)
        self._loop = loop = _BrowserLoop(core, self._clock, self._storing)
        connect(loop, self._store, Inline(), self._show, self._power_off)
        loop.subscribe(TableShown, self._show_the_table)
        loop.subscribe(InputRefused, self._count_refusal)
        loop.subscribe(Light, lambda light: self._view.update(lit=sorted(light.buttons)))
        loop.subscribe(Sound, lambda sound: self._tunes.append(sound))

    def _input(self, message: Message) -> None:
        if self._loop.off:
            self._switch_on()
        else:
            self._loop.send(message)

    def _tap(self, message: Message) -> None:
        """The page knows where the finger was, so it tells a double tap from two taps itself."""
        self._loop.send(Deliberate())
        self._input(message)

    def _count_refusal(self, _refused: InputRefused) -> None:
        self._refusals += 1

    def _show(self, show: Show) -> None:
        if not self._loop.off:  # the gadget's last picture speaks of its switch
            self._screen, picture = show, show.picture
            self._view |= {"pixels": picture.pixels.hex(), "brightness": picture.brightness}

    def _power_off(self, halt: Halt) -> bool:
        """Only the panel goes off. With games unsaved, that would pass for a safe place to stop."""
        if halt.saved:
            self._screen = None
            self._view |= {"brightness": 0, "lit": []}
        return halt.saved

    def _show_the_table(self, table: TableShown) -> None:
        self._table = table
        self._view |= {
            "language": table.language,
            "hasGame": table.game_id is not None,
            "flat": bool(table.far_side),
            "typing": table.takes_text,
        }

    def _make_the_view(self) -> None:
        """Most frames of an animation say the same as the one before, and then nothing is done."""
        lit = self._screen if self._screen and self._screen.picture.brightness else None
        table, shown = self._table, lit.view if lit else View()
        content = table, self._real_type, shown._replace(layout=None, lit=frozenset())
        if table is None or content == self._viewed:
            return
        self._viewed, offers, waiting = content, shown.offers, shown.hops
        self._view |= {
            "text": spoken(shown, real_type=self._real_type) if lit else [page_words()["off"]],
            "screen": screen(shown, typing=table.takes_text, entering=table.entering),
            "seats": seats(table, offers, waiting, real_type=self._real_type),
            "track": track(table, waiting),
        }
