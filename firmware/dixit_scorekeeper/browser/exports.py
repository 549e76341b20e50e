"""Score sheets and backups, as text for the page to open, share or save."""

from dixit_scorekeeper.config.problems import Problem
from dixit_scorekeeper.sheets import backup, backup_file, page
from dixit_scorekeeper.sheets.imported import changed_games
from dixit_scorekeeper.store.store import NotSaved, Store

MOST_BACKUP_BYTES = backup_file.MOST_MEGABYTES * 2**20


def score_sheet(store: Store, game_id: str | None, language: str) -> str:
    """Of one game, or with None of them all."""
    games = ((n, game) for n, game in store.numbered() if game_id in (None, game.id))
    people = store.people() if game_id is None else ()
    return "".join(page.write(games, people, language, twins=store.twins()))


def write_backup(store: Store) -> str:
    return "".join(backup.write(store.games()))


def load_backup(store: Store, data: bytes) -> dict[str, int | str | list[str]]:
    """Takes in every game, or none and gives the cause."""
    try:
        taken = store.update([backup.read(backup_file.text_of(data))])
    except Problem as problem:
        return {"cause": backup_file.in_brief(problem)}
    except NotSaved as error:
        return {"cause": str(error)}
    return {"added": taken.added, "known": taken.known, "changed": [*changed_games(store, taken)]}
