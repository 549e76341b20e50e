"""The winners, and the next game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.ui.boards.race import race_view
from dixit_scorekeeper.ui.engine.screen import Go, Screen
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.home.finale import (
    DRUM_ROLL_SECONDS,
    FINALE_SECONDS,
    again_footer,
    finale,
    winners,
)
from dixit_scorekeeper.ui.screens.home.home import large_pages, spotlight
from dixit_scorekeeper.ui.screens.past.game_pages import award_pages
from dixit_scorekeeper.ui.screens.past.results import result_pages
from dixit_scorekeeper.ui.screens.past.tonight import record_pages, tally_after
from dixit_scorekeeper.ui.screens.seating.same_players import SamePlayers
from dixit_scorekeeper.ui.screens.widgets import distinct
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Offer, View
from dixit_scorekeeper.ui.wording.words import on_hold_menu

DEAF_SECONDS = 2.0


@frozen
class GameOver(Screen):
    page: int = 0
    fresh: bool = False  # the game has just ended, so the finale plays
    turned_early: bool = False  # a fumbled click turns the knob too, so it stays deaf
    begins_at: float = 0.0

    @property
    def deaf_seconds(self) -> float:
        """A second click on "score it" must not wipe the winners off the screen."""
        return DEAF_SECONDS if self.fresh or self.turned_early else 0.0

    @property
    def busy_seconds(self) -> float:
        return FINALE_SECONDS if self.fresh else 0.0

    def interrupted(self, age: float) -> Screen:
        return replace(self, begins_at=age) if self.deaf_seconds else self

    def turn(self, table: Table, steps: int) -> Go:
        page = (self.page + steps) % (1 + len(_more_pages(table)))
        if self.begins_at < self.deaf_seconds:
            return Go(GameOver(page, turned_early=True, begins_at=self.begins_at))
        return Go(GameOver(page))

    def click(self, table: Table) -> Go:
        return Go(SamePlayers(GameOver()))

    def hold(self, table: Table) -> Go:
        return Go(routes.main_menu(table))

    def press(self, table: Table, button: int) -> Go:
        return spotlight(self, table, button)

    def view(self, table: Table, timer: Timer) -> View:
        if self.page:
            pages = _more_pages(table)
            lit = table.lights(table.standing.winners)
            view = pages[min(self.page, len(pages)) - 1]._replace(lit=lit)
        elif not self.fresh:
            view = winners(table)
        else:
            if self.begins_at < DRUM_ROLL_SECONDS:
                timer.cue("win", DRUM_ROLL_SECONDS)
            view = finale(table, timer, partial(_honours, table))
        return view._replace(offers=(Offer("sharing"),) * (not view.code)).with_hints(
            *again_footer(), on_hold_menu()
        )


def _honours(table: Table) -> list[View]:
    return [*record_pages(table, again_footer()), *award_pages(table.playing, again_footer())]


def _more_pages(table: Table) -> Sequence[View]:
    game, footer = table.playing, again_footer()
    race = [race_view(game)] if table.standing.rounds else []
    tonight = [*record_pages(table, footer), *tally_after(table, footer)]
    pages = [*award_pages(game, footer), *race, *tonight, *result_pages(game)]
    return distinct([*large_pages(table.standing), *pages], table)
