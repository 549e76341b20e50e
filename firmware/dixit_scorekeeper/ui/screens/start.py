"""Which screen a table belongs on."""

from dixit_scorekeeper.ui import screens
from dixit_scorekeeper.ui.screen import Screen
from dixit_scorekeeper.ui.table import Table


def at_rest(table: Table) -> Screen:
    """Where menus return to."""
    if table.sitting.pending:
        return screens.seating.FirstStoryteller()
    if table.game is None or table.sitting.lineup is not None:
        return screens.seating.Seating()
    return screens.game_over.GameOver() if table.now.over else screens.home.Home()


def resume(table: Table) -> Screen:
    """Where power on returns to."""
    mark = table.sitting.bookmark
    if mark is None or table.game is None or not (table.sitting.draft or table.sitting.correction):
        return at_rest(table)
    match mark.step:
        case "votes":
            return screens.votes.Votes(mark.card)
        case "red card":
            return screens.votes.RedCard(mark.card)
        case "owners":
            return screens.owners.Owners()
        case "quick":
            return screens.quick.Quick()
        case "seconds":
            return screens.quick.Seconds()
        case "secret":
            return screens.secret.Secret()
        case "reveal":
            return screens.secret.Reveal()
        case "review":
            return screens.review.Review()
