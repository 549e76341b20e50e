"""The parts of `history` that write: deleting a game, mending its date, and renaming a person."""

import os
import re
import sys
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

from dixit_scorekeeper.app.runtime import stored_table
from dixit_scorekeeper.cli.service import writing
from dixit_scorekeeper.config.problems import quoted
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.people import person_key
from dixit_scorekeeper.sheets import terminal
from dixit_scorekeeper.sheets.text import counted, harmless
from dixit_scorekeeper.store.format.bounds import LONGEST_NAME
from dixit_scorekeeper.store.format.codec import BadData, from_json
from dixit_scorekeeper.store.history.people import Renaming
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.store.store import Store

_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def game_numbered(reader: Reader, number: int) -> Game:
    total = reader.count()
    if not 1 <= number <= total:
        there_are = {0: f"{reader.folder} has no games", 1: "the only one is game 1"}
        known = there_are.get(total, f"the games are numbered 1 to {total}")
        raise UserError(f"there is no game {number}: {known}")
    found = reader.game_at(number)
    if not found:
        raise UserError(f"game {number} cannot be played back")
    return found


def delete(folder: Path, number: int, *, ask: bool) -> int:
    _refuse_if_missing(folder, number)
    # The question is asked under the lock, so the game cannot change before the answer.
    with writing(folder) as store:
        game = _game_to_change(store, number)
        question = f"{terminal.headline(number, game)}\nDelete it for good?"
        if ask and not _agreed(question, "deleted", "delete"):
            return 1
        stored_table.delete_game(store, game.id)
        moved = " Later games have moved down by one." if number <= store.count() else ""
    print(f"Deleted game {number}.{moved}")
    return 0


def set_date(folder: Path, number: int, typed: str) -> int:
    day = _day(typed)
    _refuse_if_missing(folder, number)
    with writing(folder) as store:
        game = _game_to_change(store, number)
        # A clock that had the day wrong had the time wrong too, so the time goes with it.
        if not (day and game.started.startswith(day)):
            game = replace(game, started=day)
            store.replace(game)
    print(terminal.headline(number, game))
    return 0


def rename(folder: Path, settings: Settings, old: str, new: str, *, ask: bool) -> int:
    _check_name(new)
    if not os.path.lexists(folder):
        raise UserError(f"{folder} has no games")
    with writing(folder) as store:
        plan = store.renaming(old, new)
        if not plan.games:
            raise UserError(_why_not(plan))
        if stored_table.waiting_together(store, old, new):
            both = f"{harmless(plan.old)} and {harmless(plan.new)}"
            raise UserError(f"{both} have both sat down for the next game, so they are two people")
        if ask and not _agreed(_question(plan), "renamed", "rename"):
            return 1
        stored_table.rename_person(store, old, new)
    old, new = harmless(plan.old), harmless(plan.new)
    print(f"{old} is now {new} in {counted(plan.games, 'game')}.")
    if plan.shared:
        print(f"{old} stays in {counted(plan.shared, 'game')} that {new} played too.")
    in_config = {person_key(player.name) for player in settings.players if player.named}
    if person_key(plan.old) in in_config - {person_key(plan.new)}:
        print(f"The config still has {old} under `players`. Change it there too.")
    return 0


def _refuse_if_missing(folder: Path, number: int) -> None:
    """Fails early for a missing folder, since opening it to write would create it."""
    if not os.path.lexists(folder):
        game_numbered(Reader(folder), number)


def _game_to_change(store: Store, number: int) -> Game:
    store.check()
    if store.lost:
        raise UserError(
            f"the saves were damaged and {counted(store.lost, 'game')} could not be recovered, so "
            "the numbers may have changed. Nothing else was done: look at `history` again"
        )
    return game_numbered(store, number)


def _day(typed: str) -> str:
    """Empty for an unknown date."""
    if typed.strip().lower() == "unknown":
        return ""
    if _DAY.fullmatch(typed.strip()):
        with suppress(ValueError):
            return date.fromisoformat(typed.strip()).isoformat()
    raise UserError(f"{quoted(typed)} is not a date: give year, month and day, as in 2026-03-01")


def _check_name(name: str) -> None:
    if not person_key(name):
        raise UserError("the new name is blank")
    if len(name) > LONGEST_NAME:
        raise UserError(f"the new name is longer than {LONGEST_NAME} letters")
    try:
        from_json(str, name)
    except BadData:
        raise UserError("the new name is not valid text: set the terminal to UTF-8") from None


def _why_not(plan: Renaming) -> str:
    old, new = harmless(plan.old), harmless(plan.new)
    if plan.shared:
        return f"{new} also played in every game of {old}'s, so they stay two people"
    return f"nobody is called {quoted(plan.old)}: see `history --hall-of-fame`"


def _question(plan: Renaming) -> str:
    old, new, games = harmless(plan.old), harmless(plan.new), counted(plan.games, "game")
    if not plan.merges:
        return f"Rename {old} to {new} in {games}?"
    both = f"Both played in {counted(plan.shared, 'other game')}, where they stay two people.\n"
    return (
        f"There is a {new} already.\n{both * bool(plan.shared)}"
        f"Give {new} the {games} of {old}? This cannot be undone."
    )


def _agreed(question: str, done: str, do: str) -> bool:
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    try:
        answer = sys.stdin.readline(100) if sys.stdin else ""
    except UnicodeDecodeError:
        answer = "no"
    if not answer:
        print(file=sys.stderr)
        raise UserError(f"no answer, so nothing was {done}: add --yes to {do} without asking")
    if not (agreed := answer.strip().lower() in ("y", "yes")):
        print(f"Nothing was {done}.")
    return agreed
