"""What a table gets from a config that says nothing of entry or boxes."""

import re

import pytest

from dixit_scorekeeper.game.rules import EDITIONS
from tests.support.paths import PROJECT

MANUAL = (PROJECT / "docs/configuration.md").read_text()
SAMPLE = re.search(r"```yaml\n(.*?)```", MANUAL, re.S)[1]


@pytest.mark.parametrize("config", ["", SAMPLE], ids=["no config", "the manual's sample"])
def test_every_box_is_offered_and_the_round_asks_who_found_the_card(switch_on, config):
    device = switch_on(config, entry=None)
    offered = [device.play("cw").status["edition"] for _ in EDITIONS]
    assert sorted(offered) == sorted(EDITIONS)
    assert device.stage.table.settings.game.entry == "auto"
    assert device.sit(4).play("click").screen == "Finders"


@pytest.mark.parametrize("label", ["By cards", "Secret"])
def test_a_way_chosen_on_the_knob_outlasts_a_restart(switch_on, label):
    device = switch_on(entry=None).sit(4).menu("Settings", "Way of entry", label).play("wait:1")
    assert device.restart().stage.table.settings.game.entry == label.split()[-1].lower()
