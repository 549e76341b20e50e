"""What a screen can ask to have changed. The core applies it to the table as it then stands.

`on` is pure, so a screen may also use it to see what a change would bring.
"""

from datetime import datetime

from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.game.entry.half import Draft
from dixit_scorekeeper.game.events import Event, Player, Rename
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.parts import play_of
from dixit_scorekeeper.game.people import seats_renamed, with_person_renamed
from dixit_scorekeeper.game.round import PlayerId, Round
from dixit_scorekeeper.game.seats import keeping_the_storyteller
from dixit_scorekeeper.ui.state.evening import Tonight
from dixit_scorekeeper.ui.state.table import Bookmark, Table


class Change:
    def on(self, table: Table) -> Table:
        raise NotImplementedError


@frozen
class Several(Change):
    changes: tuple[Change, ...]

    def on(self, table: Table) -> Table:
        for change in self.changes:
            table = change.on(table)
        return table


def several(*changes: Change) -> Change:
    return Several(changes)


@frozen
class UseRealType(Change):
    wanted: bool

    def on(self, table: Table) -> Table:
        return replace(table, real_type=self.wanted)


@frozen
class Choose(Change):
    """Changes a setting, named by its key in the config."""

    key: str
    value: object

    def on(self, table: Table) -> Table:
        return table.choosing(self.key, self.value)


@frozen
class BoxChecked(Change):
    edition: str

    def on(self, table: Table) -> Table:
        boxes = dict.fromkeys((*table.sitting.checked_boxes, self.edition))
        return table.with_sitting(checked_boxes=tuple(boxes))


@frozen
class Seat(Change):
    """Seating begins anew with these players. With None it ends, and the last game is back."""

    lineup: tuple[Player, ...] | None

    def on(self, table: Table) -> Table:
        return replace(table, stood_up=()).with_sitting(lineup=self.lineup, pending=None)


@frozen
class SitDown(Change):
    player: Player

    def on(self, table: Table) -> Table:
        return table.with_sitting(lineup=(*(table.sitting.lineup or ()), self.player))


@frozen
class StandUp(Change):
    button: int

    def on(self, table: Table) -> Table:
        lineup = table.sitting.lineup or ()
        stays = tuple(player for player in lineup if player.button != self.button)
        goes = tuple(player for player in lineup if player.button == self.button)
        earlier = (player for player in table.stood_up if player.button != self.button)
        return replace(table, stood_up=(*earlier, *goes)).with_sitting(lineup=stays, pending=None)


@frozen
class NameSeat(Change):
    name: Rename  # its player is a place in the seating

    def on(self, table: Table) -> Table:
        lineup, given = list(table.sitting.lineup or ()), self.name
        if given.partner:
            lineup[given.player] = replace(lineup[given.player], partner=given.name)
        else:
            lineup[given.player] = replace(lineup[given.player], name=given.name, named=given.named)
        return table.with_sitting(lineup=tuple(lineup))


@frozen
class Deal(Change):
    """A table may choose to play with more than its box is for."""

    def on(self, table: Table) -> Table:
        rules, players = table.next_rules, table.next_players
        if len(players) > rules.most:
            rules = rules.for_any_table()
        return table.with_sitting(pending=Game("", "", rules, players))


@frozen
class Undeal(Change):
    def on(self, table: Table) -> Table:
        assert table.sitting.pending is not None
        return table.with_sitting(pending=None, lineup=table.sitting.pending.players)


@frozen
class Begin(Change):
    """The dealt game begins. Screens have no clock, so the core fills in its id and date."""

    storyteller: PlayerId
    id: str = ""
    started: str = ""

    def on(self, table: Table) -> Table:
        dealt = table.sitting.pending
        assert dealt is not None
        return table.with_game(
            replace(dealt, id=self.id, started=self.started, first_storyteller=self.storyteller)
        )


@frozen
class Enter(Change):
    """More of a round is known, or of a past round's correction."""

    draft: Draft

    def on(self, table: Table) -> Table:
        if self.draft.corrects is None:
            return table.with_sitting(draft=self.draft)
        return table.with_sitting(correction=self.draft)


