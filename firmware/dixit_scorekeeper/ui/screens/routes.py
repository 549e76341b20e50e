"""Links between folders of screens that would otherwise import each other.

Each function imports its screen when it is first called. That avoids circular imports, and the
first picture waits for one folder only.
"""

from collections.abc import Callable

from dixit_scorekeeper.game.rules import Rules
from dixit_scorekeeper.game.standing import Standing
from dixit_scorekeeper.ui.engine.screen import Go, Screen
from dixit_scorekeeper.ui.state.table import Bookmark, Table

# Between them, these import every screen. The device loads them after its first picture.
SCREEN_MODULES = tuple(
    f"{__package__}.{module}"
    for module in (
        *("seating.picking", "seating.first_storyteller", "home.home"),
        *("round.review", "round.secret", "round.counts"),
        *("home.show", "menus.main_menu"),
    )
)


def at_rest(table: Table) -> Screen:
    """Where menus return to."""
    if table.seating and not table.sitting.pending:
        if table.picks_people:
            return picking(table)
        from dixit_scorekeeper.ui.screens.seating.seating import Seating

        return Seating()
    if table.sitting.pending or _nobody_tells(table.standing):
        from dixit_scorekeeper.ui.screens.seating.first_storyteller import FirstStoryteller

        return FirstStoryteller()
    if table.standing.over:
        from dixit_scorekeeper.ui.screens.home.game_over import GameOver

        return GameOver()
    from dixit_scorekeeper.ui.screens.home.home import Home

    return Home()


def picking(table: Table) -> Screen:
    from dixit_scorekeeper.ui.screens.seating.picking import Picking

    return Picking()


def _nobody_tells(standing: Standing) -> bool:
    return standing.storyteller is None and standing.can_play and not standing.over


def resume(table: Table) -> Screen:
    """Where power on returns to."""
    mark = table.sitting.bookmark
    if mark is None or table.game is None or not (table.sitting.draft or table.sitting.correction):
        return at_rest(table)
    return step(mark)


def begin_round(table: Table) -> Go:
    from dixit_scorekeeper.ui.screens.round.entry import begin

    return begin(table)


def next_question(table: Table) -> Screen:
    from dixit_scorekeeper.ui.screens.round.entry import next_step

    return next_step(table)


def take_back(table: Table) -> Go:
    """From the show to the round's last question."""
    from dixit_scorekeeper.ui.screens.round.back import take_back

    return take_back(table)


def mend(table: Table, back: Screen, player: int | None = None) -> Screen:
    """The last round's lines, or this player's own."""
    from dixit_scorekeeper.ui.screens.round import mend

    return mend.lines(table, back) if player is None else mend.own_line(table, back, player)


def step(mark: Bookmark) -> Screen:
    """One of the screens that take a round."""
    from dixit_scorekeeper.ui.screens.round import (
        chosen,
        counts,
        listed,
        opening,
        owners,
        review,
        secret,
        votes,
    )  # fmt: skip

    match mark.step:
        case "votes":
            return votes.Votes(mark.card)
        case "red card":
            return votes.RedCard(mark.card)
        case "owners":
            return owners.Owners(mark.card)
        case "quick":
            return chosen.Quick(mark.card - 1)
        case "seconds":
            return opening.Seconds()
        case "secret":
            return secret.Secret()
        case "reveal":
            return secret.AllVotes()
        case "review":
            return review.Review()
        case "finders":
            return opening.Finders()
        case "twice":
            return opening.Twice()
        case "fooled":
            return chosen.Fooled(mark.card - 1)
        case "listed":
            return listed.Listed(mark.card - 1)
        case "counts":
            return counts.Counts()


def after_round(table: Table, before: Standing, *, reviewed: bool = True) -> Screen:
    """The show. A hold during it takes back a round that was not reviewed."""
    from dixit_scorekeeper.ui.screens.home.show import show_round

    return show_round(after_change(table, before), table, before, reviewed=reviewed)


def after_change(table: Table, before: Standing) -> Screen:
    """As `at_rest`, but a game that has just ended gets its finale."""
    from dixit_scorekeeper.ui.screens.home.game_over import GameOver

    return GameOver(fresh=True) if table.standing.over and not before.over else at_rest(table)


def main_menu(table: Table) -> Screen:
    from dixit_scorekeeper.ui.screens.menus.main_menu import main_menu

    return main_menu(table)


def players(table: Table) -> Screen:
    from dixit_scorekeeper.ui.screens.menus.players import menu

    return menu(at_rest(table))


def seating_menu(back: Screen) -> Screen:
    from dixit_scorekeeper.ui.screens.menus.main_menu import seating_menu

    return seating_menu(back)


def check_points(rules: Rules, seats: int, back: Screen, then: Callable[[], Go]) -> Screen:
    from dixit_scorekeeper.ui.screens.menus.second_hand import check_points

    return check_points(rules, seats, back, then)


def past_rounds(table: Table, at_round: int | None) -> Screen:
    from dixit_scorekeeper.ui.screens.menus import corrections

    return corrections.past_rounds(table, corrections.menu(main_menu(table)), at_round)
