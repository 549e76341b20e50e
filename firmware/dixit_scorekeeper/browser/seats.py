"""What each player's button shows. The types are those of web/page/firmware.js."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from dixit_scorekeeper.app.core.shown import SeatShown, TableShown
from dixit_scorekeeper.config.settings import COLOURS
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.view import Offer
from dixit_scorekeeper.ui.wording.names import whole_name
from dixit_scorekeeper.ui.wording.reasons import all_reasons
from dixit_scorekeeper.ui.wording.words import signed


class Score(TypedDict):
    total: int
    place: str  # empty while rabbits have yet to hop
    gain: str
    why: str
    tells: bool
    leads: bool
    sitsOut: bool


class Seat(TypedDict):
    name: str
    taken: bool
    shown: bool  # an empty seat gives up its room unless the screen has a use for it
    nameable: bool
    score: Score | None
    spoken: str


def seats(table: TableShown, offers: Sequence[Offer], waiting: Mapping[int, int]) -> list[Seat]:
    """One for each button. `waiting` has the old scores of those whose rabbits have yet to hop."""
    seated = {seat.player.button: seat for seat in table.seats}
    # Every button leads to letters while a name is spelled.
    all_shown = Offer("free buttons") in offers or table.takes_text or not seated
    nameable = Offer("names") in offers or (table.takes_text and table.phase == "seating")

    def at(button: int, colour: str) -> Seat:
        seat = seated.get(button)
        name = whole_name(seat.player) if seat else _(colour)
        score = _score(table, seat, waiting) if seat else None
        return Seat(
            name=name,
            taken=seat is not None,
            shown=all_shown or seat is not None,
            nameable=nameable,
            score=score,
            spoken=_spoken(name, score, table.rounds) if score else name,
        )

    return [at(button, colour) for button, colour in enumerate(COLOURS, 1)]


def _score(table: TableShown, seat: SeatShown, waiting: Mapping[int, int]) -> Score | None:
    if seat.total is None:
        return None
    button = seat.player.button
    gain = None if button in waiting else seat.gain
    return Score(
        total=waiting.get(button, seat.total),
        place="" if waiting else seat.place_words,
        gain=signed(gain.total) if gain else "",
        why=_("sits out") if seat.sits_out else all_reasons(gain) if gain else "",
        tells=not waiting and button == table.storyteller,
        leads=not waiting and seat.place == 1 and any(each.place != 1 for each in table.seats),
        sitsOut=seat.sits_out,
    )


def _spoken(name: str, score: Score, rounds: int) -> str:
    points = ngettext("{n} point", "{n} points", score["total"])
    gain = score["gain"] and f"{_('Round {n}').format(n=rounds)}: {score['gain']}"
    sentences = (
        (f"{name}: {points}", score["place"]),
        (gain, score["why"]),
        (_("Storyteller") * score["tells"],),
    )
    return ". ".join(", ".join(filter(None, parts)) for parts in sentences if any(parts))
