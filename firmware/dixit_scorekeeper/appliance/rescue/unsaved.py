"""The file in memory through which the program hands its unsaved games to the caretaker."""

import json
import logging
from functools import cache
from typing import NamedTuple

from dixit_scorekeeper.app.core.effects import Unsaved
from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.store.disk.volatile import saves_would_vanish
from dixit_scorekeeper.store.format.rows import as_text, pack, unpack

log = logging.getLogger(__name__)


class HandOver(NamedTuple):
    run: str
    bodies: dict[str, str | None]  # by id. None marks a game that is to be deleted
    current: str | None = None  # the id of the game on the table


@cache
def all_in_memory() -> bool:
    """True when the games' partition is beyond repair, so that even saved games will vanish."""
    return saves_would_vanish(places.GAMES)


def hand_over(run: str, unsaved: Unsaved, current: str | None = None) -> bool:
    """`run` tells one start of the program from the next. With a sound card this does nothing."""
    if not (unsaved or all_in_memory() or places.UNSAVED.exists()):
        return False
    draft = places.UNSAVED.with_suffix(".new")
    try:
        bodies = {key: game and pack(game).body for key, game in unsaved.items()}
        draft.write_text(as_text([run, bodies, current]))
        draft.replace(places.UNSAVED)
    except OSError as error:
        log.warning("Cannot hand over the unsaved games: %s", error)
    return True


def handed_over() -> HandOver:
    try:
        return HandOver(*json.loads(places.UNSAVED.read_bytes()))
    except FileNotFoundError:
        return HandOver("", {})


def read() -> Unsaved:
    return {key: unpack(body) if body else None for key, body in handed_over().bodies.items()}
