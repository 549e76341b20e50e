"""The question that a new config must pass, on its own panel and with its own controls."""

from collections.abc import Callable

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.ui.engine.screen import Go, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.widgets import Confirm
from dixit_scorekeeper.ui.state.table import Table


@frozen
class KeepConfig(Confirm):
    """Yes takes a turn and a click, so it shows that both work.

    It leads nowhere, because the table behind it is a copy. Either answer restarts the program.
    """

    answer: Callable[[bool], None] = lambda keep: None

    def click(self, table: Table) -> Go:
        self.answer(self.yes)
        return Go(self)

    def hold(self, table: Table) -> Go:
        self.answer(False)
        return Go(self)


def ask_to_keep(back: Screen, answer: Callable[[bool], None]) -> Go:
    question, detail = _("Keep this config?"), _("If not, the old one returns in a minute")
    return Go(KeepConfig(back, question, detail, lambda table: Go(back), answer=answer))
