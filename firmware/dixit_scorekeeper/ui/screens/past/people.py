"""Everyone who has played, and the page of each."""

from collections.abc import Sequence

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.careers import Career
from dixit_scorekeeper.ui.drawing.sprites import ARROW
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.past import renaming
from dixit_scorekeeper.ui.screens.waiting import ask
from dixit_scorekeeper.ui.screens.widgets import Action, Menu, Pages, Row, table_pages
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Cell, Text, View
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.people import people_names, person_name
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back

AT_A_TIME = 40


def menu(back: Screen) -> Go:
    def show(table: Table, names: Sequence[str]) -> Go:
        if not names:
            raise Refused(_("Nobody yet"), _("Finish a game with named players"))
        return Go(_list(back, names))

    return ask(back, lambda archive: archive.names(), show)


def _list(back: Screen, names: Sequence[str]) -> Screen:
    shown, rest = names[:AT_A_TIME], names[AT_A_TIME:]
    rows = [Row(label, _open(name)) for name, label in zip(shown, people_names(shown), strict=True)]
    if rest:
        rows.append(Row(_("More people"), lambda table, here: Go(_list(here, rest))))
    return Menu(back, _("People"), lambda table: rows)


def _open(name: str) -> Action:
    nothing_yet = Career(name, 0, 0, 0, 0, 0, 0, None, None)
    return lambda table, here: ask(
        here,
        lambda archive: archive.career(name) or nothing_yet,
        lambda table, career: Go(PersonPages(here, _pages(career), name=name)),
    )


@frozen
class PersonPages(Pages):
    name: str = ""

    def click(self, table: Table) -> Go:
        if self.page + 1 < len(self.pages):
            return super().click(table)
        return renaming.menu(self, self.name)


def _pages(career: Career) -> list[View]:
    name, nobody = person_name(career.name), _indented(_("Nobody yet"))
    # Translators: wins in a row up to now, and the most that there ever were.
    streak = _("{now} (best {best})").format(now=career.streak, best=career.longest_streak)
    facts = [
        Cell(_("Games"), str(career.games)),
        Cell(_("Wins"), str(career.wins)),
        Cell(
            _("Best score"), str(career.best) if career.games and career.best is not None else "-"
        ),
        Cell(_("Streak"), streak if career.longest_streak > career.streak else str(career.streak)),
    ]
    reads, fooled = career.reads_best, career.fooled_by
    rename = on_click(_("rename")), on_hold_back()
    others = [
        Cell(_("Best at the clues of")),
        _indented(person_name(reads.name), f"{reads.found}/{reads.heard}") if reads else nobody,
        Cell(_("Most fooled by")),
        _indented(person_name(fooled.name), f"{fooled.times}x") if fooled else nobody,
    ]

    return [*table_pages(name, facts), *table_pages(name, others, rename)]


def _indented(name: Text, value: str = "") -> Cell:
    return Cell(fill(ARROW + " {name}", name=name), value)
