"""The offer to apply what a computer has written to the USB drive."""

from collections.abc import Callable

from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.ui.engine.screen import Go, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.drive_news import short_name
from dixit_scorekeeper.ui.screens.widgets import Confirm
from dixit_scorekeeper.ui.state.table import Table


@frozen
class ApplyEdits(Confirm):
    turned: bool = False

    @property
    def deaf_seconds(self) -> float:
        """It comes unasked, so a click in its first moment was meant for the screen before."""
        return 0.0 if self.turned else 0.7

    def turn(self, table: Table, steps: int) -> Go:
        return Go(replace(self, yes=steps > 0, turned=True))


def ask_to_apply(screen: Screen, name: str | None, others: int, apply: Callable[[], None]) -> Go:
    """With no name, this only takes an earlier question away."""
    back = screen.back if isinstance(screen, ApplyEdits) else screen
    if name is None:
        return Go(back)

    def then(table: Table) -> Go:
        apply()
        return Go(back)

    files = short_name(name) + f" +{others}" * bool(others)
    return Go(
        ApplyEdits(
            back, _("Apply the edits?"), f"{_('On the USB drive:')}\n{files}", then, yes=True
        )
    )
