"""Changing the game from a menu: ask if something would be lost, then say what came of it."""

from collections.abc import Callable, Sequence
from typing import assert_never

from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.replay import apply_event
from dixit_scorekeeper.game.round import Round
from dixit_scorekeeper.game.standing import Standing
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.widgets import Confirm
from dixit_scorekeeper.ui.state.changes import Change, Happen, several
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Text
from dixit_scorekeeper.ui.wording.names import either, fill, joined, like, names_of
from dixit_scorekeeper.ui.wording.words import (
    edition_name,
    ending_words,
    rules_words,
    signed,
    what_changes,
)

CORRECTION_SECONDS = 6.0
# Long enough for the table to sit down again. Any input ends it.
NEW_HABITS_SECONDS = 30.0


def describe(game: Game, position: int) -> Text:
    """One of the game's events, in a few words."""
    return _describe(game, game.events[: position + 1], game.standing.players)


def describe_last(game: Game) -> Text:
    return describe(game, len(game.events) - 1)


def describe_redo(game: Game) -> Text:
    """The event that Redo would bring back. A menu asks at each detent, so nothing is replayed."""
    standing = game.standing
    for event in game.to_redo:
        if not isinstance(event, Round):
            standing = apply_event(standing, event)
    return _describe(game, (*game.events, *game.to_redo), standing.players)


def _describe(game: Game, so_far: Sequence[ev.Event], players: Sequence[ev.Player]) -> Text:
    event, names = so_far[-1], names_of(players)

    def about(template: str, player: int) -> Text:
        return fill(template, name=names[player])

    def count(kind: type) -> int:
        return sum(isinstance(earlier, kind) for earlier in so_far)

    match event:
        case Round():
            return _("Round {n}").format(n=count(Round))
        case ev.Correction(number):
            return _("Round {n} mended").format(n=number)
        case ev.ChooseStoryteller(player):
            return about(_("{name} tells"), player)
        case ev.SkipStoryteller(player):
            return about(_("{name} skipped"), player)
        case ev.PointsByHand(points, starting):
            if starting or len(points) > 1:
                return _("Starting scores") if starting else _("Points by hand")
            given = [fill("{name} {n}", name=names[p], n=signed(n)) for p, n in points.items()]
            return fill(_("By hand: {points}"), points=joined(given))
        case ev.Join():
            return about(_("{name} joined"), len(game.players) + count(ev.Join) - 1)
        case ev.Leave(player):
            return about(_("{name} left"), player)
        case ev.SitOut(player):
            return about(_("{name} sits out"), player)
        case ev.ComeBack(player):
            return about(_("{name} is back"), player)
        case ev.ChangeSeat(player):
            return about(_("{name}: new seat"), player)
        case ev.ChangeButton(player):
            return about(_("{name}: new button"), player)
        case ev.Rename(player):
            return about(_("{name}: new name"), player)
        case ev.SetRoundsLeft(rounds):
            return f"{_('Rounds left')}: {rounds}"
        case ev.ChangeEnding(ending):
            return f"{_('Ending')}: {ending_words(ending)}", _("Ending")
        case ev.ChangeRules(rules):
            return rules_words(rules), edition_name(rules.edition)
        case ev.EndNow():
            return _("Game ended")
        case _:
            assert_never(event)


def _arrive(table: Table, change: Change, words: Callable[[Game], Text]) -> Go:
    changed = change.on(table)
    game, before, after = changed.playing, table.standing, changed.standing
    said = words(game)
    ending = ""
    if before.over and not after.over:
        ending = _("The game goes on")
    elif after.over and not before.over and not after.ended_by_table:
        ending = _("That ends the game")
    # Undo and Redo of a correction move scores too.
    latest = max(game.events, table.playing.events, key=len)[-1]
    if isinstance(latest, ev.Correction):
        moves = like(
            _moves(changed, before), lambda every: (f"{m}\n{ending}".strip() for m in every)
        )
        return Go(routes.at_rest, change, Notice(said, moves, CORRECTION_SECONDS))
    if not after.over and (habits := what_changes(before, after)):
        return Go(routes.at_rest, change, Notice(said, "\n".join(habits), NEW_HABITS_SECONDS))
    # A finale would be hidden behind the box that says why the game has ended.
    screen = routes.at_rest(changed) if ending else routes.after_change(changed, before)
    return Go(screen, change, Notice(said, ending, Notice.seconds + screen.busy_seconds))


def _moves(table: Table, before: Standing) -> tuple[str, ...]:
    """Whose score moved, and by how much. The last wordings are for a crowd."""
    standing = table.standing
    moved = [
        # With a no-break space, so that a line never ends between a name and its points.
        fill("{name}\u00a0{points}", name=table.names[player], points=signed(points))
        for player in standing.present
        if (points := standing.totals[player] - before.totals[player])
    ]
    if not moved:
        return (_("No score moved"),)
    some = (fill("{some} …", some=joined(moved[:count], " ")) for count in (8, 6, 4, 2))
    return either(joined(moved), joined(moved, " "), *(each for each in some if moved[2:]))


def minding_votes(table: Table, change: Change, said: Callable[[Game], Text], back: Screen) -> Go:
    """`said` words the news from the changed game."""

    def go_ahead(table: Table) -> Go:
        return _arrive(table, change, said)

    if table.has_votes and not change.on(table).has_votes:
        return Go(Confirm(back, _("Drop the votes?"), _("This round is half entered"), go_ahead))
    return go_ahead(table)


def happen(table: Table, event: ev.Event, back: Screen, *, first: Sequence[Change] = ()) -> Go:
    """`first` is whatever must come before it."""
    change = several(*first, Happen(event))

    def go_ahead(table: Table) -> Go:
        return minding_votes(table, change, describe_last, back)

    rounds_to_redo = any(isinstance(lost, Round) for lost in table.playing.undone)
    if rounds_to_redo and not change.on(table).playing.undone:
        return Go(
            Confirm(back, _("Drop the votes?"), _("Undone rounds will be gone for good"), go_ahead)
        )
    return go_ahead(table)
