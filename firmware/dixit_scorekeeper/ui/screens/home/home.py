"""Home: the standings, and the pages behind them."""

from collections.abc import Callable, Sequence
from functools import partial

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.standing import Standing
from dixit_scorekeeper.ui.boards.gains import draw_gains, gain_cells
from dixit_scorekeeper.ui.boards.large import draw_standing, standing_cells
from dixit_scorekeeper.ui.boards.race import race_view
from dixit_scorekeeper.ui.boards.track import track_view
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import HUGE, LARGE, MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.grid import grid, on_one_page
from dixit_scorekeeper.ui.drawing.layout import (
    BIG,
    BODY,
    PLAIN,
    STRONG,
    TALL_BODY,
    below_badge,
    footer,
    header,
)
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.drawing.sprites import CLICK, STORY
from dixit_scorekeeper.ui.engine.screen import Go, Passing, Refused, Screen
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.home.payslip import last_line
from dixit_scorekeeper.ui.screens.home.resting import REST_AFTER, resting
from dixit_scorekeeper.ui.screens.home.telling import Teller, round_number
from dixit_scorekeeper.ui.screens.widgets import paged
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import PAGE_SECONDS, Timer
from dixit_scorekeeper.ui.view import Cell, Offer, Text, View
from dixit_scorekeeper.ui.wording.lines import on_turn_mend
from dixit_scorekeeper.ui.wording.names import either, fill, like
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_menu, on_turn, place, signed

Page = Callable[[Table, Timer], View]

ROUNDS_WITH_HINTS = 2  # at a table so full that hints crowd the scores
LARGE_ROWS = 3
_LINE = Box(0, 44, 128, 11)
LAST_ROUND = -1  # its page is one step back from the scores
LINE_SECONDS = 6.0  # to read one's own line, and reach for the knob


@frozen
class Home(Screen):
    page: int = 0
    pressed: tuple[PlayerId, ...] = ()  # just now. They may be finders who came before the click

    def interrupted(self, age: float) -> Screen:
        # Once the last round has left the panel, a click no longer means to mend it.
        return Home(max(0, self.page)) if age >= REST_AFTER else self

    def turn(self, table: Table, steps: int) -> Go:
        pages = _pages(table)
        page = (self.page + steps) % len(pages)
        return Go(Home(LAST_ROUND if pages[page] is _last_round else page))

    def click(self, table: Table) -> Go:
        if self.page == LAST_ROUND:
            return Go(routes.mend(table, Home()))
        if not table.standing.can_play:
            return Go(routes.players(table))
        go = routes.begin_round(table)
        if not self.pressed:
            return go
        from dixit_scorekeeper.ui.screens.round.opening import reminding  # loaded late

        return reminding(go, table, self.pressed)

    def hold(self, table: Table) -> Go:
        return Go(routes.main_menu(table))

    def press(self, table: Table, button: int) -> Go:
        player = table.standing.at_button(button)
        pressed = self.pressed
        if player is not None and player not in pressed:
            pressed += (player,)
        return spotlight(Home(max(0, self.page), pressed), table, button)

    def view(self, table: Table, timer: Timer) -> View:
        """The resting pages are only shown, so an input still acts on the page that was up."""
        standing, page, teller = table.standing, _page(table, self.page), Teller.of(table)
        # The race first names every line.
        rest = max(REST_AFTER, PAGE_SECONDS * len(standing.present) * (page is _race))
        if teller and standing.can_play and not table.real_type and timer.has_passed(rest):
            view = resting(timer, rest, table, teller, _notes(table))
        else:
            view = page(table, timer)
        return view._replace(
            hints=(*view.hints, _enter_hint(table), on_turn(_("more")), on_hold_menu()),
            lit=table.lights([] if standing.storyteller is None else [standing.storyteller]),
            offers=(Offer("joining"),),
        )


