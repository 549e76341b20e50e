"""What the screens that take a round share: the draft, its checks, and the way between them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.round import ImpossibleRound, PlayerId, Round, check_so_far, voters
from dixit_scorekeeper.game.rules import Rules
from dixit_scorekeeper.ui import screens
from dixit_scorekeeper.ui.canvas import Text
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.names import fill
from dixit_scorekeeper.ui.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.table import Draft, Table


@frozen
class Entry:
    """The round being entered or corrected."""

    table: Table

    @property
    def draft(self) -> Draft:
        draft = self.table.sitting.correction or self.table.sitting.draft
        assert draft is not None
        return draft

    @property
    def round(self) -> Round:
        return self.draft.round

    @property
    def rules(self) -> Rules:
        return self.table.now.rules

    @property
    def seats(self) -> tuple[PlayerId, ...]:
        now, past = self.table.now, self.draft.corrects
        return now.seats if past is None else now.rounds[past - 1].seats

    @property
    def voters(self) -> list[PlayerId]:
        return voters(self.rules, self.seats, self.round.storyteller)

    @property
    def missing(self) -> list[PlayerId]:
        return [voter for voter in self.voters if voter not in self.round.votes]

    @property
    def cards(self) -> int:
        return self.rules.cards_on_table(len(self.seats))

    @property
    def two_votes(self) -> bool:
        return self.rules.votes_each(len(self.seats)) == 2

    @property
    def count(self) -> str:
        return f"{len(self.round.votes)}/{len(self.voters)}"

    def name(self, player: PlayerId) -> Text:
        return self.table.names[player]

    def owner_name(self, card: int) -> Text:
        name = self.name(self.round.owners[card])
        return fill(_("{name} (decoy)"), name=name) if card == self.round.partner_card else name

    def tells_as_pair(self, player: PlayerId) -> bool:
        return self.rules.mode == "team" and player == self.round.storyteller

    def player_at(self, button: int) -> PlayerId:
        now = self.table.now
        seated = now.at_button(button)
        # In a past round the button may belong to someone who has since left.
        for player in (seated, *self.seats):
            if player is not None and player in self.seats and now.players[player].button == button:
                return player
        if seated is None:
            raise Refused(_("No seat"), _("That button is not in this game"))
        raise Refused(self.name(seated), _("Not playing this round"))

    def with_round(self, entered: Round, **changes: Any) -> Table:
        with self.refusing():
            draft = replace(
                self.draft, round=check_so_far(entered, self.rules, self.seats), **changes
            )
        if draft.corrects is None:
            return self.table.with_sitting(draft=draft)
        return self.table.with_sitting(correction=draft)

    @contextmanager
    def refusing(self) -> Iterator[None]:
        try:
            yield
        except ImpossibleRound as impossible:
            player = self.round.storyteller if impossible.player is None else impossible.player
            raise self._refusal(impossible.fault, player) from None

    def _refusal(self, fault: str, player: PlayerId) -> Refused:
        name = self.name(player)
        if fault == "storyteller votes":
            return Refused(fill(_("{name} tells"), name=name), _("The storyteller does not vote"))
        if fault in ("too many cards", "one story"):
            laid = self.rules.cards_laid(len(self.seats), telling=player == self.round.storyteller)
            if self.tells_as_pair(player):
                return Refused(name, _("That card is already claimed"))
            return Refused(
                name, ngettext("You laid only {n} card", "You laid only {n} cards", laid)
            )
        reasons = {
            "own card": _("No one may vote for their own card"),
            "too many votes": _("Two votes is the most"),
            "same card twice": _("A second vote goes on another card"),
        }
        return Refused(name, reasons.get(fault, _("That cannot be right")))

    def leave(self, here: Screen) -> Go:
        """Back out of the first step. Votes are kept, but a correction is given up."""
        if self.draft.corrects is None:
            return Go(screens.home.Home(), self.table)
        return screens.corrections.give_up(self.table, here)


def new_draft(table: Table, storyteller: PlayerId, corrects: int | None = None) -> Draft:
    entry = "cards" if table.now.rules.mode == "party" else table.settings.game.entry
    return Draft(Round(storyteller), entry, corrects=corrects)


def begin(table: Table) -> Go:
    if not table.has_votes:
        assert table.now.storyteller is not None
        table = table.with_sitting(draft=new_draft(table, table.now.storyteller))
    return Go(first_step(table), table)


def first_step(table: Table) -> Screen:
    way = Entry(table).draft.entry
    if way == "quick":
        return screens.quick.next_step(table)
    return screens.secret.next_step(table) if way == "secret" else screens.votes.Votes()
