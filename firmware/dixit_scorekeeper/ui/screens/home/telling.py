"""The words for the next round and who tells it."""

from typing import NamedTuple

from dixit_scorekeeper.game.partners import partner_to_tell
from dixit_scorekeeper.game.standing import Standing
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Text
from dixit_scorekeeper.ui.wording.names import partners_of


def round_number(standing: Standing) -> str:
    # Translators: "R" is short for round.
    return _("R{n}").format(n=len(standing.rounds) + 1)


class Teller(NamedTuple):
    name: Text
    # Which partner, in words and in figures, for a pair that goes by one name.
    which: tuple[str, ...] = ()

    @classmethod
    def of(cls, table: Table) -> "Teller | None":
        standing = table.standing
        seat, partner = standing.storyteller, partner_to_tell(table.playing)
        if seat is None:
            return None
        if partner is None:
            return cls(table.names[seat])
        if people := partners_of(standing.players)[seat]:
            return cls(people[partner])
        # Translators: which of a pair's two people is the storyteller. At most 13 letters.
        words = _("2nd partner") if partner else _("1st partner")
        return cls(table.names[seat], (words, f"{partner + 1}/2"))
