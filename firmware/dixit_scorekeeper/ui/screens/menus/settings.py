"""Settings that can be chosen on the device."""

from dataclasses import replace

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.entry.ways import way_for
from dixit_scorekeeper.ui.drawing.sprites import FOUND, GLOBE
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Screen, clamp
from dixit_scorekeeper.ui.language import LANGUAGE_NAMES, _, current_language
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.menus import seats
from dixit_scorekeeper.ui.screens.menus.wiring import WiringTest, set_up_rows
from dixit_scorekeeper.ui.screens.past import dates
from dixit_scorekeeper.ui.screens.widgets import Action, Dial, Menu, Row
from dixit_scorekeeper.ui.state.changes import Choose
from dixit_scorekeeper.ui.state.choices import value_of
from dixit_scorekeeper.ui.state.table import Table

BRIGHTNESS_STEP = 10


def menu(back: Screen) -> Screen:
    return Menu(back, _("Settings"), _rows)


def _entry_names() -> dict[str, str]:
    return {
        "auto": _("Automatic"),
        "reveal": _("As revealed"),
        "together": _("Together"),
        "quick": _("Quick"),
        "cards": _("By cards"),
        "secret": _("Secret"),
    }


def _rows(table: Table) -> list[Row]:
    settings, language = table.settings, f"{GLOBE} {_('Language')}"
    both = (language,) if current_language() == "en" else (f"{language} / Language", language)
    rows = [Row(both, _languages)]
    if len(_ways_offered(table)) > 1:
        rows.append(Row(_("Way of entry"), _ways, _entry_names()[settings.game.entry]))
    rows.append(Row(_("Brightness"), _brightness, f"{settings.display.brightness}%"))
    if settings.sound.pin is not None:
        rows.append(Row(_("Sound"), _switch_sound, _("on") if settings.sound.enabled else _("off")))
    if not table.touch_screen:  # which has a clock of its own, and no wires
        hardware = Row(_("Hardware"), lambda t, here: Go(Menu(here, _("Hardware"), _hardware_rows)))
        rows += [dates.today_row(table), hardware]
    return rows


def _hardware_rows(table: Table) -> list[Row]:
    return [
        Row(_("Wiring test"), lambda t, here: Go(WiringTest(here))),
        *seats.settings_rows(table),
        *set_up_rows(table),
    ]


def _ways_offered(table: Table) -> dict[str, str]:
    """Three, and any other that was set before. Party and two dials have only their own way."""
    in_play = not table.seating and not table.standing.over
    rules = table.standing.rules if in_play else table.next_rules
    ways = ("auto", "cards", "secret", table.in_file.game.entry, table.settings.game.entry)
    if len({way_for(rules, rules.fewest, way) for way in ways}) == 1:
        return {}
    return {way: _entry_names()[way] for way in ways}


def _switch_sound(table: Table, here: Screen) -> Go:
    return Go(here, Choose("sound.enabled", not table.settings.sound.enabled))


def _pick_one(table: Table, back: Screen, title: str, key: str, names: dict[str, str]) -> Go:
    current = value_of(table.settings, key)

    def choose(value: str) -> Action:
        def act(table: Table, here: Screen) -> Go:
            later = key == "game.entry" and table.has_votes
            notice = Notice(_("from the next round") if later else names[value])
            return Go(routes.at_rest(table), Choose(key, value), notice)

        return act

    rows = [Row(name, choose(value), FOUND * (value == current)) for value, name in names.items()]
    return Go(Menu(back, title, lambda table: rows, list(names).index(current)))


def _languages(table: Table, here: Screen) -> Go:
    return _pick_one(table, here, f"{GLOBE} Language", "language", LANGUAGE_NAMES)


def _ways(table: Table, here: Screen) -> Go:
    return _pick_one(table, here, _("Way of entry"), "game.entry", _ways_offered(table))


@frozen
class Brightness(Dial):
    """The panel follows the knob, and a hold puts back what it was."""

    before: int = 0

    def turn(self, table: Table, steps: int) -> Go:
        value = clamp(self.value + steps * BRIGHTNESS_STEP, *self.bounds)
        return Go(replace(self, value=value), Choose("display.brightness", value))

    def hold(self, table: Table) -> Go:
        return Go(self.back, Choose("display.brightness", self.before))


def _brightness(table: Table, here: Screen) -> Go:
    standing, bounds = table.settings.display.brightness, (BRIGHTNESS_STEP, 100)
    return Go(
        Brightness(
            here,
            _("Brightness"),
            standing,
            bounds,
            lambda t, n: Go(here),
            "{}%".format,
            before=standing,
        )
    )
