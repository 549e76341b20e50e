"""Keeps a backup on the boot partition up to date for as long as games are only in memory."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from dixit_scorekeeper.appliance import messages, places
from dixit_scorekeeper.appliance.caretaker import card
from dixit_scorekeeper.appliance.messages import Say
from dixit_scorekeeper.appliance.rescue import unsaved
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.store.format.rows import pack
from dixit_scorekeeper.store.reader import Reader

if TYPE_CHECKING:
    from dixit_scorekeeper.appliance.caretaker.chores import Chores


class Rescuer:
    """Never writes over a backup. It deletes one only once its games are safe somewhere else."""

    def __init__(self, say: Callable[[Say], None], chores: "Chores") -> None:
        self._say, self._chores = say, chores
        # The backups whose games the running program has, and whether each holds every game.
        self._ours: dict[Path, bool] = {}
        self._stamp: object = None
        self._run = ""
        self._said: Say | None = None

    def begin(self) -> None:
        """Deals with the backups that were loaded before the program started."""
        if not (left := card.read(places.RESCUE_LOADED)):
            return
        places.RESCUE_LOADED.unlink()
        loaded, news = messages.decode(left)
        for each in news:
            self._say(each)
        if unsaved.all_in_memory():
            self._ours |= dict.fromkeys(map(Path, loaded), True)
        else:
            self._delete(map(Path, loaded))

    def catch_up(self) -> bool:
        """Returns whether the program had handed over anything new."""
        if (stamp := card.stamp(places.UNSAVED)) == self._stamp:
            return False
        run, games, _current = unsaved.handed_over()
        if run != self._run and not unsaved.all_in_memory():
            self._ours = {}  # a restarted program may lack the unsaved games of the one before
        if games or unsaved.all_in_memory():
            self._write()
        else:  # the card has taken the games after all
            self._delete([*self._ours])
            self._said = None
        self._stamp, self._run = stamp, run
        return True

    def backups_loaded(self) -> None:
        if unsaved.all_in_memory():
            self._write()

    def _write(self) -> None:
        news, target = Say("not rescued"), _next_name()
        if made := self._chores.job(_make_backup):
            draft, is_whole = Path(made[0]), made[1]
            with suppress(OSError):
                card.write_to_boot(target, data := draft.read_bytes())
                if card.read_back(target) == data:
                    self._delete([old for old, was in self._ours.items() if is_whole or not was])
                    self._ours[target], news = is_whole, Say("rescued")
                    print("dixit: wrote", target.name)
            draft.unlink()
        if news != self._said:
            self._said = news
            self._say(news)

    def _delete(self, backups: Iterable[Path]) -> None:
        for path in backups:
            self._ours.pop(path, None)
            with suppress(OSError):
                card.write_to_boot(path, None)


def _next_name() -> Path:
    names = " ".join(path.name for path in places.BOOT.glob(places.RESCUES))
    number = max(map(int, re.findall(r"\d+", names)), default=0) + 1
    return places.BOOT / places.RESCUES.replace("*", f"-{number}")


def _make_backup() -> tuple[str, bool]:
    """The file, and whether it holds every game. No saved game is replayed, so it is quick."""
    from dixit_scorekeeper.sheets import backup

    games = unsaved.read()
    try:
        with Reader.open(places.GAMES) as reader:
            bodies, is_whole = [body for _, body in reader.bodies(games)], not reader.lost
    except UserError:
        if not any(games.values()):
            raise
        bodies, is_whole = [pack(game).body or "" for game in games.values() if game], False
    path = places.SCRATCH / f"rescue-{os.getpid()}"
    with path.open("w") as file:
        file.writelines(backup.around(f"\n{body}" for body in bodies))
    return str(path), is_whole
