"""The words of the browser's page, round the screen. They are HTML text, so any length fits."""

from dixit_scorekeeper.ui.language import N_, _

# In real type these take the place of messages about the knob, beside the words for a stick.
WITH_FINGERS = {
    "Use the knob here": N_("Tap an answer on the screen"),
    "Hide the screen and turn the knob": N_("Hide the screen and pick your card"),
    "Turn to your card and press your own button": N_("Pick your card and press your own button"),
    "Press to vote, or turn to change it": N_("Press to vote, or pick another"),
    "Your vote? Press.\nTurn: next card": "Your vote? Press.",
    "Click the knob to go on to the owners": "",
    "R{n}": "Round {n}",
    "Same name twice. Hold: names": "Someone here has that name",
    "buttons jump": "",
}


def page_words() -> dict[str, str]:
    """By the keys that the files in web/page use."""
    return {**_controls(), **_tools(), **_troubles()}


def _controls() -> dict[str, str]:
    return {
        "title": _("Dixit scorekeeper"),
        "screen": _("Screen"),
        "players": _("Players"),
        "knob": _("Knob"),
        "click": _("Click the knob"),
        "hold": _("Hold the knob: menu or back"),
        "left": _("Turn left"),
        "right": _("Turn right"),
        "tapHint": _("Tap the knob"),
        "turnHint": _("Drag it round"),
        "holdHint": _("Hold it for the menu, or to go back"),
        # Translators: said by a screen reader, of a button whose light is on.
        "lit": _("lit"),
        # Translators: said by a screen reader, of the row that the knob is on.
        "selected": _("Selected: {row}"),
        "typeName": _("Type a name"),
        # Translators: a button that opens a field for this player's name.
        "nameOf": _("Type a name for {name}"),
        # Translators: a button beside a player's name, which corrects their part in the round.
        "mendFor": _("Mend for {name}"),
        # Translators: a button that shows the little screen and the knob, as on the real device.
        "asGadget": _("Show the gadget"),
        # Translators: said by a screen reader, of the arrows beside a choice.
        "earlier": _("Previous"),
        "later": _("Next"),
        "join": _("Someone joins"),
        "done": _("done"),
        "off": _("Switched off. Press any button to switch on."),
    }


def _tools() -> dict[str, str]:
    return {
        "more": _("Score sheet, backup and help"),
        "close": _("Close"),
        "sheet": _("Score sheet"),
        "thisGame": _("This game"),
        "allGames": _("All games"),
        "open": _("Open"),
        "share": _("Share"),
        "backup": _("Backup"),
        "backupNote": _("Games are kept in this browser only. A backup also opens on the gadget."),
        "saveBackup": _("Save a backup"),
        "loadBackup": _("Load a backup"),
        "added": _("Games added: {added}. Already here: {known}."),
        "badBackup": _("This file cannot be loaded as a backup."),
        "help": _("How to play"),
        "buttonsHelp": _("Each player takes a colour. The screen says what to do next."),
        "flat": _("Turn the names to face the players round the table"),
        "keys": _(
            "Keys: 1 to 9, 0, - and = are the players' buttons. The arrows turn the knob, "
            "Enter clicks it and Backspace holds it."
        ),
        "offline": _("Ready to play offline. You can add this page to your home screen."),
        "unofficial": _("Unofficial. Dixit belongs to Libellud."),
        "licences": _("Licences"),
    }


def _troubles() -> dict[str, str]:
    return {
        "loading": _("Loading…"),
        "cannotRun": _(
            "This browser cannot run the scorekeeper. Try a recent Chrome, Edge, Firefox or Safari."
        ),
        "cannotLoad": _("The scorekeeper did not load. Check the connection and try again."),
        "noAnswer": _("This browser's storage does not answer. Wait, or play without saving."),
        "tryAgain": _("Try again"),
        "fault": _("Something went wrong"),
        "elsewhere": _("The scorekeeper is open in another tab."),
        "playHere": _("Play here"),
        "unsavedElsewhere": _("The other tab could not save its game. Save a backup there first."),
        "playHereAnyway": _("Play here anyway"),
        "newerSaves": _("A newer version saved these games. They are safe"),
        "notSaved": _("Not saved: this browser's storage is full or blocked. Keep this tab open."),
    }
