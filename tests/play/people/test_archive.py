"""Looking at earlier games: always the newest copy, and never at the cost of input."""

import random
import sqlite3
import threading
from dataclasses import replace

import pytest
from gpiozero.pins.mock import MockFactory

from dixit_scorekeeper.app.runtime.archive import NewestGames
from dixit_scorekeeper.app.runtime.live import live
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.device.input.gestures import Click, Hold, Turn
from dixit_scorekeeper.game import game as game_module
from dixit_scorekeeper.game.events import Rename
from dixit_scorekeeper.sim.oled import EmulatedOled, stand_in_bus
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.engine.plain_view import selected
from tests.support.cards import SlowCard, break_card, rounds_on_disk
from tests.support.evenings import evening

QUICK = "game: {entry: quick}"


def two_rounds_with_one_on_the_card(switch_on, monkeypatch):
    device = switch_on(QUICK).sit(4).score([1, 2, 2])
    break_card(device, monkeypatch, "full")
    return device.score([2, 3, 3]).play("wait:9")


def test_naming_a_player_on_a_full_card_keeps_every_round(switch_on, monkeypatch):
    device = two_rounds_with_one_on_the_card(switch_on, monkeypatch)
    device.menu("Statistics", "Past games").play("click").pick("Names", "Red", "Spell a name")
    assert device.play("click ccw click").status["rounds"] == 2
    monkeypatch.undo()
    status = device.play("wait:6").restart().status
    assert (status["rounds"], status["players"][0]["name"]) == (2, "A")


def test_a_game_opened_again_on_a_full_card_keeps_every_round(switch_on, monkeypatch):
    device = two_rounds_with_one_on_the_card(switch_on, monkeypatch)
    device.menu("Game", "New game", "Yes").sit(3).menu("Statistics", "Past games")
    assert "#2 unfinished" in device.text
    assert device.play("cw click").pick("Open this game", "Yes").status["rounds"] == 2
    monkeypatch.undo()
    assert rounds_on_disk(device.play("wait:6")) == [2, 0]


@pytest.mark.parametrize("seed", range(15))
def test_the_shelf_reads_as_the_card_will_once_all_is_saved(tmp_path, seed):
    dice = random.Random(seed)

    def any_game(number):
        game = evening(100 * seed + number, dice.sample(["Ana", "Bo", "Cy", "Di", None], 4))
        return game.undo() if dice.random() < 0.3 else game

    def seen(archive):
        windows = [(limit, offset) for limit in (1, 3, 30) for offset in range(9)]
        games = [archive.recent(*window) for window in windows]
        return archive.count(), games, [record[:4] for record in archive.people()]

    stored = [any_game(number) for number in range(dice.randrange(6))]
    unsaved = {}
    for game in dice.sample(stored, dice.randint(0, len(stored))):
        unsaved[game.id] = dice.choice([None, game.undo(), game.after(Rename(0, "Eve"))])
    for game in map(any_game, range(10, 10 + dice.randrange(4))):
        unsaved[game.id] = dice.choice([game, game, None])
    with Store.open(tmp_path) as store:
        store.add(stored)
        before = seen(NewestGames(store, unsaved))
        for game_id, game in unsaved.items():
            store.replace(game) if game else store.delete(game_id)
        assert before == seen(store)


def test_input_goes_on_while_the_card_is_busy_and_a_late_answer_is_dropped(switch_on):
    device = switch_on(QUICK).sit(4).menu("Statistics").go_to("Past games").play("wait:1")
    card = SlowCard(device)
    assert "Reading" in device.play("click wait:1").text
    assert device.play("ccw").selected == "Hall of fame"
    card.wait(0)
    assert device.play("wait:1").selected == "Hall of fame"


def test_a_card_that_cannot_be_read_is_named_and_a_name_can_still_be_spelled(
    switch_on, monkeypatch
):
    def unreadable(*_):
        raise sqlite3.OperationalError("database is locked")

    device = switch_on().sit(3)
    monkeypatch.setattr("dixit_scorekeeper.app.runtime.archive.NewestGames.__init__", unreadable)
    assert "Cannot read the card" in device.menu("Statistics", "Hall of fame").text
    device.play("hold hold").menu("Players", "Red", "Name", "Spell a name").play("click ccw click")
    assert device.status["players"][0]["name"] == "A"


def test_with_real_threads_a_locked_file_does_not_hold_up_the_loop(tmp_path):
    factory, settings = MockFactory(), Settings()
    bus = stand_in_bus(settings.display, EmulatedOled(), factory)
    with (
        Store.open(tmp_path) as store,
        live(settings, store, factory=factory, bus=bus) as (loop, _),
    ):
        other, readers = sqlite3.connect(store.path), []
        plain = store.people
        store.people = lambda _: readers.append(threading.current_thread().name) or plain()
        other.execute("BEGIN EXCLUSIVE")
        for message in (Hold(), Turn(2), Click(), Click(), Turn(1)):
            loop.send(message)
        loop.step()
        assert selected(loop.scorekeeper.canvas.view) == "Past games"
        other.close()
    assert readers == ["card"]


def test_a_game_that_names_no_first_storyteller_asks_for_one(switch_on):
    device = switch_on(QUICK)
    device.store.add([replace(evening(1, [None] * 4), events=(), first_storyteller=None)])
    device.menu("Statistics", "Past games").play("click").pick("Open this game")
    assert "Who tells first?" in device.play("click").text
    assert device.restart().menu("Back").play("p3").status["storyteller"] == 3
    assert device.score([3, 4, 4]).scores == [0, 0, 3, 5]
    device.menu("Undo: {what}", "Yes").menu("Undo: {what}", "Yes")
    assert device.screen == "FirstStoryteller"


def test_turning_in_the_menu_after_an_undo_replays_nothing(switch_on, monkeypatch):
    device = switch_on(QUICK).sit(4).score([1, 2, 2], [2, 3, 3]).menu("Undo: {what}", "Yes")
    monkeypatch.setattr(game_module, "replay", None)
    assert "Redo: Round 2" in device.menu("Corrections").play("cw cw ccw").text


def test_one_hold_leaves_past_games_from_any_page(switch_on):
    device = switch_on()
    device.store.add(evening(seed, [None] * 3) for seed in range(25))
    device.menu("Statistics", "Past games", "Older games", "Older games")
    assert device.selected.startswith("#5 ")
    assert device.pick("Newer games").selected.startswith("#15 ")
    assert device.play("hold").selected == "Past games"
