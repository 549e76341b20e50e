"""What each player's button shows. The types are those of web/page/firmware.js."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from dixit_scorekeeper.app.core.shown import SeatShown, TableShown
from dixit_scorekeeper.config.settings import COLOURS
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.view import Offer
from dixit_scorekeeper.ui.wording.lines import line_wordings
from dixit_scorekeeper.ui.wording.names import whole_name
from dixit_scorekeeper.ui.wording.reasons import all_reasons, main_reason
from dixit_scorekeeper.ui.wording.words import signed


class Score(TypedDict):
    total: int
    place: str  # empty while rabbits have yet to hop
    gain: str
    line: list[str]  # in this round or the last, with the longest wording first
    tells: bool
    leads: bool
    sitsOut: bool


class Seat(TypedDict):
    name: str
    taken: bool
    shown: bool  # an empty seat gives up its room unless the screen has a use for it
    pencil: Literal["name", "mend"] | None  # what the small button beside it does
    counts: bool
    score: Score | None
    spoken: str


def seats(
    table: TableShown, offers: Sequence[Offer], waiting: Mapping[int, int], *, real_type: bool
) -> list[Seat]:
    """One for each button. `waiting` has the old scores of those whose rabbits have yet to hop."""
    seated = {seat.player.button: seat for seat in table.seats}
    # On the panel, every button leads to letters while a name is spelled.
    spelling = table.takes_text and (table.phase == "seating" or not real_type)
    all_shown = Offer("free buttons") in offers or spelling or not seated
    nameable = Offer("names") in offers or (table.takes_text and table.phase == "seating")

    def at(button: int, colour: str) -> Seat:
        seat = seated.get(button)
        name = whole_name(seat.player) if seat else _(colour)
        score = _score(table, seat, waiting) if seat else None
        has_a_line = seat and seat.line and not seat.line.tells and score and any(score["line"])
        return Seat(
            name=name,
            taken=seat is not None,
            shown=all_shown or seat is not None,
            pencil="name" if nameable else "mend" if has_a_line and real_type else None,
            counts=table.counts_presses,
            score=score,
            spoken=_spoken(name, score, table.rounds) if score else name,
        )

    return [at(button, colour) for button, colour in enumerate(COLOURS, 1)]


def _score(table: TableShown, seat: SeatShown, waiting: Mapping[int, int]) -> Score | None:
    if seat.total is None:
        return None
    button = seat.player.button
    gain = None if button in waiting or table.entering else seat.gain
    line = [all_reasons(gain), main_reason(gain)] if gain else []
    if seat.line:
        line = [*line_wordings(seat.line)[: 1 if seat.line.tells else None]]
    return Score(
        total=waiting.get(button, seat.total),
        place="" if waiting else seat.place_words,
        gain=signed(gain.total) if gain else "",
        line=[_("sits out")] if seat.sits_out else line,
        tells=not waiting and button == table.storyteller,
        leads=not waiting and seat.place == 1 and any(each.place != 1 for each in table.seats),
        sitsOut=seat.sits_out,
    )


def _spoken(name: str, score: Score, rounds: int) -> str:
    points = ngettext("{n} point", "{n} points", score["total"])
    gain = score["gain"] and f"{_('Round {n}').format(n=rounds)}: {score['gain']}"
    sentences = (
        (f"{name}: {points}", score["place"]),
        (gain, *score["line"][:1]),
        (_("Storyteller") * (score["tells"] and _("Storyteller") not in score["line"]),),
    )
    return ". ".join(", ".join(filter(None, parts)) for parts in sentences if any(parts))
