"""House rules for the next game, and a new ending for this one."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from dixit_scorekeeper.game.events import ChangeEnding
from dixit_scorekeeper.game.points import POINT_RANGES
from dixit_scorekeeper.game.rules import EDITIONS, HOUSE_RULE_RANGES, Ending, HouseRules
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.happen import happen
from dixit_scorekeeper.ui.screens.widgets import Dial, Menu, Row
from dixit_scorekeeper.ui.state.changes import Choose, several
from dixit_scorekeeper.ui.state.choices import value_of
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.wording.points import Case, cases, number_words
from dixit_scorekeeper.ui.wording.words import ending_words

PLAY_ON_BY = 10
CHANGED = "*"  # beside points that are not the edition's


def menu(back: Screen) -> Screen:
    return Menu(back, _("House rules"), _rows)


def _rows(table: Table) -> list[Row]:
    """During a game, the ending is this game's. The rest always waits for the next."""
    rules = table.next_rules
    if table.seating or table.standing.over:
        rows = [
            _number(table, "target", _("Target"), rules.ending.target),
            _number(table, "rounds", _("Rounds")),
            _number(table, "laps", _("Laps")),
        ]
    else:
        rows = _ending_rows(table)
    rows += [
        Row(
            _("Points"),
            lambda t, here: Go(Menu(here, _("Points"), _cases)),
            CHANGED * bool(rules.house_points),
        ),
        Row(_("More rules"), lambda t, here: Go(Menu(here, _("More rules"), _rare_rows))),
    ]
    if rules != EDITIONS[rules.edition]:
        rows.append(Row(_("All as usual"), _as_usual))
    return rows


def _rare_rows(table: Table) -> list[Row]:
    def worded(key: str, label: str, words: Mapping[Any, str]) -> Row:
        return _dial_row(table, f"game.{key}", label, [*words], words.__getitem__)

    four_points = {None: _("usual"), "off": _("off"), "three": _("3 players"), "all": _("always")}
    rules = table.next_rules
    rows = [
        _number(table, "expansions", _("Expansions")),
        _number(table, "deck", _("Cards in deck"), rules.deck),
        worded("play_on_after_tie", _("Play on after a tie"), {False: _("No"), True: _("Yes")}),
    ]
    if rules.mode != "party":  # which has no decoys and no finders
        rows.append(_number(table, "bonus_cap", _("Bonus cap"), zero=_("off")))
        rows.append(worded("four_point_rule", _("4-point rule"), four_points))
    return rows


def _number(table: Table, key: str, label: str, start: int | None = None, zero: str = "0") -> Row:
    lowest, highest = HOUSE_RULE_RANGES[key]
    options = [*([] if key == "expansions" else [None]), *range(lowest, highest + 1)]

    def words(value: int | None) -> str:
        return _("usual") if value is None else str(value) if value else zero

    return _dial_row(table, f"game.{key}", label, options, words, start)


def _as_usual(table: Table, here: Screen) -> Go:
    usual = {key: value for key, value in vars(HouseRules()).items() if key != "points"}
    usual |= {f"points.{key}": None for key in POINT_RANGES}
    choices = (Choose(f"game.{key}", value) for key, value in usual.items())
    return Go(here, several(*choices), Notice(_("from the next game")))


def _cases(table: Table) -> list[Row]:
    rules = table.next_rules

    def row(case: Case) -> Row:
        rows = partial(_numbers, case)
        mark = CHANGED * any(key in rules.house_points for key in case.paid)
        return Row(case.title, lambda t, here: Go(Menu(here, case.title, rows)), mark)

    return [row(case) for case in cases(rules)]


def _numbers(case: Case, table: Table) -> list[Row]:
    rules = table.next_rules

    def row(key: str, label: str) -> Row:
        def words(value: int | None) -> str:
            return _("usual") if value is None else number_words(key, value)

        (lowest, highest), paid = POINT_RANGES[key], getattr(rules.points, key)
        options = [None, *range(lowest, highest + 1)]
        dial = _dial_row(table, f"game.points.{key}", label, options, words, paid)
        return Row(label, dial.action, words(paid) + f" {CHANGED}" * (key in rules.house_points))

    return [row(key, label) for key, label in case.paid.items()]


def ending_menu(back: Screen) -> Screen:
    return Menu(back, _("Ending"), _ending_rows)


def _ending_rows(table: Table) -> list[Row]:
    standing = table.standing
    ending, best = (
        standing.rules.ending,
        max(standing.totals[player] for player in standing.present),
    )

    def row(label: str, key: str, passed: int, step: int, build: Callable[[int], Ending]) -> Row:
        """Only endings that still lie ahead are offered."""
        current, highest = getattr(ending, key), HOUSE_RULE_RANGES[key][1]
        lowest = min(highest, max(1, passed + 1))
        start = (
            current if current and current >= lowest else min(highest, (passed // step + 1) * step)
        )

        def open_dial(table: Table, here: Screen) -> Go:
            def change(table: Table, value: int) -> Go:
                return happen(table, ChangeEnding(build(value)), here)

            bounds = (lowest, highest)
            return Go(
                Dial(
                    here,
                    label,
                    max(lowest, start),
                    bounds,
                    change,
                    note=lambda n: ending_words(build(n)),
                )
            )

        return Row(label, open_dial, str(current or ""))

    # A new target leaves the deck its say, unless the deck is what ended the game.
    on_deck = bool(ending.target) and ending.last_card and not standing.deck.ran_out
    return [
        row(_("Target"), "target", best, PLAY_ON_BY, lambda n: Ending(n, last_card=on_deck)),
        row(_("Rounds"), "rounds", len(standing.rounds), 1, lambda n: Ending(rounds=n)),
        row(_("Laps"), "laps", standing.laps.done, 1, lambda n: Ending(laps=n)),
    ]


def _dial_row(
    table: Table,
    key: str,
    label: str,
    options: Sequence[Any],
    words: Callable[[Any], str],
    start: object = None,
) -> Row:
    """A row that shows a setting and opens a dial over its options."""
    current = value_of(table.settings, key)

    def note(index: int) -> str:
        return _("from the next game")

    def open_dial(table: Table, here: Screen) -> Go:
        def keep(table: Table, index: int) -> Go:
            # A dial that was only looked at must not turn the edition's value into a house rule.
            if index == at:
                return Go(here)
            choice = Choose(key, options[index])
            if key == "game.expansions":  # which a deck size would overrule
                return Go(here, several(Choose("game.deck", None), choice))
            return Go(here, choice)

        at = options.index(start if current is None and start in options else current)
        return Go(
            Dial(here, label, at, (0, len(options) - 1), keep, lambda n: words(options[n]), note)
        )

    in_force = start if current is None else current
    return Row(label, open_dial, "–" if in_force is None else words(in_force))
