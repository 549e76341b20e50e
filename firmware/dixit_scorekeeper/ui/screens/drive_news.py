"""What the panel says about the USB drive, an update, and the check of the card."""

from collections.abc import Callable

from dixit_scorekeeper.game.copies import Clash
from dixit_scorekeeper.ui.engine.screen import Notice
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens.news import LONG_ENOUGH_TO_READ, UNTIL_SOMEONE_LOOKS, recovered
from dixit_scorekeeper.ui.wording.imports import clash_words, import_lines
from dixit_scorekeeper.ui.wording.names import drawable

_LONGEST_NAME = 20
# Seconds. The next notice waits for this one, so it must be gone by the next try.
_LOOK_UP_AND_READ = 20.0


def _refused(reason: str) -> Notice:
    return Notice(_("Nothing changed"), reason, _LOOK_UP_AND_READ)


def short_name(name: str) -> str:
    return drawable(name if len(name) <= _LONGEST_NAME else f"{name[:10]}…{name[-8:]}")


def _saved(*lines: str) -> Notice:
    return Notice(_("Saved"), "\n".join(lines), LONG_ENOUGH_TO_READ)


def _rescue_loaded(count: str) -> Notice:
    games = ngettext("{n} game recovered", "{n} games recovered", int(count))
    return Notice(_("Backup loaded"), games, UNTIL_SOMEONE_LOOKS)


def copies_differ(number: int, clash: Clash, others: int) -> Notice:
    words = clash_words(number, clash, lambda name: short_name(name) or "?")
    return Notice(_("The copies differ"), words + f" +{others}" * bool(others), _LOOK_UP_AND_READ)


def _bad_config(line: int | None, cause: str) -> Notice:
    where = _("Config, line {n}").format(n=line) if line else _("Config error")
    return _refused(f"{where}: {drawable(cause)}")


# The supervisor passes on one of these names, and the details that its function takes.
NOTICES: dict[str, Callable[..., Notice]] = {
    "config in use": lambda: _saved(_("New config in use")),
    "games taken": lambda *taken: _saved(*import_lines(*taken[:3])),
    "unused": lambda *names: Notice(
        # Translators: files on the USB drive. Their names follow.
        _("Not used"),
        "\n".join(map(short_name, names)),
        _LOOK_UP_AND_READ,
    ),
    "not confirmed": lambda: _refused(_("The new config was not confirmed")),
    "no change": lambda: Notice(_("Nothing changed")),
    "bad config": _bad_config,
    "bad backup": lambda cause: _refused(_("Bad backup: {cause}").format(cause=drawable(cause))),
    "unknown file": lambda name: _refused(_("Unknown file: {name}").format(name=short_name(name))),
    "empty file": lambda name: _refused(_("Empty file: {name}").format(name=short_name(name))),
    "one at a time": lambda: _refused(_("Copy one config or update at a time")),
    "unreadable": lambda: _refused(_("The drive could not be read")),
    "bad update": lambda: _refused(_("The update is damaged. Copy it again")),
    "needs flashing": lambda: _refused(_("This update needs a newly flashed card")),
    "up to date": lambda: _refused(_("This version is here already")),
    "older update": lambda: _refused(_("This update is older than the version in use")),
    "went back": lambda: Notice(
        _("Update failed"), _("The old version is back"), UNTIL_SOMEONE_LOOKS
    ),
    "cannot write": lambda: Notice(_("Cannot save"), _("Check the SD card"), UNTIL_SOMEONE_LOOKS),
    "games repaired": lambda games: recovered(int(games), None),
    "games not found": lambda: Notice(
        _("Games are missing"), _("The SD card is damaged. Nothing was erased"), UNTIL_SOMEONE_LOOKS
    ),
    "edits lost": lambda: Notice(
        _("Nothing changed"), _("The edits on the USB drive were lost"), UNTIL_SOMEONE_LOOKS
    ),
    "games unsaved": lambda: _refused(_("The latest games are not saved")),
    "rescued": lambda: Notice(
        _("Backup made"), _("The games are in a file on the SD card"), LONG_ENOUGH_TO_READ
    ),
    "not rescued": lambda: Notice(
        _("Backup failed"), _("Copy backup.json from the USB drive"), _LOOK_UP_AND_READ
    ),
    "rescue loaded": _rescue_loaded,
    "updating": lambda: Notice(_("Updating…"), _("It restarts by itself"), _LOOK_UP_AND_READ),
    "updated": lambda version: Notice(
        _("Updated"), _("Version {n}").format(n=version), UNTIL_SOMEONE_LOOKS
    ),
}
