"""Putting the record right: past rounds, points by hand, starting scores and the deck."""

from dataclasses import replace

from dixit_scorekeeper.game.events import Correction, PointsByHand, SetRoundsLeft
from dixit_scorekeeper.game.round import PlayerId, Round
from dixit_scorekeeper.ui import screens
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.names import fill
from dixit_scorekeeper.ui.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.screens.changes import describe, happen
from dixit_scorekeeper.ui.screens.entry import Entry, first_step, new_draft
from dixit_scorekeeper.ui.table import Table
from dixit_scorekeeper.ui.widgets import Action, Confirm, Dial, Menu, Row
from dixit_scorekeeper.ui.words import signed

MOST_POINTS = 99
MOST_ROUNDS_LEFT = 99


def menu(back: Screen) -> Screen:
    return Menu(back, _("Corrections"), _rows)


def _rows(table: Table) -> list[Row]:
    now, rows = table.now, []
    if table.playing.events:
        rows.append(Row(_("Past rounds"), lambda t, here: Go(_history(t, here))))
    rows.append(
        Row(_("Points by hand"), lambda t, here: Go(Menu(here, _("Points by hand"), _by_hand)))
    )
    if not now.rounds:
        rows.append(Row(_("Starting scores"), lambda t, here: Go(_starting(t, here, {}))))
    if now.rules.ending.last_card and now.can_play:
        rows.append(Row(_("Rounds left"), _rounds_left, str(now.rounds_left)))
    return rows


def _history(table: Table, back: Screen, at_round: int | None = None) -> Screen:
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
        played = table.now.rounds[number - 1].round
        draft = replace(new_draft(table, played.storyteller, number), round=played)
        return Go(screens.review.Review(), table.with_sitting(correction=draft))

    return open_round


def _back_to_history(table: Table) -> Go:
    number = Entry(table).draft.corrects
    table = table.with_sitting(correction=None)
    return Go(_history(table, menu(screens.main_menu.main_menu(table)), number), table)


def _changed(table: Table) -> bool:
    draft = Entry(table).draft
    assert draft.corrects is not None
    return draft.round != table.now.rounds[draft.corrects - 1].round


def keep(table: Table) -> Go:
    if not _changed(table):
        return _back_to_history(table)
    draft = Entry(table).draft
    assert draft.corrects is not None
    return happen(table, Correction(draft.corrects, draft.round), screens.review.Review())


def give_up(table: Table, here: Screen) -> Go:
    if not _changed(table):
        return _back_to_history(table)
    return Go(
        Confirm(here, _("Drop the change?"), _("The round stays as it was"), _back_to_history)
    )


def other_storyteller(entry: Entry, back: Screen) -> Screen:
    def choose(player: PlayerId) -> Action:
        def enter_again(table: Table, here: Screen) -> Go:
            if player == entry.round.storyteller:
                return Go(back)
            table = table.with_sitting(correction=new_draft(table, player, entry.draft.corrects))
            return Go(first_step(table), table)

        return enter_again

    players = entry.table.now.players
    rows = [Row(entry.name(p), choose(p), button=players[p].button) for p in entry.seats]
    return Menu(back, _("Who told?"), lambda table: rows)


def _by_hand(table: Table) -> list[Row]:
    now = table.now

    def dial(player: PlayerId) -> Action:
        def open_dial(table: Table, here: Screen) -> Go:
            def give(table: Table, points: int) -> Go:
                return happen(table, PointsByHand({player: points}), here) if points else Go(here)

            def total(points: int) -> str:
                return _("Total: {n}").format(n=now.totals[player] + points)

            bounds = (-min(MOST_POINTS, max(0, now.totals[player])), MOST_POINTS)
            return Go(Dial(here, table.names[player], 0, bounds, give, signed, total))

        return open_dial

    return [
        Row(table.names[p], dial(p), str(now.totals[p]), now.players[p].button) for p in now.present
    ]


def _starting(table: Table, back: Screen, scores: dict[PlayerId, int]) -> Screen:
    """One dial for each player in turn. Hold goes back one player."""
    now = table.now
    player = now.present[len(scores)]

    def keep_score(table: Table, score: int) -> Go:
        entered, here = {**scores, player: score}, replace(dial, value=score)
        if len(entered) < len(now.present):
            return Go(_starting(table, here, entered))
        points = {p: n - now.totals[p] for p, n in entered.items() if n != now.totals[p]}
        if not points:
            return Go(screens.start.at_rest(table))
        return happen(table, PointsByHand(points, starting=True), here)

    note = f"{_('Starting scores')} {len(scores) + 1}/{len(now.present)}"
    bounds = (0, max(MOST_POINTS, now.totals[player]))
    dial = Dial(
        back, table.names[player], now.totals[player], bounds, keep_score, note=lambda n: note
    )
    return dial


def _rounds_left(table: Table, here: Screen) -> Go:
    def set_rounds(table: Table, rounds: int) -> Go:
        return happen(table, SetRoundsLeft(rounds), here)

    left = max(1, table.now.rounds_left or 1)
    bounds, note = (1, max(left, MOST_ROUNDS_LEFT)), _("counting this one")
    return Go(Dial(here, _("Rounds left"), left, bounds, set_rounds, note=lambda n: note))
