"""Home: the standings, and the pages behind them."""

from collections.abc import Callable

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.standing import Standing
from dixit_scorekeeper.ui.boards.gains import draw_gains
from dixit_scorekeeper.ui.boards.large import draw_standing, score_of
from dixit_scorekeeper.ui.boards.race import draw_race
from dixit_scorekeeper.ui.boards.track import draw_track
from dixit_scorekeeper.ui.drawing.canvas import PAGE_SECONDS, Box, Canvas, Text
from dixit_scorekeeper.ui.drawing.faces import HUGE, LARGE
from dixit_scorekeeper.ui.drawing.layout import (
    BIG,
    BODY,
    PLAIN,
    STRONG,
    TALL_BODY,
    Cell,
    below_badge,
    footer,
    grid,
    header,
    on_one_page,
)
from dixit_scorekeeper.ui.drawing.said import Offer, Values
from dixit_scorekeeper.ui.drawing.sprites import CLICK, STORY
from dixit_scorekeeper.ui.engine.screen import Go, Passing, Refused, Screen
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.home.resting import REST_AFTER, draw_resting
from dixit_scorekeeper.ui.screens.home.telling import Teller, round_number
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.wording.names import either, fill, like
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_menu, on_turn, place, signed

Page = Callable[[Canvas, Table], None]

ROUNDS_WITH_HINTS = 2  # at a table so full that hints crowd the scores
LARGE_ROWS = 3


@frozen
class Home(Screen):
    page: int = 0
    pressed: tuple[PlayerId, ...] = ()  # just now. They may be finders who came before the click

    def interrupted(self, age: float) -> Screen:
        return Home(self.page) if self.pressed and age >= REST_AFTER else self

    def turn(self, table: Table, steps: int) -> Go:
        return Go(Home((self.page + steps) % len(_pages(table))))

    def click(self, table: Table) -> Go:
        if not table.standing.can_play:
            raise Refused(_("Too few players"), _("Hold the knob to add one or end the game"))
        go = routes.begin_round(table)
        if not self.pressed:
            return go
        from dixit_scorekeeper.ui.screens.round.reveal import reminding  # not for the first picture

        return reminding(go, table, self.pressed)

    def hold(self, table: Table) -> Go:
        return Go(routes.main_menu(table))

    def press(self, table: Table, button: int) -> Go:
        player = table.standing.at_button(button)
        pressed = self.pressed
        if player is not None and player not in pressed:
            pressed += (player,)
        return spotlight(Home(self.page, pressed), table, button)

    def draw(self, canvas: Canvas, table: Table) -> None:
        """The resting pages are only drawn, so an input still acts on the page that was up."""
        standing, page, teller = table.standing, _pages(table)[self.page], Teller.of(table)
        canvas.light(table.buttons([] if standing.storyteller is None else [standing.storyteller]))
        canvas.say(_enter_hint(table), on_turn(_("more")), on_hold_menu(), Offer("joining"))
        # The race first names every line.
        rest = max(REST_AFTER, PAGE_SECONDS * len(standing.present) * (page is _race))
        if teller and standing.can_play:
            if canvas.age >= rest:
                draw_resting(canvas, rest, table, teller, _notes(table))
                return
            canvas.change_at(rest)
        page(canvas, table)


def _pages(table: Table) -> list[Page]:
    pages = [_overview, _track, *large_pages(table.standing)]
    return [*pages, _last_round, _race] if table.standing.rounds else pages


def _track(canvas: Canvas, table: Table) -> None:
    draw_track(canvas, table.standing)


def _race(canvas: Canvas, table: Table) -> None:
    draw_race(canvas, table.playing)


def _overview(canvas: Canvas, table: Table) -> None:
    standing = table.standing
    count, played = len(standing.present), len(standing.rounds)
    warnings = _warnings(standing)
    warning = warnings[canvas.turning_page(len(warnings))] if warnings else ""
    cells = [
        Cell(table.names[p], score_of(standing, p), icon=STORY * (p == standing.storyteller))
        for p in standing.ranking
    ]
    learning = played < ROUNDS_WITH_HINTS
    roomy = count <= 6 or (learning and on_one_page(cells, BODY))
    hinted = roomy or bool(warning) or canvas.has_toast
    corner = CLICK if learning and not hinted else ""
    header(canvas, _title(table, of_all=not hinted or bool(warning)), corner)
    if not hinted:
        grid(canvas, cells, TALL_BODY)
        return
    grid(canvas, cells, BODY, columns=1 if count <= 3 else 2)
    enter = _enter_hint(table)
    takes_turns = played % 3 == 2  # there is no room for every hint at once
    if warning:
        footer(canvas, warning, enter, CLICK)
    elif standing.rounds_left is not None:
        if takes_turns and canvas.turning_page(2):
            footer(canvas, enter, on_hold_menu())
        else:
            footer(canvas, _rounds_left(standing), enter, on_click(_("votes")), CLICK)
    else:
        footer(canvas, enter, on_turn(_("more")) if takes_turns else on_hold_menu())


