"""Review's rows for a round whose votes were only counted. Nobody knows who fooled whom."""

from dataclasses import replace
from functools import partial
from itertools import product

from dixit_scorekeeper.game.entry import together
from dixit_scorekeeper.game.round import ImpossibleRound, PlayerId, Round
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.round.entry import Entry
from dixit_scorekeeper.ui.screens.widgets import Dial, Menu, Row
from dixit_scorekeeper.ui.state.changes import Enter
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.view import Text
from dixit_scorekeeper.ui.wording.names import fill


def vote_label(entry: Entry, voter: PlayerId) -> Text:
    return fill("{name}: {did}", name=entry.name(voter), did=_did(entry.round, voter))


def count_label(entry: Entry, owner: PlayerId) -> Text:
    fooled = _("fooled {n}").format(n=entry.round.votes_drawn(owner))
    return fill("{name}: {fooled}", name=entry.name(owner), fooled=fooled)


def vote_menu(entry: Entry, voter: PlayerId) -> Screen:
    def choose(mended: Round, table: Table, here: Screen) -> Go:
        return _done(entry, mended, voter, _("Lower a count first"))

    choices = [
        together.with_guess(entry.round, voter, found, missed)
        for missed, found in product(range(3), repeat=2)
        if found + missed != 1 or not entry.rules.two_dials
    ]
    choices = [*choices[1:], choices[0], entry.round.with_away(voter)]
    rows = [Row(_did(c, voter), partial(choose, c)) for c in choices if _allowed(entry, c)]
    return Menu(_review(), entry.name(voter), lambda table: rows)


def count_dial(entry: Entry, owner: PlayerId) -> Screen:
    played = entry.round
    now = played.votes_drawn(owner)
    most = now + played.votes_left

    def keep(table: Table, count: int) -> Go:
        drawn = {p: n for p, n in {**played.drawn, owner: count}.items() if n}
        return _done(entry, replace(played, drawn=drawn), owner, _("That cannot be right"))

    def note(count: int) -> Text:
        if count > most:
            return _("Lower a count first")
        if count == most:
            return _("No votes left")
        return ngettext("{n} vote is void", "{n} votes are void", most - count)

    title = fill(_("Votes for {name}"), name=entry.name(owner))
    # One past the most, so that turning up says why it cannot be.
    return Dial(_review(), title, now, (0, most + 1), keep, note=note)


def _did(played: Round, voter: PlayerId) -> str:
    words = [_("found it")] * len(played.votes[voter])
    words += [_("missed")] * played.unplaced.get(voter, 0)
    return " + ".join(words) or (_("away") if voter in played.away else _("no vote"))


def _allowed(entry: Entry, mended: Round) -> bool:
    """By the rules, whatever the counts are."""
    try:
        entry.changed(replace(mended, drawn={}))
    except ImpossibleRound:
        return False
    return True


def _review() -> Screen:
    return routes.step(Bookmark("review"))


def _done(entry: Entry, mended: Round, player: PlayerId, otherwise: str) -> Go:
    try:
        return Go(_review(), Enter(together.reopened(mended, entry)))
    except ImpossibleRound:
        raise Refused(entry.name(player), otherwise) from None
