"""Looking through earlier games, and naming, resuming or deleting one."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.copies import Twin
from dixit_scorekeeper.game.events import Player, Rename
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Refused, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.news import LONG_ENOUGH_TO_READ
from dixit_scorekeeper.ui.screens.past import dates
from dixit_scorekeeper.ui.screens.past.game_pages import game_rows
from dixit_scorekeeper.ui.screens.past.results import result_pages
from dixit_scorekeeper.ui.screens.seating.naming import name_menu, partner_labels
from dixit_scorekeeper.ui.screens.waiting import ask
from dixit_scorekeeper.ui.screens.widgets import (
    Action,
    Confirm,
    Menu,
    Nested,
    Pages,
    Row,
    table_pages,
    text_page,
)
from dixit_scorekeeper.ui.state.changes import Amend, Delete, Open
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, Text, View
from dixit_scorekeeper.ui.wording.imports import twin_words, where_to_go_on
from dixit_scorekeeper.ui.wording.names import either, fill, joined, names_of
from dixit_scorekeeper.ui.wording.words import house_points_mark, on_click, on_hold_back

AT_A_TIME = 10

# The list of games, with the cursor on one that has just been changed.
InList = Callable[[Game], Screen]


def menu(back: Screen, skip: int = 0, here: Screen | None = None) -> Go:
    """One page of games. Each page takes the place of the last, so one hold leaves them all."""

    def show(table: Table, found: tuple[Sequence[Game], int, Mapping[str, Twin]]) -> Go:
        if not found[1]:
            raise Refused(_("Past games"), _("Nobody yet"))
        return Go(listed(*found))

    def listed(games: Sequence[Game], total: int, twins: Mapping[str, Twin], at: int = 0) -> Screen:
        def with_changed(game: Game) -> Screen:
            at = [each.id for each in games].index(game.id)
            return listed([*games[:at], game, *games[at + 1 :]], total, twins, at)

        numbered = [(game, total - skip - n) for n, game in enumerate(games)]
        rows = [_row(game, n, twins.get(game.id), with_changed) for game, n in numbered]
        if skip + AT_A_TIME < total:
            rows.append(Row(_("Older games"), lambda t, page: menu(back, skip + AT_A_TIME, page)))
        if skip:
            rows.append(Row(_("Newer games"), lambda t, page: menu(back, skip - AT_A_TIME, page)))
        return Menu(back, _("Past games"), lambda table: rows, at)

    return ask(
        here or back,
        lambda archive: (archive.recent(AT_A_TIME, skip), archive.count(), archive.twins()),
        show,
    )


def _row(game: Game, number: int, twin: Twin | None, in_list: InList) -> Row:
    if twin is None:
        return Row(_label(game, number), _open(game, number, in_list))
    # Translators: in a list of games. The game of that number is another copy of this one.
    beside = _("see #{n}").format(n=twin.other)
    page = text_page(_("Two copies"), twin_words(twin), [on_click(_("go on")), on_hold_back()])

    def explain(table: Table, here: Screen) -> Go:
        return Go(Foreword(here, page, _open(game, number, in_list)))

    return Row(either(_label(game, number), f"#{number}"), explain, beside)


@frozen
class Foreword(Nested):
    """One page to read on the way to something else."""

    page: View
    then: Action

    def click(self, table: Table) -> Go:
        return self.then(table, self.back)

    def view(self, table: Table, timer: Timer) -> View:
        return self.page


def _label(game: Game, number: int) -> Text:
    standing = game.standing
    if not standing.over:
        return _by_its_players(number, [standing.players[each] for each in standing.present])
    winners = [names_of(standing.players)[player] for player in standing.winners]
    return either(
        fill("#{n} {names}", n=number, names=joined(winners, " & ")),
        f"#{number} {_('Shared win')}",
        f"#{number}",
    )


def _by_its_players(number: int, players: Sequence[Player]) -> Text:
    """With as many of their names as fit."""
    names = names_of(players)
    label = f"#{number} {_('unfinished')}"
    some = (joined([*names[:count], "…"]) for count in (3, 2, 1) if count < len(names))
    return either(
        *(fill(label + ": {names}", names=each) for each in (joined(names), *some)), label
    )


def offer(table: Table, here: Screen, game_id: str, number: int, players: Sequence[Player]) -> Go:
    """An unfinished game has come in a backup. A game in progress is not interrupted for it."""
    names = joined(names_of(players))
    if table.game and not table.standing.over:
        detail = fill("{names}\n{how}", names=names, how=where_to_go_on())
        return Go(here, notice=Notice(f"#{number} {_('unfinished')}", detail, LONG_ENOUGH_TO_READ))
    resume = _resume(game_id)
    return Go(Confirm(here, _("Go on with this game?"), names, lambda table: resume(table, here)))


def _open(game: Game, number: int, in_list: InList) -> Action:
    def statistics(table: Table, here: Screen) -> Go:
        return Go(Menu(here, _("Statistics"), lambda table: game_rows(game)))

    def rows(table: Table) -> list[Row]:
        resume = [] if table.is_at(game.id) else [Row(_("Open this game"), _resume(game.id))]
        return [
            Row(_("Scores"), lambda table, here: Go(_scores(game, here))),
            *[Row(_("Statistics"), statistics)] * bool(game.standing.rounds),
            Row(_("Names"), lambda table, here: Go(_names(game, here, in_list))),
            *resume,
            Row(_("Delete"), _delete(game.id)),
            Row(_("Date"), _mend_date(game, in_list), dates.day_words(game)),
            Row(_("Share"), lambda table, here: Go(Pages(here, result_pages(game)))),
        ]

    return lambda table, here: Go(Menu(here, f"#{number}  {dates.day_words(game)}", rows))


def _scores(game: Game, back: Screen) -> Screen:
    standing, names = game.standing, names_of(game.standing.players)
    lines = [
        Cell(fill("{n} {name}", n=standing.rank(p), name=names[p]), str(standing.totals[p]))
        for p in standing.ranking
    ]
    title = house_points_mark(game.rules).capitalize() or _("Scores")
    pages = table_pages(title, lines)
    return Scores(back, [*pages, *result_pages(game)], leaves_from=len(pages) - 1)


@frozen
class Scores(Pages):
    """A click on the last of the scores goes back. Turning goes on to the pages for sharing."""

    leaves_from: int = 0

    def click(self, table: Table) -> Go:
        return Go(self.back) if self.page == self.leaves_from else super().click(table)


def _mend_date(game: Game, in_list: InList) -> Action:
    def keep(table: Table, time: datetime) -> Go:
        day = time.date().isoformat()
        amend = Amend(game.id, started=day)
        return Go(in_list(amend.to(game)), amend, Notice(f"{_('Date')}: {day}"))

    return lambda table, here: Go(dates.day_picker(table, here, game, keep))


def _names(game: Game, back: Screen, in_list: InList) -> Screen:
    standing = game.standing

    def named(table: Table, chosen: Rename) -> Go:
        amend = Amend(game.id, name=chosen)
        changed = amend.to(game)
        return Go(_names(changed, in_list(changed), in_list), amend)

    def row(label: Text, player: int, *, partner: bool = False) -> Row:
        def rename(table: Table, here: Screen) -> Go:
            return name_menu(here, standing.players, player, named, partner=partner)

        return Row(label, rename, _("gone") * (player in standing.gone))

    names, labels = names_of(standing.players), partner_labels(standing.players)
    rows = []
    for group in (standing.present, sorted(standing.gone)):
        rows += [row(names[player], player) for player in group]
        if game.rules.mode == "team":
            rows += [row(labels[player], player, partner=True) for player in group]
    return Menu(back, _("Names"), lambda table: rows)


def _resume(game_id: str) -> Action:
    def ask_first(table: Table, here: Screen) -> Go:
        def resume(table: Table) -> Go:
            return ask(here, lambda archive: archive.game(game_id), _opened)

        if table.game is None or table.standing.over:
            return resume(table)
        detail = (
            _("This round is half entered") if table.has_votes else _("This one stays unfinished")
        )
        return Go(Confirm(here, _("Open this game"), detail, resume))

    return ask_first


def _opened(table: Table, game: Game | None) -> Go:
    assert game is not None, "the stage has refused an answer of None"
    return Go(routes.at_rest, Open(game))


def _delete(game_id: str) -> Action:
    def delete(table: Table) -> Go:
        return Go(routes.at_rest, Delete(game_id), Notice(_("Deleted")))

    return lambda table, here: Go(
        Confirm(here, _("Delete this game?"), _("This cannot be undone"), delete)
    )