def _enter_hint(table: Table) -> str:
    return on_click(_("go on") if table.has_votes else _("enter votes"))


def _notes(table: Table) -> list[str]:
    """What the table must not lose sight of while Home rests."""
    standing = table.standing
    if warnings := _warnings(standing):
        return warnings
    if table.has_votes or len(standing.rounds) < ROUNDS_WITH_HINTS:
        return [_enter_hint(table)]
    if standing.rounds_left:
        return [_rounds_left(standing)]
    return [_("Round {n}").format(n=len(standing.rounds) + 1)]


def _title(table: Table, *, of_all: bool) -> Text:
    standing = table.standing
    number = round_number(standing)
    if of_all and standing.rounds_left:
        number += f"/{len(standing.rounds) + standing.rounds_left}"
    teller = Teller.of(table)
    if teller is None:
        return number
    tells = f"{number}  " + _("{name} tells")
    if not teller.which:
        return fill(tells, name=teller.name)
    words, figures = teller.which
    return either(
        like(fill(tells + ": {which}", name=teller.name, which=words), lambda every: every[:1]),
        fill(number + "  {name}: {which}", name=teller.name, which=words),
        fill(number + "  {name} {which}", name=teller.name, which=figures),
    )


def _warnings(standing: Standing) -> list[str]:
    if not standing.can_play:
        return [_("Too few players")]
    tie = [_("A tie: play on!")] if standing.ending_reached else []
    return [*tie, _("Shuffle the discards in")] if standing.deck.reshuffled else tie


def _rounds_left(standing: Standing) -> str:
    left = standing.rounds_left or 0
    return _("Last round") if left == 1 else ngettext("{n} round left", "{n} rounds left", left)


def large_pages(standing: Standing) -> list[Page]:
    """The standings in letters that read across the table."""

    def page(first: int) -> Page:
        def draw(canvas: Canvas, table: Table) -> None:
            area = below_badge(canvas)
            height = area.h // LARGE_ROWS
            for row, player in enumerate(standing.ranking[first : first + LARGE_ROWS]):
                box = Box(0, area.y + height * row, 128, height)
                canvas.letter(place(standing, player), box.narrowed(right=101), PLAIN)
                draw_standing(canvas, box.narrowed(left=28), standing, player)

        return draw

    return [page(first) for first in range(0, len(standing.ranking), LARGE_ROWS)]


def _last_round(canvas: Canvas, table: Table) -> None:
    scored = table.standing.rounds[-1]
    header(canvas, _("Round {n}").format(n=scored.number))
    area = BODY if len(scored.seats) <= 8 else TALL_BODY
    draw_gains(canvas, area, scored.gains, table.names)
    if area == BODY:
        footer(canvas, on_click(_("enter votes")), on_turn(_("more")))


def spotlight(beneath: Screen, table: Table, button: int) -> Go:
    player = table.standing.at_button(button)
    if player is None:
        way_in = (
            _("Sit down for the next game")
            if table.standing.over
            else _("To join, hold the knob and pick Players")
        )
        raise Refused(_("No seat"), way_in)
    return Go(Spotlight(beneath, player))


@frozen
class Spotlight(Passing):
    player: PlayerId

    def draw(self, canvas: Canvas, table: Table) -> None:
        canvas.light(table.buttons([self.player]))
        standing, area = table.standing, below_badge(canvas)
        canvas.say(Offer("names", standing.players[self.player].button))
        canvas.say(
            on_click(_("play again")) if standing.over else _enter_hint(table), on_hold_menu()
        )
        top = Box(0, area.y, 128, min(24, area.h - 32))
        total, target = standing.totals[self.player], standing.rules.ending.target
        canvas.say(Values([(table.names[self.player], str(total))]))
        taken = canvas.text(place(standing, self.player), top, STRONG, "right")
        canvas.letter(table.names[self.player], top.narrowed(right=taken + 4), BIG)
        taken = canvas.letter(str(total), Box(0, 33, 80, 27), (HUGE, LARGE))
        facts = []
        if standing.rounds and (gain := standing.rounds[-1].gains.get(self.player)):
            # Translators: the points that this player won in the latest round.
            facts.append(
                either(_("last {points}").format(points=signed(gain.total)), signed(gain.total))
            )
        if target and total < target and not standing.over:
            facts.append(either(_("{n} to go").format(n=target - total), f"/{target}"))
        for row, fact in enumerate(facts):
            canvas.text(fact, Box(taken + 4, 33 + 14 * row, 124 - taken, 13), PLAIN, "right")
        if standing.players[self.player].button in table.settings.display.far_side:
            canvas.upside_down(area)
