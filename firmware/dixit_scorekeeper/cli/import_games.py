"""`import`: games from a JSON export, all of them or none."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from dixit_scorekeeper.app.runtime.stored_table import take_in
from dixit_scorekeeper.cli.places import data_folder, settings_for
from dixit_scorekeeper.cli.service import writing
from dixit_scorekeeper.config.problems import Problem
from dixit_scorekeeper.game.parts import PLAY
from dixit_scorekeeper.game.versions import came_from
from dixit_scorekeeper.sheets import backup, backup_file
from dixit_scorekeeper.sheets.backup_file import MOST_MEGABYTES
from dixit_scorekeeper.sheets.imported import changed_games
from dixit_scorekeeper.sheets.text import counted
from dixit_scorekeeper.store.format.rows import Packed, pack, same_game, unpack
from dixit_scorekeeper.store.store import Store


def main(arguments: Namespace) -> int:
    settings_for(arguments)  # a broken config is reported by every command
    # All of it is checked first, so that a bad file does not even make the data folder.
    games = _games_in(arguments.file)
    with writing(data_folder(arguments)) as store:
        for line in (_update if arguments.update else _add)(store, games):
            print(line)
    return 0


def _add(store: Store, games: list[Packed]) -> Iterator[str]:
    added, different = store.merge(games)
    yield _summary(added, len(games) - added)
    if different:
        kept = counted(different, "game")
        yield f"Kept the saved copy of {kept} that the file has in another state."
        yield from _which_is_further(store, games)
        yield "`import --update` brings in what the saved games lack."


def _which_is_further(store: Store, games: list[Packed]) -> Iterator[str]:
    in_file = {game.id: game.body for game in games}
    for number, saved in store.numbered():
        if (body := in_file.get(saved.id)) and not same_game(pack(saved).body or "", body):
            other = unpack(body)
            ours, theirs = len(saved.standing.rounds), len(other.standing.rounds)
            fewer, more = (saved, other) if ours < theirs else (other, saved)
            if ours != theirs and came_from(fewer, more, PLAY):
                later = "the saved copy" if ours < theirs else "the file's copy"
                undone = counted(abs(ours - theirs), "round")
                yield f"#{number}: {later} is the later one, with {undone} undone."
            elif ours == theirs:
                yield f"#{number}: both copies have {counted(ours, 'round')}."
            else:
                further = "the saved copy" if ours > theirs else "the file's copy"
                rounds = counted(max(ours, theirs), "round")
                yield f"#{number}: {further} is further on, with {rounds} to {min(ours, theirs)}."


def _update(store: Store, games: list[Packed]) -> Iterator[str]:
    taken = take_in(store, [games])
    yield _summary(taken.added, taken.known)
    yield from changed_games(store, taken)
    if taken.parted:
        yield "`history N` shows a game, and `history N --delete` deletes it."


def _summary(added: int, known: int) -> str:
    report = f"Added {counted(added, 'game')}"
    if known:
        report += f"; {known} {'was' if known == 1 else 'were'} here already"
    return f"{report}."


def _games_in(file: str) -> list[Packed]:
    source = "standard input" if file == "-" else file
    try:
        return backup.read(
            _from_standard_input() if file == "-" else backup_file.text_in(Path(file))
        )
    except MemoryError:
        raise Problem(None, "too large for this machine's memory").within(source) from None
    except Problem as problem:
        raise problem.within(source) from None


def _from_standard_input() -> str:
    limit = MOST_MEGABYTES * 2**20
    return backup_file.text_of(sys.stdin.buffer.read(limit + 1) if sys.stdin else b"")
