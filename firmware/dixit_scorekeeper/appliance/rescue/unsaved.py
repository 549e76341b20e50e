"""The file in memory through which the program hands its unsaved games to the caretaker."""

import json
import logging
from functools import cache

from dixit_scorekeeper.app.core.effects import Unsaved
from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.store.disk.volatile import saves_would_vanish
from dixit_scorekeeper.store.format.rows import as_text, pack, unpack

log = logging.getLogger(__name__)


@cache
def all_in_memory() -> bool:
    """True when the games' partition is beyond repair, so that even saved games will vanish."""
    return saves_would_vanish(places.GAMES)


def hand_over(unsaved: Unsaved) -> bool:
    """Returns whether the caretaker has anything to do. With a sound card there is no file."""
    try:
        if unsaved or all_in_memory():
            draft = places.UNSAVED.with_suffix(".new")
            draft.write_text(as_text({key: g and pack(g).body for key, g in unsaved.items()}))
            draft.replace(places.UNSAVED)
        else:
            places.UNSAVED.unlink()
    except FileNotFoundError:
        return False
    except OSError as error:
        log.warning("Cannot hand over the unsaved games: %s", error)
    return True


def read() -> Unsaved:
    try:
        bodies = json.loads(places.UNSAVED.read_bytes())
    except FileNotFoundError:
        return {}
    return {game_id: body and unpack(body) for game_id, body in bodies.items()}
