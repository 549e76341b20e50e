"""Players who come, go, move or take another button in the middle of a game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.people import keys_at, people_in, person_key
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.layout import paragraph
from dixit_scorekeeper.ui.drawing.lists import draw_picker
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.engine.who import Turning, Who, every_seat
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.happen import happen
from dixit_scorekeeper.ui.screens.past.renaming import rename_row
from dixit_scorekeeper.ui.screens.seating.naming import MOST_NAMES_OFFERED, name_menu
from dixit_scorekeeper.ui.screens.waiting import ask
from dixit_scorekeeper.ui.screens.widgets import Action, Confirm, Menu, Nested, Row
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Offer, Picker, Text, View, wordings
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.people import first_few, people_names, person_name
from dixit_scorekeeper.ui.wording.words import on_hold_back, on_turn, table_size


def menu(back: Screen) -> Screen:
    return Menu(back, _("Players"), _rows)


def _rows(table: Table) -> list[Row]:
    standing = table.standing

    def row(player: PlayerId) -> Row:
        def open_menu(table: Table, here: Screen) -> Go:
            return Go(Menu(here, table.names[player], lambda table: _actions(table, player)))

        if player in standing.gone:
            return Row(table.names[player], open_menu, _("gone"))
        state = _("sits out") if player in standing.sitting_out else ""
        return Row(table.names[player], open_menu, state, standing.players[player].button)

    everyone = [row(player) for player in (*standing.present, *sorted(standing.gone))]
    return everyone if standing.over else [Row(_("Someone joins"), join), *everyone]


def _event(event: ev.Event) -> Action:
    return lambda table, here: happen(table, event, here)


def _actions(table: Table, player: PlayerId) -> list[Row]:
    standing = table.standing

    def naming(*, partner: bool) -> Action:
        return lambda table, here: name_menu(
            here, standing.players, player, partial(happen, back=here), partner=partner
        )

    rows = _comings_and_goings(table, player, Row(_("Name"), naming(partner=False)))
    if standing.rules.mode == "team":
        rows.append(Row(_("Partner"), naming(partner=True)))
    return rows + [rename_row(each.name) for each in people_in(standing) if each.player == player]


def _comings_and_goings(table: Table, player: PlayerId, name: Row) -> list[Row]:
    standing = table.standing
    if standing.over:
        return [name]
    if player in standing.gone:
        return [Row(_("Come back"), lambda table, here: _come_back(table, here, player)), name]
    away = player in standing.sitting_out
    return [
        name,
        Row(_("Come back"), _event(ev.ComeBack(player)))
        if away
        else Row(_("Sit out"), _event(ev.SitOut(player))),
        Row(_("Leave the game"), lambda table, here: _leave(table, here, player)),
        Row(_("Change seat"), lambda table, here: _change_seat(table, here, player)),
        Row(_("Change button"), lambda table, here: _change_button(here, player)),
    ]


@frozen
class FreeButton(Nested):
    title: Text
    then: Callable[[Table, int, Screen], Go]

    def who(self, table: Table) -> Who:
        free = {
            n: name for n, name in every_seat(table).items() if table.standing.at_button(n) is None
        }
        return Who(self.title, free)

    def press(self, table: Table, button: int) -> Go:
        holder = table.standing.at_button(button)
        if holder is not None:
            raise Refused(table.names[holder], _("That button is taken"))
        return self.then(table, button, self)

    def click(self, table: Table) -> Go:
        raise Refused(self.title, _("Press a button that nobody uses"))

    def view(self, table: Table, timer: Timer) -> View:
        return View(
            question=self.title,
            lines=(_("Press a button that nobody uses"),),
            footer=(on_hold_back(),),
            offers=(Offer("free buttons"),),
        )


@frozen
class Joining(FreeButton):
    """The knob picks who it is, from those who have played before. Then they press."""

    regulars: Sequence[str]
    at: int = 0  # 0 is a guest, who goes by the button's name

    @property
    def name(self) -> str:
        return self.regulars[self.at - 1] if self.at else ""

    def who(self, table: Table) -> Who:
        return FreeButton.who(self, table)._replace(own=[Turning(self._label())])

    def turn(self, table: Table, steps: int) -> Go:
        return Go(replace(self, at=(self.at + steps) % (len(self.regulars) + 1)))

    def view(self, table: Table, timer: Timer) -> View:
        names = wordings(first_few(people_names(self.regulars)))
        return FreeButton.view(self, table, timer)._replace(
            picker=Picker(self._label()),
            footer=(tuple(on_turn(each) for each in names), on_hold_back()),
            hints=(on_turn(_("regulars")),),
            layout=self._lay_out,
        )

    @staticmethod
    def _lay_out(canvas: Canvas, view: View) -> None:
        assert view.picker is not None
        frame(canvas, view)
        draw_picker(canvas, view.picker, Box(0, 14, 128, 20))
        paragraph(canvas, view.lines[0], Box(0, 35, 128, 19), (MEDIUM, SMALL))

    def _label(self) -> Text:
        return person_name(self.name) if self.at else _("A guest")


def _neighbours(back: Screen, others: list[PlayerId], then: Callable[[PlayerId], Action]) -> Go:
    def rows(table: Table) -> list[Row]:
        return [
            Row(table.names[p], then(p), button=table.standing.players[p].button) for p in others
        ]

    return Go(Menu(back, _("Who is on your right?"), rows))


def _require_room(table: Table) -> None:
    if len(table.standing.present) >= table.standing.rules.most:
        raise Refused(_("The table is full"), table_size(table.standing.rules))


def join(table: Table, here: Screen) -> Go:
    _require_room(table)
    standing = table.standing
    last = min(standing.totals[player] for player in standing.present)

    def ask_who(table: Table, button: int, asked: Screen) -> Go:
        def is_back(player: PlayerId) -> Row:
            label = fill(_("{name} is back"), name=table.names[player])
            return Row(label, _event(ev.ComeBack(player)), str(standing.totals[player]))

        rows = [is_back(p) for p in sorted(standing.gone) if standing.players[p].button == button]
        if isinstance(asked, Joining) and asked.name:
            return seat(ev.Player(button, asked.name, named=True), asked)
        newcomer = table.newcomer_at(button, standing.players)
        if not rows:
            return seat(newcomer, asked)
        rows.append(Row(_("Someone new"), lambda table, here: seat(newcomer, here)))
        return Go(Menu(asked, _("Someone joins"), lambda table: rows))

    def seat(newcomer: ev.Player, asked: Screen) -> Go:
        def score(after: PlayerId) -> Action:
            join = ev.Join(newcomer, after)
            rows = [
                Row(_("From zero"), _event(join), "0"),
                Row(_("Level with the last"), _event(replace(join, score=last)), str(last)),
            ]
            if not last:
                return _event(join)
            return lambda table, here: Go(Menu(here, _("Starting scores"), lambda table: rows))

        return _neighbours(asked, list(standing.present), score)

    def offer(table: Table, known: Sequence[str]) -> Go:
        taken = keys_at(standing.players)
        free = [name for name in known if person_key(name) not in taken][:MOST_NAMES_OFFERED]
        if not free:
            return Go(FreeButton(here, _("Someone joins"), ask_who))
        return Go(Joining(here, _("Someone joins"), ask_who, tuple(free)))

    return ask(here, lambda archive: list(archive.names()), offer, if_unreadable=list[str]())


def _come_back(table: Table, here: Screen, player: PlayerId) -> Go:
    _require_room(table)
    if table.standing.at_button(table.standing.players[player].button) is None:
        return happen(table, ev.ComeBack(player), here)

    def on_another(table: Table, button: int, asked: Screen) -> Go:
        return happen(table, ev.ComeBack(player), asked, first=_to_button(table, player, button))

    return Go(FreeButton(here, _("Change button"), on_another))


def _leave(table: Table, here: Screen, player: PlayerId) -> Go:
    if len(table.standing.present) == 1:
        raise Refused(_("Too few players"), _("End game now"))
    leaves = fill(_("{name} leaves?"), name=table.names[player])
    detail = _("Their score leaves the standings")
    return Go(Confirm(here, leaves, detail, lambda table: happen(table, ev.Leave(player), here)))


def _change_seat(table: Table, here: Screen, player: PlayerId) -> Go:
    others = [other for other in table.standing.present if other != player]
    return _neighbours(here, others, lambda after: _event(ev.ChangeSeat(player, after)))


def _to_button(table: Table, player: PlayerId, button: int) -> ev.ChangeButton:
    return ev.ChangeButton(player, button, table.settings.colour_of(button))


def _change_button(here: Screen, player: PlayerId) -> Go:
    def move(table: Table, button: int, asked: Screen) -> Go:
        return happen(table, _to_button(table, player, button), asked)

    return Go(FreeButton(here, _("Change button"), move))
