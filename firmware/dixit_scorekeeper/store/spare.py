"""The last good copy: a second database, which is given the same changes a moment later."""

import logging
from pathlib import Path

from dixit_scorekeeper.store import files
from dixit_scorekeeper.store.faults import Damaged
from dixit_scorekeeper.store.rows import State

log = logging.getLogger(__name__)


def refresh(path: Path, spare: Path) -> None:
    """Raises Damaged only for the save file. A damaged spare is replaced."""
    with files.reading(path) as source:
        state = source.state()
    retire_if_unfit(spare, state)
    if not spare.exists():
        rewrite(path, spare)
        return
    try:
        with files.reading(path) as source, files.writing(spare) as copy:
            copy.catch_up_with(source)
    except Damaged as damage:
        # It could be either file. If the whole save file can be copied, it was the spare.
        _draft(path, spare)
        log.warning("%s is damaged (%s): kept as %s", spare, damage, _retire(spare, "damaged"))
        files.install(spare)


def rewrite(path: Path, spare: Path) -> None:
    _draft(path, spare)
    files.install(spare)


def retire_if_unfit(spare: Path, state: State) -> None:
    """After a backup is put in the save file's place, the spare may be all there is of a game."""
    if not spare.exists():
        return
    try:
        files.check_header(spare)
        with files.writing(spare) as tables:
            own = tables.state()
    except Damaged as damage:
        log.warning("%s is damaged (%s): kept as %s", spare, damage, _retire(spare, "damaged"))
        return
    if own.origin != state.origin or own.counter > state.counter:
        log.warning("%s is the copy of another file: kept as %s", spare, _retire(spare, "old"))


def _draft(path: Path, spare: Path) -> None:
    with files.reading(path) as source, files.drafting(spare) as copy:
        copy.catch_up_with(source)


def _retire(spare: Path, reason: str) -> str:
    return files.set_aside(spare, reason).name
