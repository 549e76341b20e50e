"""The last good copy: a second database, which is given the same changes a moment later."""

import logging
from pathlib import Path

from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.faults import Damaged
from dixit_scorekeeper.store.format.rows import State

log = logging.getLogger(__name__)


def refresh(path: Path, spare: Path) -> None:
    """Raises Damaged for either file, since each may hold the only whole copy of a game."""
    with files.reading(path) as source:
        state = source.state()
    retire_if_unfit(spare, state)
    if not spare.exists():
        rewrite(path, spare)
        return
    with files.reading(path) as source, files.writing(spare) as copy:
        copy.catch_up_with(source)


def rewrite(path: Path, spare: Path) -> None:
    with files.reading(path) as source, files.drafting(spare) as copy:
        copy.catch_up_with(source)
    files.install(spare)


def retire_if_unfit(spare: Path, state: State) -> None:
    """Sets aside another folder's spare. Raises Damaged if it may be newer than the save file."""
    if not spare.exists():
        return
    files.check_header(spare)
    with files.writing(spare) as tables:
        tables.current_body()
        own = tables.state()
    if own.origin != state.origin:
        retire(spare, "old", "is the copy of another file")
    elif state.is_behind(own):
        raise Damaged("it is older than its spare")
    elif (header := files.read_header(spare)) and header.commits > own.commits:
        raise Damaged("its spare has had more saves than it shows")


def retire(spare: Path, reason: str, cause: str) -> None:
    log.warning("%s %s: kept as %s", spare, cause, files.set_aside(spare, reason).name)
