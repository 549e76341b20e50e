"""Home: the standings, and the pages behind them."""

from collections.abc import Callable
from dataclasses import dataclass

from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.standing import Standing
from dixit_scorekeeper.ui import screens
from dixit_scorekeeper.ui.canvas import Box, Canvas, Text
from dixit_scorekeeper.ui.faces import HUGE, LARGE
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.layout import (
    BIG,
    BODY,
    PLAIN,
    STRONG,
    TALL_BODY,
    Cell,
    footer,
    grid,
    header,
)
from dixit_scorekeeper.ui.names import either, fill
from dixit_scorekeeper.ui.screen import Go, Passing, Refused, Screen
from dixit_scorekeeper.ui.screens.entry import begin
from dixit_scorekeeper.ui.sprites import CLICK
from dixit_scorekeeper.ui.table import Table
from dixit_scorekeeper.ui.words import on_click, on_turn, place, signed

Page = Callable[[Canvas, Table], None]

ROUNDS_WITH_HINTS = 2  # at a table so full that hints crowd the scores
LARGE_ROWS = 3


@dataclass(frozen=True)
class Home(Screen):
    page: int = 0

    def turn(self, table: Table, steps: int) -> Go:
        return Go(Home((self.page + steps) % len(_pages(table))))

    def click(self, table: Table) -> Go:
        if not table.now.can_play:
            raise Refused(_("Too few players"), _("Hold the knob to add one or end the game"))
        return begin(table)

    def hold(self, table: Table) -> Go:
        return Go(screens.main_menu.main_menu(table))

    def press(self, table: Table, button: int) -> Go:
        return spotlight(self, table, button)

    def draw(self, canvas: Canvas, table: Table) -> None:
        _pages(table)[self.page](canvas, table)


def _pages(table: Table) -> list[Page]:
    pages = [_overview, _track, *large_pages(table.now)]
    return [*pages, _last_round, _race] if table.now.rounds else pages


def _track(canvas: Canvas, table: Table) -> None:
    screens.track.draw_track(canvas, table.now)


def _race(canvas: Canvas, table: Table) -> None:
    screens.track.draw_race(canvas, table.playing)


def _overview(canvas: Canvas, table: Table) -> None:
    now = table.now
    count, played = len(now.present), len(now.rounds)
    warnings = _warnings(now)
    warning = warnings[canvas.turning_page(len(warnings))] if warnings else ""
    hinted = count <= 6 or played < ROUNDS_WITH_HINTS or bool(warning) or canvas.has_toast
    header(canvas, _title(table, of_all=not hinted or bool(warning)))
    cells = [Cell(table.names[p], _score(now, p), marked=p == now.storyteller) for p in now.ranking]
    if not hinted:
        grid(canvas, cells, TALL_BODY)
        return
    grid(canvas, cells, BODY, columns=1 if count <= 3 else 2 if count <= 10 else 3)
    enter = on_click(_("go on") if table.has_votes else _("enter votes"))
    takes_turns = played % 3 == 2  # there is no room for every hint at once
    if warning:
        footer(canvas, warning, enter, CLICK)
    elif now.rounds_left is not None:
        menu = _("hold: menu") if takes_turns else ""
        footer(canvas, _rounds_left(now), menu, enter, on_click(_("votes")), CLICK)
    else:
        footer(canvas, enter, on_turn(_("more")) if takes_turns else _("hold: menu"))


def _score(now: Standing, player: PlayerId) -> str:
    return f"({now.totals[player]})" if player in now.sitting_out else str(now.totals[player])


def _title(table: Table, *, of_all: bool) -> Text:
    now = table.now
    # Translators: "R" is short for round.
    number = _("R{n}").format(n=len(now.rounds) + 1)
    if of_all and now.rounds_left:
        number += f"/{len(now.rounds) + now.rounds_left}"
    if now.storyteller is None:
        return number
    return fill(f"{number}  " + _("{name} tells"), name=table.names[now.storyteller])


def _warnings(now: Standing) -> list[str]:
    if not now.can_play:
        return [_("Too few players")]
    tie = [_("A tie: play on!")] if now.ending_reached else []
    return [*tie, _("Shuffle the discards in")] if now.deck.reshuffled else tie


def _rounds_left(now: Standing) -> str:
    left = now.rounds_left or 0
    return _("Last round") if left == 1 else ngettext("{n} round left", "{n} rounds left", left)


def large_pages(now: Standing) -> list[Page]:
    """The standings in letters that read across the table."""

    def page(first: int) -> Page:
        def draw(canvas: Canvas, table: Table) -> None:
            for row, player in enumerate(now.ranking[first : first + LARGE_ROWS]):
                box = Box(0, 22 * row, 128, 20)
                canvas.text(place(now, player), box.narrowed(right=101), PLAIN)
                taken = canvas.text(str(now.totals[player]), box, (LARGE,), "right")
                canvas.text(table.names[player], box.narrowed(28, taken + 4), BIG)

        return draw

    return [page(first) for first in range(0, len(now.ranking), LARGE_ROWS)]


def _last_round(canvas: Canvas, table: Table) -> None:
    scored = table.now.rounds[-1]
    header(canvas, _("Round {n}").format(n=scored.number))
    area = BODY if len(scored.seats) <= 8 else TALL_BODY
    screens.review.draw_gains(canvas, area, scored.gains, table.names)
    if area == BODY:
        footer(canvas, on_click(_("enter votes")), on_turn(_("more")))


def spotlight(beneath: Screen, table: Table, button: int) -> Go:
    player = table.now.at_button(button)
    if player is None:
        way_in = (
            _("Sit down for the next game")
            if table.now.over
            else _("To join, hold the knob and pick Players")
        )
        raise Refused(_("No seat"), way_in)
    return Go(Spotlight(beneath, player))


@dataclass(frozen=True)
class Spotlight(Passing):
    player: PlayerId

    def draw(self, canvas: Canvas, table: Table) -> None:
        now, top = table.now, Box(0, 0, 128, 24)
        total, target = now.totals[self.player], now.rules.ending.target
        taken = canvas.text(place(now, self.player), top, STRONG, "right")
        canvas.text(table.names[self.player], top.narrowed(right=taken + 4), BIG)
        taken = canvas.text(str(total), Box(0, 28, 66, 36), (HUGE, LARGE))
        facts = []
        if now.rounds and (gain := now.rounds[-1].gains.get(self.player)):
            # Translators: the points that this player won in the latest round.
            facts.append(
                either(_("last {points}").format(points=signed(gain.total)), signed(gain.total))
            )
        if target and total < target and not now.over:
            facts.append(either(_("{n} to go").format(n=target - total), f"/{target}"))
        for row, fact in enumerate(facts):
            canvas.text(fact, Box(taken + 4, 33 + 14 * row, 124 - taken, 13), PLAIN, "right")
