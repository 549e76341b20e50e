"""Renaming a person in every game. Taking the name of another person merges the two."""

from collections.abc import Sequence
from functools import partial

from dixit_scorekeeper.game.people import person_key, sit_together
from dixit_scorekeeper.ui.drawing.sprites import ARROW
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Refused, Screen
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.seating.newcomers import MOST_NAMES_OFFERED
from dixit_scorekeeper.ui.screens.seating.spelling import spell
from dixit_scorekeeper.ui.screens.waiting import ask
from dixit_scorekeeper.ui.screens.widgets import Action, Confirm, Menu, Row
from dixit_scorekeeper.ui.state.archive import Renaming
from dixit_scorekeeper.ui.state.changes import RenamePerson
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Text
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.people import people_names, person_name


def menu(back: Screen, old: str) -> Go:
    def show(table: Table, known: Sequence[str]) -> Go:
        others = [name for name in known if person_key(name) != person_key(old)]

        def spelled(here: Screen, table: Table, new: str) -> Go:
            new = next((name for name in others if person_key(name) == person_key(new)), new)
            return _ask_first(here, old, new)

        def pick(new: str) -> Action:
            return lambda table, here: _ask_first(here, old, new)

        offered = others[:MOST_NAMES_OFFERED]
        rows = [Row(_("Spell a name"), lambda table, here: spell(here, partial(spelled, here)))]
        rows += [
            Row(fill(_("Same as {name}"), name=label), pick(name))
            for name, label in zip(offered, people_names(offered), strict=True)
        ]
        return Go(Menu(back, fill(_("Rename {name}"), name=person_name(old)), lambda table: rows))

    return ask(back, lambda archive: archive.names(), show)


def _ask_first(back: Screen, old: str, new: str) -> Go:
    def rename(table: Table) -> Go:
        # The menus behind this question still hold the old name.
        return Go(routes.at_rest, RenamePerson(old, new), Notice(_("Saving…")))

    def show(table: Table, plan: Renaming) -> Go:
        if sit_together(table.sitting.lineup or (), old, new) or (plan.shared and not plan.games):
            raise Refused(_("Two people"), _("They sat at the same table"))
        extent = ngettext("in {n} game", "in {n} games", plan.games)
        if plan.shared:
            extent = _("in {n} of {all} games").format(n=plan.games, all=plan.games + plan.shared)
        question = _("Merge for good?") if plan.merges else _("Rename?")
        return Go(Confirm(back, question, _change(old, new, extent), rename))

    return ask(back, lambda archive: archive.renaming(old, new), show)


def _change(old: str, new: str, extent: str) -> Text:
    before, after = person_name(old), person_name(new)
    return fill(f"{{old}} {ARROW} {{new}}\n{{extent}}", old=before, new=after, extent=extent)
