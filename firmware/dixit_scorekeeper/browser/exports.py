"""Score sheets and backups, as text for the page to open, share or save."""

from dixit_scorekeeper.app.core.effects import Unsaved
from dixit_scorekeeper.app.core.messages import LoadBackup
from dixit_scorekeeper.app.runtime.archive import NewestGames
from dixit_scorekeeper.app.runtime.loop import Loop
from dixit_scorekeeper.config.problems import Problem
from dixit_scorekeeper.sheets import backup, backup_file, page
from dixit_scorekeeper.sheets.imported import changed_games
from dixit_scorekeeper.store.history.copies import Taken
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.store.store import NotSaved, Store

MOST_BACKUP_BYTES = backup_file.MOST_MEGABYTES * 2**20


def score_sheet(store: Store, game_id: str | None, language: str) -> str:
    """Of one game, or with None of them all."""
    games = ((n, game) for n, game in store.numbered() if game_id in (None, game.id))
    people = store.people() if game_id is None else ()
    return "".join(page.write(games, people, language, twins=store.twins()))


def write_backup(store: Store, unsaved: Unsaved) -> str:
    games = NewestGames(store, unsaved)
    return "".join(backup.write(reversed(games.recent(games.count()))))


def load_backup(loop: Loop, store: Reader, data: bytes) -> dict[str, int | str | list[str]]:
    """Has the core take in every game, or none and gives the cause."""
    try:
        games = backup.read(backup_file.text_of(data))
    except Problem as problem:
        return {"cause": backup_file.in_brief(problem)}
    told: list[Taken | NotSaved] = []
    loop.send(LoadBackup(games, told.append))
    loop.collect()
    if isinstance(taken := told[0], NotSaved):
        return {"cause": str(taken)}
    return {"added": taken.added, "known": taken.known, "changed": [*changed_games(store, taken)]}
