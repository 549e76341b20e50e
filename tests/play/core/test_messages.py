"""Messages that reach the core are saved, and its effects can be listened to."""

import ast
import re
from pathlib import Path

import pytest

import dixit_scorekeeper
from dixit_scorekeeper.app.core.effects import (
    GameWon,
    InputRefused,
    Light,
    ReadClock,
    RoundScored,
    Save,
    Show,
    Sound,
)
from dixit_scorekeeper.app.core.messages import Act, SaveEnded, Tell, Tick, Typed
from dixit_scorekeeper.app.core.scorekeeper import Scorekeeper
from dixit_scorekeeper.app.core.shown import TableShown
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.device.input.gestures import Click, Press
from dixit_scorekeeper.game.events import PointsByHand
from dixit_scorekeeper.ui.engine.screen import Go
from dixit_scorekeeper.ui.screens import news
from dixit_scorekeeper.ui.state.changes import Happen
from dixit_scorekeeper.ui.state.table import Table
from tests.support.cards import SlowCard, rounds_on_disk

QUICK = "game: {entry: quick, target: 9}"


def test_the_core_plays_with_no_pin_card_or_panel():
    core = Scorekeeper(Table(Settings(asks_for_the_box=False)), now=0.0)
    assert [type(effect) for effect in core.update(Tick(), 0.0)] == [Show, TableShown]
    for message in (Press(1), Press(2), Press(3), Click(), Press(2)):
        assert core.update(message, 1.0) == []
    save, *sounds = core.update(Tick(), 1.0)
    assert sounds == [Sound("press")] * 4
    assert isinstance(save, Save) and save.table.game.first_storyteller == 1
    core.update(SaveEnded(save, None), 1.1)
    assert [type(effect) for effect in core.update(Tick(), 1.1)] == [
        Show,
        Light,
        TableShown,
        ReadClock,
    ]
    assert "R1  Blue tells" in core.canvas.strings


def test_a_refusal_is_told_with_its_reason(switch_on):
    device = switch_on().sit(4)
    refusals = device.listen(InputRefused)
    device.play("click p2 p1")
    assert [each.notice.reason for each in refusals] == ["The storyteller does not vote"]


def test_a_round_is_told_once_it_is_saved(switch_on):
    device = switch_on(QUICK).sit(4).enter([1, 2, 2]).play("wait:1")
    card, on_disk = SlowCard(device), []
    device.sim.loop.subscribe(RoundScored, lambda _: on_disk.append(rounds_on_disk(device)))
    rounds = device.listen(RoundScored)
    device.sim.hands.click()
    device.sim.wait(2)
    assert rounds == []
    card.wait(0)
    device.play("wait:0")
    assert ([each.scored.totals for each in rounds], on_disk) == ([(3, 5, 0, 0)], [[1]])


def test_redo_corrections_and_restarts_score_no_round(switch_on):
    device = switch_on(QUICK).sit(4).score([1, 2, 2]).menu("Undo: {what}", "Yes").restart()
    rounds = device.listen(RoundScored)
    device.menu("Corrections", "Redo: {what}").menu("Corrections", "Past rounds").play(
        "click cw p3 p3"
    )
    assert device.play("click").scores != [3, 5, 0, 0]
    assert rounds == []


def test_the_same_round_entered_again_is_told(switch_on):
    device = switch_on(QUICK).sit(4).score([1, 2, 2]).menu("Undo: {what}", "Yes")
    rounds = device.listen(RoundScored)
    assert len(rounds) == 0 and device.score([1, 2, 2]) and len(rounds) == 1


@pytest.mark.parametrize("ending", ["points", "menu"])
def test_a_win_is_told_once(switch_on, ending):
    device = switch_on(QUICK).sit(4).score([1, 2, 2])
    wins = device.listen(GameWon)
    if ending == "points":
        device.score([2, 3, 3]).score([3, 2, 1])
    else:
        device.menu("Game", "End game now", "Yes")
    device.play("cw p1 wait:5 click click p1").menu("Statistics", "Past games")
    device.play("cw click").pick("Open this game", "Yes")
    assert device.status["over"]
    assert [each.game.standing.winners for each in wins] == [(1,)]


def test_a_change_that_came_as_no_gesture_is_saved(switch_on):
    def give_points(table, screen):
        return Go(screen, Happen(PointsByHand({2: 7})))

    assert switch_on().sit(4).send(Act(give_points)).restart().scores == [0, 0, 7, 0]


def test_a_typed_name_is_saved_and_is_ignored_where_none_is_asked(switch_on):
    device = switch_on().sit(3).send(Typed("Nobody"))
    device.menu("Players", "Blue", "Name", "Spell a name").send(Typed(" 小明\0\t Li "))
    names = [player["name"] for player in device.restart().status["players"]]
    assert names == ["Red", "小明 Li", "Green"]


def test_news_from_outside_wakes_the_panel_in_the_tables_language(switch_on):
    device = switch_on("language: de").play("wait:1000").send(Tell(news.saved_again))
    assert device.oled.on and "Gespeichert" in device.text


# Libraries that are set up by assignment, and the decorator that builds frozen classes.
NOT_OUR_OBJECTS = {"root", "pin", "Device", "message", "cls", "declared"}


def test_no_object_assigns_to_anothers_fields():
    found = [
        f"{path.name}:{node.lineno}"
        for path in Path(dixit_scorekeeper.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if (owner := ast.unparse(node.value)) not in {"self", *NOT_OUR_OBJECTS}
        if not re.search(r"\.pin$|pins\b", owner)  # gpiozero's pins
    ]
    assert found == []