def _pages(table: Table) -> list[Page]:
    large = range(0, len(table.standing.ranking), LARGE_ROWS)
    pages: list[Page] = [_overview, _track, *(partial(_large, n) for n in range(len(large)))]
    pages = pages[:1] if table.real_type else pages  # the page has a track of its own
    return [*pages, _race, _last_round] if table.standing.rounds else pages


def _page(table: Table, number: int) -> Page:
    """There are fewer after a change to real type."""
    pages = _pages(table)
    return pages[number if number < len(pages) else 0]


def _large(page: int, table: Table, timer: Timer) -> View:
    return large_pages(table.standing)[page]


def _track(table: Table, timer: Timer) -> View:
    return track_view(table.standing)


def _race(table: Table, timer: Timer) -> View:
    return race_view(table.playing)


def _overview(table: Table, timer: Timer) -> View:
    standing = table.standing
    count, played = len(standing.present), len(standing.rounds)
    warnings, enter = _warnings(standing), _enter_hint(table)
    takes_turns = played % 3 == 2  # there is no room for every hint at once
    cells = [
        cell._replace(icon=STORY * (player == standing.storyteller))
        for player, cell in zip(standing.ranking, standing_cells(standing), strict=True)
    ]
    if table.real_type:
        left = standing.rounds_left
        return View(
            _who_tells(table, ""),
            corner=_("Round {n}").format(n=played + 1) + (f"/{played + left}" if left else ""),
            lines=[*warnings, *[_("Last round")] * (left == 1)],
            values=cells,
        )
    learning = played < ROUNDS_WITH_HINTS
    roomy = count <= 6 or (learning and on_one_page(cells, BODY)) or bool(warnings)
    hints: Sequence[Text]
    if warnings:
        hints = warnings[timer.turning_page(len(warnings))], enter, CLICK
    elif standing.rounds_left is None:
        hints = enter, on_turn(_("more")) if takes_turns else on_hold_menu()
    elif roomy and takes_turns and timer.turning_page(2):
        hints = enter, on_hold_menu()
    else:
        hints = _rounds_left(standing), enter, on_click(_("votes")), CLICK

    def draw(canvas: Canvas, view: View) -> None:
        if roomy or canvas.has_toast:
            # In three columns the bubble would cut a name short, and the title says who tells.
            shown = [cell._replace(icon="") for cell in cells] if count > 10 else cells
            grid(canvas, shown, frame(canvas, view), columns=1 if count <= 3 else 2)
        else:
            header(canvas, _title(table, of_all=True), CLICK * learning)
            grid(canvas, view.values, TALL_BODY)

    return View(_title(table, of_all=bool(warnings)), values=cells, footer=hints, layout=draw)


def _enter_hint(table: Table) -> str:
    if not table.standing.can_play:
        return on_click(_("Players"))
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
    return _who_tells(table, f"{number}  ") or number


def _who_tells(table: Table, before: str) -> Text:
    teller = Teller.of(table)
    if teller is None:
        return ""
    tells = before + _("{name} tells")
    if not teller.which:
        return fill(tells, name=teller.name)
    words, figures = teller.which
    return either(
        like(fill(tells + ": {which}", name=teller.name, which=words), lambda every: every[:1]),
        fill(before + "{name}: {which}", name=teller.name, which=words),
        fill(before + "{name} {which}", name=teller.name, which=figures),
    )


def _warnings(standing: Standing) -> list[str]:
    if not standing.can_play:
        return [_("Too few players")]
    tie = [_("A tie: play on!")] if standing.ending_reached else []
    return [*tie, _("Shuffle the discards in")] if standing.deck.reshuffled else tie


def _rounds_left(standing: Standing) -> str:
    left = standing.rounds_left or 0
    return _("Last round") if left == 1 else ngettext("{n} round left", "{n} rounds left", left)


