"""Screens are worded for a knob and a button at each seat. Other builds get these words instead."""

import re
from functools import cache

from dixit_scorekeeper.ui.language import N_, Translate, speak, translated
from dixit_scorekeeper.ui.state.table import Table

WITH_A_STICK = {
    "The knob is stuck": N_("The stick is stuck"),
    "Use the knob here": N_("Use the stick here"),
    "Hide the screen and turn the knob": N_("Hide the screen and move the stick"),
    "Turn to the card that was marked red": N_("Pick the card that was marked red"),
    "To join, hold the knob and pick Players": N_("To join, pick Players in the menu"),
    "Hold the knob to go back and sit down": N_("Go back to sit down"),
    "Click the knob to go on to the owners": N_("Click to go on to the owners"),
    "Wait 20 seconds, then flip the switch": N_("Wait 20 seconds, then cut the power"),
    "Wrong? Hold the knob": N_("Wrong? Go back"),
    "Really your own card? Turn the knob: no vote": N_("Really your own card? Pick: no vote"),
}
WITH_NO_BUTTON = {
    "Really your own card? Turn the knob: no vote": N_("Really your own card? Pick: no vote"),
    "This one? Press your button": N_("This one? Click"),
    "No vote? Press": N_("No vote? Click"),
    "No second vote? Press": N_("No second vote? Click"),
    "Press to vote, or turn to change it": N_("Click to vote, or pick another"),
    "Partners sit opposite, and share a button, a vote and a score": N_(
        "Partners sit opposite, and share a vote and a score"
    ),
    "Change button": N_("Change colour"),
    "Votes on your card?": N_("Votes on whose card?"),
    "someone is away": "",
    "press: why?": "",
    "buttons jump": "",
}


def speak_for(table: Table, *, pointing: bool = False) -> None:
    """`pointing` is for a question that a seat with no button may have to answer."""
    settings = table.settings
    keys = settings.keys
    back_key = keys.back_label if keys.back is not None else ""
    no_button = pointing or not settings.buttons
    speak(
        settings.language, _translator(keys.replace_the_knob, back_key, no_button, table.real_type)
    )


@cache
def _translator(stick: bool, back_key: str, no_button: bool, fingers: bool) -> Translate:
    others = (WITH_A_STICK if stick else {}) | (WITH_NO_BUTTON if no_button else {})
    if fingers:
        from dixit_scorekeeper.ui.wording.page import WITH_FINGERS  # the gadget never needs them

        others = WITH_A_STICK | WITH_FINGERS

    def translate(message: str) -> str:
        message = others.get(message, message)
        words = message and translated(message)
        if back_key and message.startswith("hold: "):
            return re.sub("^[^:：]*?(?= ?[:：])", back_key, words)
        return words

    return translate if others or back_key else translated
