"""The colour and the symbol that tell one player's line from another's."""

from collections.abc import Sequence
from typing import NamedTuple

from dixit_scorekeeper.config.settings import COLOURS, ButtonSettings
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.standing import Standing


class Mark(NamedTuple):
    symbol: str
    ink: str
    outline: str  # an SVG path about 12 pixels across, round its origin


# In the order of COLOURS, with the symbols of the buttons' caps. White and yellow are darkened, to
# show on paper.
MARKS = (
    Mark("heart", "#d62f2f", "M0 6L-5.2 0A3 3 0 0 1 0-3.5A3 3 0 0 1 5.2 0Z"),
    Mark("drop", "#2166d1", "M0-7L3.5 0A4 4 0 1 1-3.5 0Z"),
    Mark("triangle", "#23913c", "M0-6L6 5H-6Z"),
    Mark("star", "#e0b000", "M0-7L2-2.5L7-2L3 1L4 6L0 3.3L-4 6L-3 1L-7-2L-2-2.5Z"),
    Mark(
        "flower",
        "#f06eb0",
        "M-2-2.7A2.4 2.4 0 1 1 2-2.7A2.4 2.4 0 1 1 3.2 1A2.4 2.4 0 1 1 0 3.400"
        "A2.4 2.4 0 1 1-3.2 1A2.4 2.4 0 1 1-2-2.7Z",
    ),
    Mark("moon", "#c9c0ab", "M2-6A6 6 0 1 0 6 3A5 5 0 0 1 2-6Z"),
    Mark("diamond", "#7e3fb8", "M0-7L4.5 0L0 7L-4.5 0Z"),
    Mark("square", "#f07d12", "M-4.5-4.5h9v9h-9Z"),
    Mark("spade", "#16161a", "M0-7L5-1A2.6 2.6 0 0 1 1 2.4L2.5 6H-2.5L-1 2.4A2.6 2.6 0 0 1-5-1Z"),
    Mark("hexagon", "#86522a", "M6 0L3 5H-3L-6 0L-3-5H3Z"),
    Mark("cross", "#80868f", "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4Z"),
    Mark("ring", "#0e9c9c", "M-6 0A6 6 0 0 1 6 0A6 6 0 0 1-6 0ZM-3 0A3 3 0 0 0 3 0A3 3 0 0 0-3 0Z"),
)


def mark_of(player: Player, buttons: Sequence[ButtonSettings] = ()) -> Mark:
    """The mark of the player's button. A person called Red need not sit at the red one."""
    called: list[Player | ButtonSettings] = [player, *buttons[player.button - 1 : player.button]]
    for each in called:
        if not each.named and each.name in COLOURS:
            return MARKS[COLOURS.index(each.name)]
    return MARKS[player.button - 1]


def marks_in(now: Standing, buttons: Sequence[ButtonSettings]) -> dict[PlayerId, Mark]:
    """Each player's mark. If two would share, the leaver or named player takes a spare one."""
    in_turn = sorted(now.ring, key=lambda p: (p in now.gone, now.players[p].named))
    wanted = {player: mark_of(now.players[player], buttons) for player in in_turn}
    free = (mark for mark in MARKS if mark not in wanted.values())
    marks: dict[PlayerId, Mark] = {}
    for player, mark in wanted.items():
        marks[player] = next(free, mark) if mark in marks.values() else mark
    return marks