@frozen
class DropCorrection(Change):
    def on(self, table: Table) -> Table:
        return table.with_sitting(correction=None)


@frozen
class MoveTheSecretDial(Change):
    def on(self, table: Table) -> Table:
        return replace(table, salt=table.salt + 1)


@frozen
class Mark(Change):
    bookmark: Bookmark | None

    def on(self, table: Table) -> Table:
        return table.with_sitting(bookmark=self.bookmark)


@frozen
class Happen(Change):
    event: Event

    def on(self, table: Table) -> Table:
        game = table.playing
        after = game.after(keeping_the_storyteller(game, self.event))
        return replace(table.with_game(after), before_the_event=game)


@frozen
class Score(Change):
    """The draft is kept at hand, for a late press or a hold that takes the round back."""

    draft: Draft
    round: Round

    def on(self, table: Table) -> Table:
        return replace(Happen(self.round).on(table), last_draft=self.draft)


@frozen
class TakeBack(Change):
    """The round that was just scored is half entered again, and what could be redone still can."""

    def on(self, table: Table) -> Table:
        game, before = table.playing, table.before_the_event
        assert before is not None and table.last_draft is not None
        game = replace(game, events=game.events[:-1], undone=before.undone)
        return Enter(table.last_draft).on(table.with_game(game))


@frozen
class Undo(Change):
    def on(self, table: Table) -> Table:
        return table.with_game(table.playing.undo())


@frozen
class Redo(Change):
    def on(self, table: Table) -> Table:
        return table.with_game(table.playing.redo())


@frozen
class Open(Change):
    """An earlier game becomes the current one. It must come straight from the archive."""

    game: Game

    def on(self, table: Table) -> Table:
        return table.with_game(self.game)


@frozen
class Amend(Change):
    """Changes a name or the date of any game. The core reads an earlier game from the card."""

    game_id: str
    name: Rename | None = None
    started: str | None = None

    def to(self, game: Game) -> Game:
        game = game.after(self.name) if self.name else game
        # If the day is unchanged, keep the time of day.
        if self.started is None or game.started.startswith(self.started):
            return game
        return replace(game, started=self.started)

    def on(self, table: Table) -> Table:
        if not table.is_at(self.game_id):
            return table
        return replace(table, game=self.to(table.playing))


@frozen
class TakeIn(Change):
    """Takes a newer copy of a game from an imported backup."""

    game: Game

    def on(self, table: Table) -> Table:
        if not table.is_at(self.game.id):
            return table
        taken = replace(table, game=self.game, before_the_event=None)
        if play_of(self.game.events) == play_of(table.playing.events):
            return taken
        # The half-entered round may be one of those that have just come in.
        return taken.with_sitting(draft=None, correction=None, bookmark=None)


@frozen
class Delete(Change):
    game_id: str

    def on(self, table: Table) -> Table:
        if not table.is_at(self.game_id):
            return table
        return replace(table, game=None).with_sitting(draft=None)


@frozen
class RenamePerson(Change):
    """Renames a person in every game. It is applied only once saved, so it is all or nothing."""

    old: str
    new: str

    def to(self, game: Game | None) -> Game | None:
        return game and with_person_renamed(game, self.old, self.new)

    def on(self, table: Table) -> Table:
        lineup, pending = table.sitting.lineup, table.sitting.pending
        return replace(
            table,
            game=self.to(table.game),
            before_the_event=self.to(table.before_the_event),
            stood_up=seats_renamed(table.stood_up, self.old, self.new),
        ).with_sitting(
            lineup=lineup and seats_renamed(lineup, self.old, self.new), pending=self.to(pending)
        )


@frozen
class SetDate(Change):
    """Sets today's date in the core, which then dates a game that began without one."""

    time: datetime  # local time, with no zone

    def on(self, table: Table) -> Table:
        return table


@frozen
class Remember(Change):
    tonight: Tonight

    def on(self, table: Table) -> Table:
        return table.with_sitting(tonight=self.tonight)
