"""What the device itself has to say, outside any game."""

from dixit_scorekeeper.game.people import person_key
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.layout import STRONG, paragraph
from dixit_scorekeeper.ui.engine.screen import Notice
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.state.changes import RenamePerson
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import View
from dixit_scorekeeper.ui.wording.names import drawable

LONG_ENOUGH_TO_READ = 8.0
# Nobody may be looking while the device starts.
UNTIL_SOMEONE_LOOKS = 120.0


def stuck(table: Table, line: int | str) -> Notice:
    if not isinstance(line, int):
        what = _("A key is stuck") if line in ("ok", "done", "back") else _("The knob is stuck")
        return Notice(what, _("It is ignored until it works again"), LONG_ENOUGH_TO_READ)
    plays = not table.seating and not table.standing.over
    if plays and table.standing.at_button(line) is not None:
        advice = _("Button {n} is stuck. Pick your name from the list")
    else:
        advice = _("Button {n} is stuck. Use another one")
    return Notice(table.name_at(line), advice.format(n=line), LONG_ENOUGH_TO_READ)


def not_saved(cause: str) -> Notice:
    return Notice(_card_fault(cause), _("Play on, and leave the power on"), LONG_ENOUGH_TO_READ)


def _card_fault(cause: str) -> str:
    causes = {"full": _("The SD card is full"), "read-only": _("The SD card is read-only")}
    return causes.get(cause, _("Cannot save"))


def renamed(table: Table, wish: RenamePerson, failure: str | None) -> Notice:
    if failure:
        return Notice(_card_fault(failure), _("Nobody was renamed"), LONG_ENOUGH_TO_READ)
    in_config = {person_key(each.name) for each in table.settings.players if each.named}
    if person_key(wish.old) in in_config - {person_key(wish.new)}:
        return Notice(_("Renamed"), _("Change the name in the config too"), LONG_ENOUGH_TO_READ)
    return Notice(_("Renamed"))


def date_set(kept_by_the_chip: bool | None) -> Notice:
    """None where no chip is fitted."""
    if kept_by_the_chip:
        return Notice(_("Date set"))
    headline = _("Date set") if kept_by_the_chip is None else _("Clock chip failed")
    return Notice(headline, _("The date lasts until power off"), 5.0)


def cannot_read() -> Notice:
    return Notice(_("Cannot read the card"), _("Try again"), 4.0)


def saved_again() -> Notice:
    return Notice(_("Saved"))


def saving() -> Notice:
    return Notice(_("Saving…"))


def saves_vanish() -> Notice:
    reason = _("Games will be lost at power off")
    return Notice(_("Saves will not last"), reason, UNTIL_SOMEONE_LOOKS)


def nearly_full() -> Notice:
    advice = _("Save a backup, and delete old games")
    return Notice(_("SD card nearly full"), advice, UNTIL_SOMEONE_LOOKS)


def recovered(games: int, rounds: int | None, is_complete: bool = True) -> Notice:
    found = ngettext("{n} game recovered", "{n} games recovered", games)
    if rounds is not None:
        found += "\n" + ngettext("This one has {n} round", "This one has {n} rounds", rounds)
    headline = _("Save file damaged") if is_complete else _("Games are missing")
    return Notice(headline, found, UNTIL_SOMEONE_LOOKS)


def broken_config(line: int | None, cause: str) -> Notice:
    headline = _("Config, line {n}").format(n=line) if line else _("Config error")
    return Notice(headline, drawable(cause), UNTIL_SOMEONE_LOOKS)


def namesakes(first: int, second: int) -> Notice:
    reason = _("Buttons {first} and {second} have the same name")
    return Notice(
        _("Check the config"), reason.format(first=first, second=second), LONG_ENOUGH_TO_READ
    )


def fault() -> Notice:
    return Notice(_("Something went wrong"), _("Your scores are safe"), LONG_ENOUGH_TO_READ)


def battery_low() -> Notice:
    return Notice(_("battery low"), _("Plug in the charger soon"), LONG_ENOUGH_TO_READ)


def cannot_power_off() -> Notice:
    return Notice(_("Cannot power off"), _("Your scores are safe"), LONG_ENOUGH_TO_READ)


def newer_saves() -> View:
    """The only picture, when the games were saved by a later release than this one."""
    return _alone(_("Update needed"), _("A newer version saved these games. They are safe"))


def upgrading() -> View:
    """Shown while a new release brings many games into its own format."""
    return _alone(_("Updating…"), _("This can take a few minutes"))


def _alone(headline: str, words: str) -> View:
    def lay_out(canvas: Canvas, view: View) -> None:
        canvas.text(view.title, Box(0, 2, 128, 16), STRONG, "centre")
        paragraph(canvas, view.lines[0], Box(0, 22, 128, 40))

    return View(headline, lines=(words,), layout=lay_out)


def farewell(*, battery_empty: bool, saved: bool, cuts_power: bool) -> View:
    """The last picture. It stays lit after the system has halted, until the power is cut."""
    state = _("Saved") if saved else _("Cannot save")
    by_hand = _("Wait 20 seconds, then flip the switch")
    return _alone(
        _("Battery empty") if battery_empty and saved else state,
        _("It turns itself off in a moment") if cuts_power else by_hand,
    )
