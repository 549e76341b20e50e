"""Brings the games of a rescue backup back in. The init script runs this if there is one."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from dixit_scorekeeper.app.runtime import stored_table
from dixit_scorekeeper.appliance import messages, places
from dixit_scorekeeper.appliance.messages import Say
from dixit_scorekeeper.appliance.processes import as_the_user
from dixit_scorekeeper.config.problems import Problem
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.sheets import backup, backup_file
from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.faults import FAILURES, Damaged, NotSaved
from dixit_scorekeeper.store.format.rows import as_text
from dixit_scorekeeper.store.store import Store

_SECONDS = 900

Outcome = tuple[list[str], list[Say]]  # the files that were loaded, and what the panel is to say


def main() -> None:
    with suppress(OSError):
        places.GAMES.mkdir(exist_ok=True)
        os.chown(places.GAMES, places.USER, places.USER)
    load(lambda work: as_the_user(work, _SECONDS))


def load(run: Callable[[Callable[[], Outcome]], Outcome | None]) -> None:
    """Leaves the outcome for the caretaker, which alone writes to the boot partition."""
    places.RESCUE_LOADED.write_bytes(messages.encode(run(_load_all) or ([], [Say("cannot write")])))


def _load_all() -> Outcome:
    loaded, news, games = [], [], set[str]()
    for path in sorted(places.BOOT.glob(places.RESCUES), key=lambda p: (len(p.name), p.name)):
        problems: list[Problem] = []
        try:
            with Store.open(places.GAMES) as store:
                games.update(_load(path, store, problems.append))
            if not problems:  # a file with a game that was left out must not be deleted
                loaded.append(str(path))
        except Problem as problem:
            problems.insert(0, problem)
        except (*FAILURES, Damaged, NotSaved, UserError):
            news.append(Say("cannot write"))
        for first in problems[:1]:
            news.append(Say("bad backup", (f"{path.name}: {backup_file.in_brief(first)}",)))
    if games:
        news.insert(0, Say("rescue loaded", (str(len(games)),)))
    return loaded, [*dict.fromkeys(news)]


def _load(path: Path, store: Store, left_out: Callable[[Problem], None]) -> list[str]:
    """Returns the ids of the games that were different, unless the card lacked nothing."""
    games = backup.read(_without_the_settled(backup_file.text_in(path), store), left_out)
    if not games:
        return []
    is_new = store.game(games[-1].id) is None
    taken = stored_table.take_in(store, [games])
    # A game that began while saves failed is the one that was on the table.
    if is_new and (latest := store.game(games[-1].id)):
        stored_table.put_on_the_table(store, latest)
    return [game.id for game in games] if taken.added or taken.updated or taken.parted else []


def _without_the_settled(text: str, store: Store) -> str:
    """Drops the games that the card has just so, or that were deleted from it on purpose.

    Checking a game means replaying it, and the panel is still dark.
    """
    saved = {body for _, body in store.bodies()}
    with files.reading(store.path) as tables:
        deleted = {row.id for row in tables.every_row() if row.body is None}
    try:
        document = json.loads(text)
        document["games"] = [
            game
            for game in document["games"]
            if game["id"] not in deleted and as_text(game) not in saved
        ]
    except (ValueError, LookupError, TypeError):
        return text  # `backup.read` names the fault
    return as_text(document)
