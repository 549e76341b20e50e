"""Faults, refusals and whatever else an ordinary game never shows."""

import json
from dataclasses import replace

from dixit_scorekeeper.app.core.messages import Act, Tell
from dixit_scorekeeper.ui.engine.screen import Go, Notice
from dixit_scorekeeper.ui.engine.stage import Signs
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import news
from dixit_scorekeeper.ui.screens.waiting import Waiting, ask
from tests.play.screens.walks.steps import presses, quick_round


def faults(device, count):
    device.sit(count)
    stage = device.stage
    notices = {
        "stuck": news.stuck(stage.table, 2),
        "stuck-unseated": news.stuck(replace(stage.table, game=None), 2),
        "knob-stuck": news.stuck(stage.table, "switch"),
        "card-full": news.not_saved("full"),
        "card-read-only": news.not_saved("read-only"),
        "card-failing": news.not_saved("error"),
        "saves-vanish": news.saves_vanish(),
        "card-nearly-full": news.nearly_full(),
        "recovered": news.recovered(12, 7),
        "config-error": news.broken_config(
            14, "unknown key 'edtion' in game; did you mean 'edition'?"
        ),
        "config-missing": news.broken_config(None, "no such file"),
        "namesakes": news.namesakes(11, 12),
        "crash": news.fault(),
        "cannot-power-off": news.cannot_power_off(),
        "battery-low": news.battery_low(),
        "saving": news.saving(),
        # No gesture leads here: it stands in for a fault that the screens should have kept out.
        "impossible": Notice(stage.table.names[0], _("That cannot be right")),
    }
    for name, notice in notices.items():
        device.send(Tell(lambda notice=notice: notice))
        yield name
        device.play("cw ccw")
    device.send(Act(lambda table, here: Go(Waiting(here)))).play("wait:1")
    yield "reading"
    device.send(Act(lambda table, here: ask(here, lambda archive: None, then=None)))
    yield "cannot-read"
    stage.signs = Signs(battery=60)
    device.play("cw ccw")
    yield "battery"
    stage.signs = replace(stage.signs, battery=10, battery_low=True)
    device.play("cw ccw")
    yield "battery-sign"
    stage.signs = Signs(not_saved=True)
    device.put_up(stage.draw(device.sim.now)[0].view)
    device.play("wait:0")
    yield "not-saved-sign"
    device.put_up(news.upgrading())
    yield "upgrading"
    device.put_up(news.newer_saves())
    yield "newer-saves"
    device.put_up(news.farewell(battery_empty=True, saved=True, cuts_power=True))
    yield "battery-empty"
    device.menu("Power off", "Yes")
    yield "farewell"


def refusals(device, count):
    """Needs a deck that serves `count` and not eight."""
    device.play("ccw " * 4 + "p1")
    yield "too-few-pairs"
    device.play("p1")
    device.play("cw " * 4 + presses(range(1, 13)) + " click")
    yield "too-many-players"
    device.play("hold " + presses(range(9, 13)) + " click")
    yield "too-few-cards"
    device.play(presses(range(count + 1, 9)) + " click p12")
    yield "not-seated"
    device.play("p1 click p12")
    yield "not-in-this-game"
    device.play("hold hold p1")
    yield "use-the-knob"
    device.pick("Players").play("p2").pick("Change button").play("click p12")
    device.menu("Players").play("p12").pick("Name", "Spell a name").play("click " * 15)
    yield "name-too-long"
    device.play("ccw click").menu("Players").play("p3").pick("Name", "Spell a name")
    device.play("click " * 14 + "ccw click")
    yield "name-taken"
    # Undo and redo, by place: these rows are too long for some languages to say what they change.
    device.play("hold " * 19 + "hold click").pick("Yes").menu("Corrections").play("click")
    device.menu("Game", "End game now", "Yes").play("p11")
    yield "wait-for-the-next-game"


def tie(device, count):
    device.sit(count)
    quick_round(device, count).play("click")
    yield "home-tie"


def odd_clues(device, count):
    device.sit(count)
    for finders in (count, 0, *[1] * (count - 2)) * 2:
        quick_round(device, finders).play("click")
    device.menu("Game", "End game now", "Yes").menu("Statistics", "Awards").play("cw " * 7)
    yield "award-sphinx"


def old_games(device, count):
    device.sit(count)
    for _game in range(11):
        quick_round(device, 1).play("click click click p1")
    quick_round(device, 1).play("hold hold hold")
    device.menu("Statistics", "Past games").go_to("Older games")
    yield "older-games"
    device.play("click").go_to("Newer games").play("ccw ccw click").pick("Open this game").pick(
        "No", "Delete", "Yes"
    )
    yield "game-deleted"


def colours(device, count):
    device.sit(count).play("cw cw cw cw")
    yield "colours"
    device.play("cw")


def sound_and_ways(device, count):
    """Rows of Settings that only a piezo or a config brings."""
    settings = json.loads(device.config)
    for entry in ("reveal", "together"):
        more = {"players": [*"ABC"], "sound": {"pin": 12}, "game": {"entry": entry}}
        device.restart(json.dumps(settings | more)).menu("Settings", "Sound").play("wait:1")
        yield None
