"""What the screens that take a round share: the draft, its refusals, and what is asked next."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from dixit_scorekeeper.frozen import derived, frozen
from dixit_scorekeeper.game.entry import answers, secret
from dixit_scorekeeper.game.entry.half import BY_NUMBER, Draft, HalfRound
from dixit_scorekeeper.game.entry.lines import Line, line_of
from dixit_scorekeeper.game.entry.ways import REVIEWED, needs, new_draft, reopen, way_for
from dixit_scorekeeper.game.round import ImpossibleRound, PlayerId, Round
from dixit_scorekeeper.game.rules import Rules
from dixit_scorekeeper.ui.drawing.sprites import ARROW, FOUND
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _, current_language, ngettext
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.widgets import Confirm
from dixit_scorekeeper.ui.state.changes import DropCorrection, Enter
from dixit_scorekeeper.ui.state.table import Bookmark, Step, Table
from dixit_scorekeeper.ui.view import Cell, Text
from dixit_scorekeeper.ui.wording.lines import (
    line_marks,
    line_words,
    named_line,
    naming,
    without_a_vote,
)
from dixit_scorekeeper.ui.wording.names import either, fill, joined

_STEPS: dict[str, Step] = {
    "votes": "votes",
    "red card": "red card",
    "owner": "owners",
    "vote": "quick",
    "second votes": "seconds",
    "secret vote": "secret",
    "finders": "finders",
    "twice": "twice",
    "fooled": "fooled",
    "counts": "counts",
    "listed vote": "listed",
}


_latest: list["Entry"] = []


@frozen
class Entry(HalfRound):
    """The round being entered or corrected, with the words for its players and its faults."""

    table: Table

    @classmethod
    def of(cls, table: Table) -> "Entry":
        """One for each table, because a press and its picture ask the same of it many times."""
        if not _latest or _latest[0].table is not table:
            draft = table.sitting.correction or table.sitting.draft
            assert draft is not None
            _latest[:] = [cls(draft, table.standing, table)]
        return _latest[0]

    @derived
    def _names(self) -> tuple[Text, ...]:
        return self.table.names

    def name(self, player: PlayerId) -> Text:
        return self._names[player]

    def owner_name(self, card: int) -> Text:
        name = self.name(self.round.owners[card])
        return fill(_("{name} (decoy)"), name=name) if card == self.round.partner_card else name

    def player_at(self, button: int) -> PlayerId:
        standing = self.standing
        seated = standing.at_button(button)
        # In a past round the button may belong to someone who has since left.
        for player in (seated, *self.seats):
            if (
                player is not None
                and player in self.seats
                and standing.players[player].button == button
            ):
                return player
        if seated is None:
            raise Refused(_("No seat"), _("That button is not in this game"))
        raise Refused(self.name(seated), _("Not playing this round"))

    def entering(self, entered: Round, **changes: Any) -> Enter:
        with self.refusing():
            return Enter(self.changed(entered, **changes))

    def with_away(self, voter: PlayerId) -> Draft:
        with self.refusing():
            return (secret.away if self.draft.entry == "secret" else answers.away)(self, voter)

    def line(self, player: PlayerId) -> Line:
        if player not in self._lines:
            self._lines[player] = line_of(self, player)
        return self._lines[player]

    @derived
    def _lines(self) -> dict[PlayerId, Line]:
        return {}

    def line_words(self, player: PlayerId) -> Text:
        return named_line(self.name(player), self.line(player))

    def line_cell(self, player: PlayerId, *, marked: bool = False) -> Cell:
        marks, words = _worded(self.line(player), current_language())
        return Cell(self.name(player), marks, marked, "", words)

    @property
    def who_found(self) -> Text:
        names = [self.name(finder) for finder in self.round.finders]
        return naming(_("Found it: {names}"), names) if names else _("Nobody found it!")

    def by_button(self, players: Iterable[PlayerId]) -> dict[int, Text]:
        return {self.standing.players[player].button: self.name(player) for player in players}

    def ticks(self, players: Iterable[PlayerId]) -> dict[int, str]:
        """Someone with both dials on the card is there twice, and gets two."""
        buttons = self.table.buttons(players)
        return {button: FOUND * buttons.count(button) for button in buttons}

    def name_cells(self, players: Sequence[PlayerId]) -> list[Cell]:
        names, dials = self._names, self.rules.two_dials
        return [Cell(names[p], str(players.count(p)) * dials) for p in dict.fromkeys(players)]

    def vote_words(self, voter: PlayerId) -> Text:
        cards = self.round.votes[voter]
        if not cards:
            return without_a_vote(self.name(voter), away=voter in self.round.away)
        party = self.rules.mode == "party"
        chosen = joined([str(card) if party else self.owner_name(card) for card in cards], " + ")
        return fill(f"{{voter}} {ARROW} {{chosen}}", voter=self.name(voter), chosen=chosen)

    def card_words(self, card: int) -> Text:
        name = self.owner_name(card)
        said = fill(_("Card {card}: {name}"), card=card, name=name)
        is_decoy = card == self.round.partner_card  # the word for that can take the whole line
        return either(said, fill("{card}: {name}", card=card, name=name)) if is_decoy else said

    @property
    def latest(self) -> Text:
        """The latest answer of an owner, in the ways of entry that end in Review."""
        if self.draft.entry not in BY_NUMBER:
            voters = [v for v in (*self.voters, *self.draft.seconds) if v in self.round.votes]
            return self.vote_words(voters[-1]) if voters else ""
        return self.card_words([*self.round.owners][-1]) if self.round.owners else ""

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
            "all away": _("At least one player must vote"),
            "same card twice": _("A second vote goes on another card"),
        }
        return Refused(name, reasons.get(fault, _("That cannot be right")))

    def reopen(self, here: Screen) -> Go:
        """Back to a question that everyone answers at once, or else out of the round."""
        draft = None if self.draft.entry in REVIEWED else reopen(self)
        return Go(next_step, Enter(draft)) if draft else self.leave(here)

    def leave(self, here: Screen) -> Go:
        """Back out of the first step. Votes are kept, but a correction is given up."""
        if self.draft.corrects is None:
            return Go(routes.at_rest)
        if not self.differs:
            return self.back_to_past_rounds()
        question, detail = _("Drop the change?"), _("The round stays as it was")
        return Go(Confirm(here, question, detail, lambda t: Go(routes.at_rest, DropCorrection())))

    @property
    def differs(self) -> bool:
        """Whether a past round now differs from how it was scored."""
        assert self.draft.corrects is not None
        return self.round != self.standing.rounds[self.draft.corrects - 1].round

    @property
    def only_mends(self) -> bool:
        """A past round has questions to go back to only if it is entered for another teller."""
        past, teller = self.draft.corrects, self.round.storyteller
        return past is not None and self.standing.rounds[past - 1].round.storyteller == teller

    def back_to_past_rounds(self) -> Go:
        return Go(lambda table: routes.past_rounds(table, self.draft.corrects), DropCorrection())


def next_step(table: Table) -> Screen:
    """The screen that asks for whatever the round still needs."""
    need = needs(Entry.of(table))
    return routes.step(Bookmark(_STEPS[need.what] if need else "review"))


def first_step(table: Table) -> Screen:
    """Votes by card stay open to change, and secret ones are shown, before owners are asked."""
    entry = Entry.of(table)
    if entry.draft.entry == "cards":
        return routes.step(Bookmark("votes"))
    step = next_step(table)
    if entry.draft.entry == "secret" and step.bookmark != Bookmark("secret"):
        return routes.step(Bookmark("reveal"))
    return step


def way_at(table: Table, rules: Rules, seats: Sequence[PlayerId]) -> str:
    buttons = not table.settings.buttons.isdisjoint(table.buttons(seats))
    return way_for(rules, len(seats), table.settings.game.entry, buttons=buttons)


def begin(table: Table) -> Go:
    if table.has_votes:
        return Go(first_step)
    standing = table.standing
    assert standing.storyteller is not None
    draft = new_draft(way_at(table, standing.rules, standing.seats), standing.storyteller)
    return Go(first_step, Enter(draft))


@lru_cache(maxsize=64)
def _worded(line: Line, _language: str) -> tuple[str, str]:
    """A press changes one line, and the picture shows them all."""
    return line_marks(line), line_words(line)
