"""The table as it is shown, for listeners that keep a view of their own."""

from typing import Literal

from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.game.scoring import Gain
from dixit_scorekeeper.game.standing import Standing
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.engine.stage import Stage
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import whole_of
from dixit_scorekeeper.ui.wording.words import place

Phase = Literal["seating", "dealt", "playing", "over"]


@frozen
class SeatShown:
    player: Player
    total: int | None = None  # None until the game has begun, as is the place
    place: int | None = None
    gain: Gain | None = None  # in the last round, if they played it
    sits_out: bool = False
    place_words: str = ""  # such as "=2nd"


@frozen
class TableShown:
    """Sent at the start and whenever a field changes, once that change has been saved."""

    phase: Phase
    seats: tuple[SeatShown, ...]  # clockwise
    storyteller: int | None  # their button
    rounds: int
    target: int | None
    game_id: str | None  # of the current game, which in Seating is the last one
    question: str  # empty while the table has nothing to answer
    takes_text: bool  # a keyboard could answer it
    language: str
    far_side: tuple[int, ...]
    not_saved: bool


class Showing:
    def __init__(self) -> None:
        self._drawn: Canvas | None = None
        self._seen: tuple[object, ...] = ()
        self._told: TableShown | None = None

    def news(self, stage: Stage, canvas: Canvas) -> list[TableShown]:
        """This runs at every tick, so it works out again only what can have changed."""
        table, before = stage.table, self._told
        seen = (table.game, table.sitting.lineup, table.sitting.pending, table.sitting.choices)
        if canvas is self._drawn and seen == self._seen:
            return []
        on_screen = whole_of(canvas.view.question), stage.screen.takes_text, stage.signs.not_saved
        if before is None or seen != self._seen:
            told = _shown(table, *on_screen)
        elif on_screen != (before.question, before.takes_text, before.not_saved):
            question, takes_text, not_saved = on_screen
            told = replace(before, question=question, takes_text=takes_text, not_saved=not_saved)
        else:
            told = before
        self._drawn, self._seen, self._told = canvas, seen, told
        return [told] if told != before else []


def _shown(table: Table, question: str, takes_text: bool, not_saved: bool) -> TableShown:
    pending, settings = table.sitting.pending, table.settings
    phase: Phase
    if pending or table.seating:
        phase, storyteller, rounds = "dealt" if pending else "seating", None, 0
        seats = tuple(map(SeatShown, pending.players if pending else table.next_players))
        rules = pending.rules if pending else table.next_rules
    else:
        standing = table.standing
        phase, seats = "over" if standing.over else "playing", _seats(standing)
        teller = None if standing.over else standing.storyteller
        storyteller = None if teller is None else standing.players[teller].button
        rounds, rules = len(standing.rounds), standing.rules
    return TableShown(
        phase=phase,
        seats=seats,
        storyteller=storyteller,
        rounds=rounds,
        target=rules.ending.target,
        game_id=table.game.id if table.game else None,
        question=question,
        takes_text=takes_text,
        language=settings.language,
        far_side=tuple(settings.display.far_side),
        not_saved=not_saved,
    )


def _seats(standing: Standing) -> tuple[SeatShown, ...]:
    gains = standing.rounds[-1].gains if standing.rounds else {}
    return tuple(
        SeatShown(
            standing.players[player],
            standing.totals[player],
            standing.rank(player),
            gains.get(player),
            player in standing.sitting_out,
            place(standing, player),
        )
        for player in standing.present
    )
