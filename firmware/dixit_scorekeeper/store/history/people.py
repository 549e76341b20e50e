"""Questions about people. Running totals answer most of them, however many games exist."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from dixit_scorekeeper.game.careers import Ledger
from dixit_scorekeeper.game.events import Join, Player, Rename
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.people import (
    people_at,
    person_key,
    tidy,
    with_person_renamed,
)
from dixit_scorekeeper.store.format.rows import (
    GameRow,
    dated_results,
    results_as_text,
    results_in,
    unpack,
)
from dixit_scorekeeper.store.format.tables import Tables
from dixit_scorekeeper.store.history.copies import put_next, twins

# How far back to look for line-ups.
RECENT_GAMES = 100


class Record(NamedTuple):
    name: str
    games: int
    wins: int
    points: int
    best: int | None


class Renaming(NamedTuple):
    old: str
    new: str
    games: int  # how many games would change
    merges: bool  # the new name is already another person's
    shared: int  # games in which both sat, which are left as they are


def totals(
    tables: Tables, unsaved: Mapping[str, Game | None] | None = None, streaks_at: str | None = ""
) -> Ledger:
    """`unsaved` games take the place of the saved ones with their ids. None leaves one out.

    `streaks_at` is the start of a game whose records are wanted. None means that no streak is.
    """
    newer = {key: results_as_text(game) for key, game in (unsaved or {}).items()}
    # The stored totals have every copy of a game, so that deleting one needs nothing mended.
    newer |= {key: "[]" for key, twin in twins(tables, unsaved).items() if not twin.counts}
    last = tables.catalogue.last()
    saved = {row.id: row for row in map(tables.row, newer) if row and row.body is not None}

    def added_to(ledger: Ledger, rows: Iterable[GameRow]) -> Ledger:
        kept = (newer.get(row.id, row.results) for row in rows if row.body is not None)
        for results in chain(kept, (newer[key] for key in newer if key not in saved)):
            ledger.add(*dated_results(results))
        return ledger

    if last and all(r.id == last.id or r.results == newer[r.id] for r in saved.values()):
        ledger = added_to(tables.totals_before_the_last_game(), [tables.listed(last)])
        if streaks_at is None or ledger.knows_streaks(streaks_at):
            return ledger
    # Totals cannot be taken apart, so a changed or added earlier game means adding up again.
    return added_to(Ledger(), tables.every_row())


def records_in(ledger: Ledger) -> list[Record]:
    return [Record(*career[:5]) for career in ledger.careers()]


def lineups(tables: Tables) -> Iterator[tuple[Player, ...]]:
    """Newest first, each group once. Only the first game of each group is replayed."""
    tried: set[frozenset[str]] = {frozenset()}
    given = set(tried)
    for row in map(tables.listed, islice(tables.catalogue.newest_first(), RECENT_GAMES)):
        if (everyone := _keys_in(row)) in tried:
            continue
        tried.add(everyone)
        with suppress(ValueError):
            standing = unpack(row.body or "").standing
            lineup = tuple(standing.players[player] for player in standing.present)
            group = frozenset(person_key(name) for seat in lineup for name in people_at(seat))
            if group not in given:
                given.add(group)
                yield lineup


def renaming(tables: Tables, old: str, new: str) -> tuple[Renaming, list[GameRow]]:
    """What the renaming would do, and the games that it would change."""
    if not person_key(new):
        raise ValueError("the new name is blank")
    ledger = totals(tables)
    person = ledger.career(old)
    merges = person_key(old) != person_key(new) and ledger.career(new) is not None
    theirs = [row for row in tables.every_row() if person_key(old) in _keys_in(row)]
    alone = [row for row in theirs if not _sat_together(row, old, new)]
    spelled = person.name if person else tidy(old)
    return Renaming(spelled, tidy(new), len(alone), merges, len(theirs) - len(alone)), alone


def rename_in_games(tables: Tables, old: str, new: str) -> Renaming:
    plan, rows = renaming(tables, old, new)
    places = {row.place for row in rows}
    for row in list(tables.every_row()):
        if row.place in places or _may_hide_names(row):
            with suppress(ValueError):  # it cannot be played back
                game = unpack(row.body or "")
                if (renamed := with_person_renamed(game, old, new)) is not game:
                    put_next(tables, renamed, game)
    return plan


def _sat_together(row: GameRow, old: str, new: str) -> bool:
    if person_key(old) == person_key(new):
        return False
    if _may_hide_names(row):
        with suppress(ValueError):
            game = unpack(row.body or "")
            return with_person_renamed(game, old, new) is game
    return person_key(new) in _keys_in(row)


def _may_hide_names(row: GameRow) -> bool:
    """Undo or Redo of these events can bring a name that is not among the results."""
    return any(f'"{event.__name__}"' in (row.body or "") for event in (Join, Rename))


def _keys_in(row: GameRow) -> frozenset[str]:
    return frozenset(person_key(result.name) for result in results_in(row))