def large_pages(standing: Standing) -> list[View]:
    """The standings in letters that read across the table."""

    def draw(canvas: Canvas, view: View) -> None:
        area = below_badge(canvas)
        height = area.h // LARGE_ROWS
        shown = zip(standing.ranking[view.window], view.values[view.window], strict=True)
        for row, (player, cell) in enumerate(shown):
            box = Box(0, area.y + height * row, 128, height)
            canvas.text(place(standing, player), box.narrowed(right=101), PLAIN)
            draw_standing(canvas, box.narrowed(left=28), cell)

    return paged(View(values=standing_cells(standing), layout=draw), LARGE_ROWS)


def _last_round(table: Table, timer: Timer) -> View:
    scored = table.standing.rounds[-1]
    roomy = len(scored.seats) <= 8

    def draw(canvas: Canvas, view: View) -> None:
        frame(canvas, view)
        draw_gains(canvas, BODY if roomy else TALL_BODY, view.values, scored.gains.values())

    return View(
        _("Round {n}").format(n=scored.number),
        values=gain_cells(scored.gains, table.names),
        corner="" if roomy else on_click(_("mend")),
        footer=(on_click(_("mend")), on_turn(_("more"))) * roomy,
        hints=(on_click(_("mend")),),
        layout=draw,
    )


def spotlight(beneath: Screen, table: Table, button: int) -> Go:
    player = table.standing.at_button(button)
    if player is None:
        way_in = (
            _("Sit down for the next game")
            if table.standing.over
            else _("To join, hold the knob and pick Players")
        )
        raise Refused(_("No seat"), way_in)
    rounds = table.standing.rounds
    return Go(Spotlight(beneath, player, bool(rounds) and player in rounds[-1].seats))


@frozen
class Spotlight(Passing):
    """One player's score, and their line in the last round."""

    player: PlayerId
    has_a_line: bool = False

    @property
    def seconds(self) -> float:
        return LINE_SECONDS if self.has_a_line else super().seconds

    def turn(self, table: Table, steps: int) -> Go:
        if not self.has_a_line:
            return super().turn(table, steps)
        return Go(routes.mend(table, self.beneath, self.player))

    def view(self, table: Table, timer: Timer) -> View:
        standing, facts = table.standing, list[Text]()
        total, target = standing.totals[self.player], standing.rules.ending.target
        line: Text = ""
        if self.has_a_line:
            scored = standing.rounds[-1]
            number = _("R{n}").format(n=scored.number)
            points = signed(scored.gains[self.player].total)
            line = tuple(f"{number}: {did}  {points}" for did in last_line(table, self.player))
        if target and total < target and not standing.over:
            facts.append(either(_("{n} to go").format(n=target - total), f"/{target}"))
        button = standing.players[self.player].button
        click = on_click(_("play again")) if standing.over else _enter_hint(table)
        name = table.names[self.player]
        view = View(
            values=(Cell(name, str(total)),),
            lines=(place(standing, self.player), *facts),
            echo=line,
            footer=(_("Wrong?"), on_turn_mend()) * self.has_a_line,
            hints=(click, on_hold_menu()),
            lit=frozenset([button]),
            offers=(Offer("names", button),),
            layout=partial(self._lay_out, button in table.settings.display.far_side),
        )
        return view._replace(title=name, card=str(total), values=()) if table.real_type else view

    @staticmethod
    def _lay_out(turned: bool, canvas: Canvas, view: View) -> None:
        (cell,), (rank, *facts), area = view.values, view.lines, below_badge(canvas)
        room = area
        if view.echo:
            footer(canvas, *view.footer)
            canvas.text(view.echo, _LINE, (MEDIUM, SMALL))
            room = area._replace(h=_LINE.y - area.y)
        top = room._replace(h=room.h * 2 // 5)
        low = Box(0, top.y + top.h, 128, room.h - top.h)
        taken = canvas.text(rank, top, STRONG, "right")
        canvas.text(cell.label, top.narrowed(right=taken + 4), BIG)
        taken = canvas.text(cell.value, low._replace(w=80), (HUGE, LARGE))
        for fact in facts:
            canvas.text(fact, low.narrowed(left=taken + 4), PLAIN, "right")
        if turned:
            canvas.upside_down(area)
