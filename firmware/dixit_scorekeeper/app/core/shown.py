"""The table as it is shown, for listeners that keep a view of their own."""

from typing import TYPE_CHECKING, Literal

from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.game.scoring import Gain
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.engine.stage import Stage
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import whole_of
from dixit_scorekeeper.ui.wording.words import place

if TYPE_CHECKING:
    from dixit_scorekeeper.game.entry.lines import Line

Phase = Literal["seating", "dealt", "playing", "over"]


@frozen
class SeatShown:
    player: Player
    total: int | None = None  # None until the game has begun, as is the place
    place: int | None = None
    gain: Gain | None = None  # in the last round, if they played it
    sits_out: bool = False
    place_words: str = ""  # such as "=2nd"
    line: "Line | None" = None  # in the round that is being entered, on a touch screen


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
    counts_presses: bool  # a seat may answer with several in a row
    language: str
    far_side: tuple[int, ...]
    not_saved: bool

    @property
    def entering(self) -> bool:
        """Whether the seats have lines in a round that is not yet scored."""
        return any(seat.line for seat in self.seats)


class Showing:
    def __init__(self) -> None:
        self._drawn: Canvas | None = None
        self._seen: tuple[object, ...] = ()
        self._told: TableShown | None = None

    def news(self, stage: Stage, canvas: Canvas) -> list[TableShown]:
        """This runs at every tick, so it works out again only what can have changed."""
        table, before = stage.table, self._told
        seen: tuple[object, ...] = (
            table.game,
            table.sitting.lineup,
            table.sitting.pending,
            table.sitting.choices,
        )
        if table.touch_screen:
            seen += (table.sitting.draft, table.sitting.correction, table.sitting.bookmark)
        if canvas is self._drawn and seen == self._seen:
            return []
        told = replace(
            before if before and seen == self._seen else _shown(table),
            question=whole_of(canvas.view.question),
            takes_text=stage.screen.takes_text,
            counts_presses=table.touch_screen and stage.screen.counts_quick_presses(table),
            not_saved=stage.signs.not_saved,
        )
        self._drawn, self._seen, self._told = canvas, seen, told
        return [told] if told != before else []


def _shown(table: Table) -> TableShown:
    """Without what depends on the screen."""
    pending, settings = table.sitting.pending, table.settings
    phase: Phase
    if pending or table.seating:
        phase, storyteller, rounds = "dealt" if pending else "seating", None, 0
        seats = tuple(map(SeatShown, pending.players if pending else table.next_players))
        rules = pending.rules if pending else table.next_rules
    else:
        standing = table.standing
        phase, seats = "over" if standing.over else "playing", _seats(table)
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
        question="",
        takes_text=False,
        counts_presses=False,
        language=settings.language,
        far_side=tuple(settings.display.far_side),
        not_saved=False,
    )


def _seats(table: Table) -> tuple[SeatShown, ...]:
    standing = table.standing
    gains = standing.rounds[-1].gains if standing.rounds else {}
    return tuple(
        SeatShown(
            standing.players[player],
            standing.totals[player],
            standing.rank(player),
            gains.get(player),
            player in standing.sitting_out,
            place(standing, player),
            _line(table, player),
        )
        for player in standing.present
    )


def _line(table: Table, player: int) -> "Line | None":
    if not (table.touch_screen and table.sitting.bookmark):
        return None
    from dixit_scorekeeper.ui.screens.round.mend import line_at  # not for the first picture

    return line_at(table, player)
