"""The words on the panel name the controls that the build has."""

import pytest

from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.config.settings import LANGUAGES
from dixit_scorekeeper.ui.language import _, speak
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.wording import controls
from tests.play.screens.test_languages import forms, on_the_panel
from tests.support.lone import hat_config
from tools import catalogues


def speak_for(config):
    controls.speak_for(Table(parse_settings(config.encode(), "test")))


def test_no_message_sends_the_owner_of_a_stick_to_the_knob():
    messages = {forms(each.id)[0] for each in catalogues.messages() if on_the_panel(each)}
    speak_for(hat_config())
    assert not {each for each in messages if "knob" in _(each)}
    assert {*controls.WITH_A_STICK, *controls.WITH_NO_BUTTON} <= messages


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_hint_names_the_back_key_in_every_language(language):
    speak(language)
    action = _("hold: back").replace("：", ":").partition(":")[2]
    speak_for(f"language: {language}\n{hat_config('hat-adafruit')}")
    assert _("hold: back").startswith("#5") and _("hold: back").endswith(action) and action


def test_a_back_key_with_no_label_leaves_the_hold_in_the_hints():
    speak_for("keys: {back: 7}")
    assert (_("hold: back"), _("Use the knob here")) == ("hold: back", "Use the knob here")
