"""The words for the latest answer, which stay on the screen until the next."""

from collections.abc import Sequence

from dixit_scorekeeper.game.entry.half import Draft
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Text
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.people import first_few


def _naming(template: str, table: Table, players: Sequence[PlayerId]) -> Text:
    names = table.names
    return fill(template, names=first_few([names[player] for player in players]))


def who_found(table: Table, draft: Draft) -> Text:
    if not draft.finders:
        return _("Nobody found it!")
    return _naming(_("Found it: {names}"), table, draft.finders)


def too_early(table: Table, players: Sequence[PlayerId]) -> Text:
    # Translators: they pressed before the question was on the screen.
    return _naming(_("Too early: {names}"), table, players) if players else ""


def who_fooled(table: Table, draft: Draft) -> Text:
    """Empty until someone has answered that question."""
    if not draft.fooled:
        return ""
    names, (voter, owner) = table.names, draft.fooled[-1]
    if owner is None:
        return without_a_vote(names[voter], away=voter in draft.round.away)
    # Translators: the voter chose the owner's decoy.
    return fill(_("{owner} fooled {voter}"), owner=names[owner], voter=names[voter])


def without_a_vote(name: Text, *, away: bool) -> Text:
    return fill(_("{name}: away") if away else _("{name}: no vote"), name=name)


def away_hint(name: Text) -> Text:
    # Translators: this player has left the room, so someone presses their button. One short line.
    return fill(_("Away? Press for {name}"), name=name)
