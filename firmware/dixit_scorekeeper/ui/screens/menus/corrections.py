"""Putting the record right: past rounds, points by hand, starting scores and the deck."""

from dataclasses import replace

from dixit_scorekeeper.game.entry.lines import reopened
from dixit_scorekeeper.game.events import PointsByHand, SetRoundsLeft
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.round import PlayerId, Round
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.happen import (
    describe,
    describe_last,
    describe_redo,
    happen,
    minding_votes,
)
from dixit_scorekeeper.ui.screens.widgets import Action, Dial, Menu, Row
from dixit_scorekeeper.ui.state.changes import Enter, Redo
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.view import Text
from dixit_scorekeeper.ui.wording.names import either, fill
from dixit_scorekeeper.ui.wording.words import signed

MOST_POINTS = 99
MOST_ROUNDS_LEFT = 99


def menu(back: Screen) -> Screen:
    return Menu(back, _("Corrections"), _rows)


def _rows(table: Table) -> list[Row]:
    standing, rows = table.standing, []
    if table.playing.undone:
        again = describe_redo(table.playing)
        rows.append(Row(either(fill(_("Redo: {what}"), what=again), _("Redo")), _redo))
    if table.playing.events:
        rows.append(Row(_("Past rounds"), lambda t, here: Go(past_rounds(t, here))))
    rows.append(
        Row(_("Points by hand"), lambda t, here: Go(Menu(here, _("Points by hand"), _by_hand)))
    )
    if not standing.rounds:
        rows.append(Row(_("Starting scores"), lambda t, here: Go(_starting(t, here, {}))))
    if standing.rules.ending.last_card and standing.can_play:
        rows.append(Row(_("Rounds left"), _rounds_left, str(standing.rounds_left)))
    return rows


def past_rounds(table: Table, back: Screen, at_round: int | None = None) -> Screen:
    """Newest first. Everything that happened is listed, and the rounds open."""
    game, cursor = table.playing, 0
    rows: list[Row] = []
    rounds = list(game.standing.rounds)
    for position in reversed(range(len(game.events))):
        if isinstance(game.events[position], Round):
            scored = rounds.pop()
            teller = table.names[scored.round.storyteller]
            label = fill(_("R{n}") + "  " + _("{name} told"), n=scored.number, name=teller)
            cursor = len(rows) if scored.number == at_round else cursor
            rows.append(Row(label, _open(scored.number)))
        else:
            rows.append(Row(describe(game, position), _not_a_round))
    return Menu(back, _("Past rounds"), lambda table: rows, cursor)


def _not_a_round(table: Table, here: Screen) -> Go:
    raise Refused(_("Not a round"), _("Use Undo, or set it right with a new change"))


def _open(number: int) -> Action:
    def open_round(table: Table, here: Screen) -> Go:
        return Go(routes.step(Bookmark("review")), Enter(reopened(table.standing, number)))

    return open_round


def _by_hand(table: Table) -> list[Row]:
    """The board has no space below zero, so only a game with house points goes there."""
    standing = table.standing

    def dial(player: PlayerId) -> Action:
        def open_dial(table: Table, here: Screen) -> Go:
            def give(table: Table, points: int) -> Go:
                return happen(table, PointsByHand({player: points}), here) if points else Go(here)

            def total(points: int) -> str:
                return _("Total: {n}").format(n=standing.totals[player] + points)

            to_lose = MOST_POINTS if standing.rules.house_points else standing.totals[player]
            bounds = (-min(MOST_POINTS, max(0, to_lose)), MOST_POINTS)
            return Go(Dial(here, table.names[player], 0, bounds, give, signed, total))

        return open_dial

    return [
        Row(table.names[p], dial(p), str(standing.totals[p]), standing.players[p].button)
        for p in standing.present
    ]


def _starting(table: Table, back: Screen, scores: dict[PlayerId, int]) -> Screen:
    """One dial for each player in turn. Hold goes back one player."""
    standing = table.standing
    player = standing.present[len(scores)]

    def keep_score(table: Table, score: int) -> Go:
        entered, here = {**scores, player: score}, replace(dial, value=score)
        if len(entered) < len(standing.present):
            return Go(_starting(table, here, entered))
        points = {p: n - standing.totals[p] for p, n in entered.items() if n != standing.totals[p]}
        if not points:
            return Go(routes.at_rest(table))
        return happen(table, PointsByHand(points, starting=True), here)

    note = f"{_('Starting scores')} {len(scores) + 1}/{len(standing.present)}"
    lowest = -MOST_POINTS if standing.rules.house_points else 0
    bounds = (min(lowest, standing.totals[player]), max(MOST_POINTS, standing.totals[player]))
    dial = Dial(
        back, table.names[player], standing.totals[player], bounds, keep_score, note=lambda n: note
    )
    return dial


def _rounds_left(table: Table, here: Screen) -> Go:
    def set_rounds(table: Table, rounds: int) -> Go:
        return happen(table, SetRoundsLeft(rounds), here)

    left = max(1, table.standing.rounds_left or 1)
    bounds, note = (1, max(left, MOST_ROUNDS_LEFT)), _("counting this one")
    return Go(Dial(here, _("Rounds left"), left, bounds, set_rounds, note=lambda n: note))


def _redo(table: Table, here: Screen) -> Go:
    def said(game: Game) -> Text:
        return either(fill(_("Redone: {what}"), what=describe_last(game)), _("Redo"))

    return minding_votes(table, Redo(), said, here)
