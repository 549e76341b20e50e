"""Mending one entry of a round under review."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.entry.together import may_count
from dixit_scorekeeper.game.entry.ways import new_draft, way_for
from dixit_scorekeeper.game.round import PlayerId, Round
from dixit_scorekeeper.ui.engine.screen import Go, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.round import mend_counts
from dixit_scorekeeper.ui.screens.round.entry import Entry, first_step
from dixit_scorekeeper.ui.screens.round.votes import RedCard
from dixit_scorekeeper.ui.screens.widgets import Action, Dial, Menu, Row
from dixit_scorekeeper.ui.state.changes import Enter
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.view import Text
from dixit_scorekeeper.ui.wording.names import fill


@frozen
class Mendable:
    label: Text
    mend: Callable[[], Screen]


def entries(entry: Entry) -> list[Mendable]:
    played, party = entry.round, entry.rules.mode == "party"
    only_finds = set(played.owners) <= {played.story_card}
    mend_vote = _party_vote if party else _vote
    # With two dials, a round in which every dial found the card has nothing counted yet.
    if played.counted or (entry.rules.two_dials and only_finds):
        rows = _counted_entries(entry)
    else:
        rows = [Mendable(entry.vote_words(v), partial(mend_vote, entry, v)) for v in entry.voters]
    if party:
        label = _("Red card: {card}").format(card=played.red_card)
        rows.append(Mendable(label, partial(RedCard, played.red_card or 1)))
    elif played.numbered:
        for card in sorted(played.owners):
            rows.append(Mendable(entry.card_words(card), partial(_owner, entry, card)))
    if entry.draft.corrects is not None:
        told = fill(_("{name} told"), name=entry.name(played.storyteller))
        rows.append(Mendable(told, partial(_other_storyteller, entry)))
    return rows


def _counted_entries(entry: Entry) -> list[Mendable]:
    return [
        Mendable(label(entry, player), partial(mend, entry, player))
        for label, mend, players in (
            (mend_counts.vote_label, mend_counts.vote_menu, entry.voters),
            (mend_counts.count_label, mend_counts.count_dial, may_count(entry)),
        )
        for player in players
    ]


def _review() -> Screen:
    return routes.step(Bookmark("review"))


def _done(entry: Entry, mended: Round) -> Go:
    # Made-up card numbers must never be shown, so such a round goes on as a quick one.
    way = entry.draft.entry if mended.numbered and entry.draft.entry != "reveal" else "quick"
    return Go(_review(), entry.entering(mended, entry=way))


def _owner_rows(entry: Entry, pick: Callable[[PlayerId, bool, Screen], Go]) -> list[Row]:
    def row(label: Text, owner: PlayerId, partner: bool, button: int | None) -> Row:
        return Row(label, lambda table, here: pick(owner, partner, here), button=button)

    rows = []
    for owner in entry.seats:
        name, pair = entry.name(owner), entry.tells_as_pair(owner)
        rows.append(
            row(name, owner, False, None if pair else entry.table.standing.players[owner].button)
        )
        if pair:
            rows.append(row(fill(_("{name} (decoy)"), name=name), owner, True, None))
    return rows


def _vote(
    entry: Entry, voter: PlayerId, first: Round | None = None, back: Screen | None = None
) -> Screen:
    """`first` is the round with the first vote mended, while the second is asked for."""
    # Cards stay claimed until the end, so that choosing the same owner keeps the card's number.
    so_far = first or replace(entry.round, votes={**entry.round.votes, voter: ()})

    def go_on(mended: Round, here: Screen) -> Go:
        go = _done(entry, mended)
        another = entry.rules.votes_each(len(entry.seats)) == 2 and not first
        return Go(_vote(entry, voter, mended, here)) if another else go

    def pick(owner: PlayerId, partner: bool, here: Screen) -> Go:
        with entry.refusing():
            mended = so_far.with_vote_for(voter, owner, partner=partner)
        go = go_on(mended, here)
        still_on_the_table = entry.draft.corrects is None and entry.draft.entry != "quick"
        if mended.numbered or not still_on_the_table:
            return go
        return Go(_card_number(entry, so_far, voter, owner, partner, here, go_on))

    def nothing(table: Table, here: Screen) -> Go:
        return _done(entry, first or entry.round.with_vote(voter, ()))

    def void(table: Table, here: Screen) -> Go:
        return _done(entry, so_far.with_void_second(voter))

    def away(table: Table, here: Screen) -> Go:
        return _done(entry, entry.round.with_away(voter))

    rows = _owner_rows(entry, pick)
    if first:
        rows = [Row(_("no second vote"), nothing), *rows, Row(_("void vote"), void)]
    else:
        rows += [Row(_("no vote"), nothing), Row(_("away"), away)]
    title = _("{name}: second vote") if first else _("{name} chose…")
    return Menu(back or _review(), fill(title, name=entry.name(voter)), lambda table: rows)


def _card_number(
    entry: Entry,
    so_far: Round,
    voter: PlayerId,
    owner: PlayerId,
    partner: bool,
    back: Screen,
    go_on: Callable[[Round, Screen], Go],
) -> Screen:
    """The mended vote is the first on this card, so its number was never entered."""
    free = [card for card in range(1, entry.cards + 1) if card not in so_far.owners]

    def keep(table: Table, index: int) -> Go:
        claimed = so_far.with_owner(free[index], owner, partner=partner)
        return go_on(claimed.with_vote_for(voter, owner, partner=partner), back)

    def note(index: int) -> Text:
        return fill(_("Card {card}: {name}"), card=free[index], name=entry.name(owner))

    title = fill(_("{name} chose…"), name=entry.name(voter))
    return Dial(back, title, 0, (0, len(free) - 1), keep, lambda index: str(free[index]), note)


def _owner(entry: Entry, card: int) -> Screen:
    played = entry.round

    def pick(owner: PlayerId, partner: bool, here: Screen) -> Go:
        """Someone with no card to spare swaps: two owners pressed in the wrong order."""
        mended = played.without_owner(card)
        theirs = [
            other
            for other, player in mended.owners.items()
            if player == owner and (other == played.partner_card) == partner
        ]
        telling = owner == played.storyteller
        most = 1 if telling else entry.rules.cards_laid(len(entry.seats), telling=False)
        with entry.refusing():
            if len(theirs) >= most:
                was_partner = card == played.partner_card
                mended = mended.with_owner(theirs[0], played.owners[card], partner=was_partner)
            return _done(entry, mended.with_owner(card, owner, partner=partner))

    rows = _owner_rows(entry, pick)
    return Menu(_review(), _("Whose is card {card}?").format(card=card), lambda table: rows)


def _party_vote(entry: Entry, voter: PlayerId) -> Screen:
    no_vote = entry.cards + 1

    def keep(table: Table, card: int) -> Go:
        return _done(entry, entry.round.with_vote(voter, () if card == no_vote else (card,)))

    return Dial(
        _review(),
        fill(_("{name} chose…"), name=entry.name(voter)),
        (*entry.round.votes[voter], no_vote)[0],
        (1, no_vote),
        keep,
        lambda card: _("no vote") if card == no_vote else str(card),
    )


def _other_storyteller(entry: Entry) -> Screen:
    def choose(player: PlayerId) -> Action:
        def enter_again(table: Table, here: Screen) -> Go:
            if player == entry.round.storyteller:
                return Go(_review())
            way = way_for(entry.rules, len(entry.seats), table.settings.game.entry)
            return Go(first_step, Enter(new_draft(entry.rules, way, player, entry.draft.corrects)))

        return enter_again

    players = entry.table.standing.players
    rows = [Row(entry.name(p), choose(p), button=players[p].button) for p in entry.seats]
    return Menu(_review(), _("Who told?"), lambda table: rows)
