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
from dixit_scorekeeper.app.runtime.card import write
from dixit_scorekeeper.app.runtime.loop import Inbox, Loop
from dixit_scorekeeper.app.runtime.restore import as_stored
from dixit_scorekeeper.app.runtime.worker import Inline
from dixit_scorekeeper.browser import view
from dixit_scorekeeper.browser.mirror import Blocks, Mirror
from dixit_scorekeeper.browser.seats import seats
from dixit_scorekeeper.browser.settings import FAR_SIDE, browser_settings
from dixit_scorekeeper.browser.storing import Outcome, Storing
from dixit_scorekeeper.browser.track import track
from dixit_scorekeeper.device.input.gestures import HOLD_SECONDS, Click, Hold, Press, Turn
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.engine.plain_view import plain
from dixit_scorekeeper.ui.engine.screen import Go
from dixit_scorekeeper.ui.state.changes import Choose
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
        self._refusals = 0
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
        self._tap(Hold())

    def touch(self, x: float, y: float, typed: str = "", again: bool = False) -> bool:
        """A tap at this pixel of the panel. Returns whether there was anything to tap.

        `typed` is what stands in the name field, and is then what a click means. `again` marks
        the second half of a double tap, which counts only on an arrow.
        """
        from dixit_scorekeeper.browser.touching import tapped

        lit = self._screen if self._screen and self._screen.picture.brightness else None
        tap = tapped(lit.targets, x, y) if lit else Click()  # in the dark, a click only lights it
        if tap and (isinstance(tap, Turn) or not again):
            self._tap(Typed(typed) if typed.strip() and tap == Pick(0) else tap)
        return tap is not None

    def name(self, button: int) -> None:
        from dixit_scorekeeper.ui.screens.menus.shortcuts import name_at

        self._input(Act(partial(name_at, button=button)))

    def join(self) -> None:
        from dixit_scorekeeper.ui.screens.menus.joining import join

        self._input(Act(join))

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

        self._catch_up()
        return exports.write_backup(self._store)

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

    def _catch_up(self) -> None:
        """While storage gives no answer, the core sends no more saves, and play goes on."""
        saver = self._loop.scorekeeper.saver
        if saver.unsaved and not saver.renaming:
            write(self._store, saver.next_save())

    def _switch_on(self) -> None:
        table = as_stored(self._store, self._settings, salt=int.from_bytes(os.urandom(8)))
        table = replace(table, touch_screen=True)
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
        content = table, shown._replace(layout=None, lit=frozenset())
        if table is None or content == self._viewed:
            return
        self._viewed, screen, offers, waiting = content, plain(shown), shown.offers, shown.hops
        self._view |= {
            "text": view.spoken(screen) if lit else [page_words()["off"]],
            "values": view.values(screen),
            "choices": view.choices(screen, offers),
            "seats": seats(table, offers, waiting),
            "track": track(table, waiting),
        }
