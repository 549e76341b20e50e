"""Each person's page, renaming, tonight's tally and broken records."""

from datetime import timedelta

import pytest

from dixit_scorekeeper.app.core.effects import Save
from dixit_scorekeeper.app.core.messages import Act, Typed
from dixit_scorekeeper.app.runtime.stored_table import rename_person
from dixit_scorekeeper.game.events import EndNow, Join, Leave, Player, PointsByHand, Rename
from dixit_scorekeeper.store.store import NotSaved
from dixit_scorekeeper.ui.engine.screen import Go
from dixit_scorekeeper.ui.screens.home.home import Home
from dixit_scorekeeper.ui.state.changes import Happen, RenamePerson, Undo
from tests.support.cards import SlowCard, break_card
from tests.support.device import AN_EVENING
from tests.support.evenings import evening

SHORT = "{players: [Ana, Tom, Cy, Di], game: {entry: quick, rounds: 2}}"
# Ana tells, and then Tom. Each finds the other's card and fools the other two: 8 points each.
ROUNDS = ([1, 2, 2], [1, 1, 2])
AGAIN = "click click p1"


def hall(device):
    return {each.name: (each.wins, each.games) for each in device.store.people()}


def names(device):
    return [player["name"] for player in device.status["players"]]


def after_two_games(switch_on, **options):
    return switch_on(SHORT, **options).sit(4).score(*ROUNDS).play(AGAIN).score(*ROUNDS)


def ask_to_rename(device, old, new):
    return device.menu("Statistics", "People", old).play("click click click").send(Typed(new))


def test_a_persons_page(switch_on):
    device = after_two_games(switch_on)
    assert device.scores == [8, 8, 0, 0]
    device.menu("Statistics", "People", "Tom")
    assert device.text.startswith("1/2 Tom")
    assert device.text.endswith("2 Games 2 Wins 8 Best score 2 Streak")
    assert "Best at the clues of 2/2 → Ana Most fooled by → Nobody yet" in device.play("cw").text
    assert "Most fooled by 2x →" in device.play("hold").pick("Cy").play("click").text


def test_renaming_asks_first_and_then_reaches_every_game(switch_on):
    device = ask_to_rename(after_two_games(switch_on), "Tom", "Thomas")
    assert device.reading.question == "Rename?" and "Tom → Thomas in 2 games" in device.text
    assert "Tom" in hall(device.play("click"))
    assert "in the config too" in device.pick("Spell a name").send(Typed("Thomas")).pick("Yes").text
    device.menu("Undo: {what}", "Yes").score(ROUNDS[1]).restart()
    assert hall(device)["Thomas"] == (2, 2) and "Tom" not in device.store.names()


@pytest.mark.exhaustive
def test_a_new_name_in_one_game_is_merged_when_the_user_says_so(switch_on):
    device = after_two_games(switch_on)
    device.menu("Players", "Tom", "Name", "Spell a name").send(Typed("Thomas"))
    assert (hall(device)["Tom"], hall(device)["Thomas"]) == ((1, 1), (1, 1))
    device.menu("Statistics", "People", "Tom").play("click click").pick("Same as Thomas")
    assert device.reading.question == "Merge for good?"
    assert "Tom → Thomas in 1 game" in device.text
    assert hall(device.pick("Yes"))["Thomas"] == (2, 2) and "Tom" not in hall(device)


@pytest.mark.exhaustive
def test_two_who_sat_together_are_not_merged(switch_on):
    assert "Two people" in ask_to_rename(after_two_games(switch_on), "Tom", "ana").text


def test_renaming_keeps_a_half_entered_round(switch_on):
    device = switch_on(SHORT).sit(4).score(ROUNDS[0]).play("click p1")
    draft = device.send(Act(lambda table, screen: Go(Home()))).stage.table.sitting.draft
    assert draft.round.votes
    ask_to_rename(device, "Tom", "Thomas").pick("Yes").play("wait:1").restart()
    assert names(device)[1] == "Thomas" and device.stage.table.sitting.draft == draft


@pytest.mark.exhaustive
def test_renaming_reaches_those_who_have_sat_down(switch_on):
    device = after_two_games(switch_on).play("click click hold")
    device.menu("Statistics", "People", "Tom").play("click click click").send(Typed("Thomas"))
    assert names(device.pick("Yes").play("click p1")) == ["Ana", "Thomas", "Cy", "Di"]


def test_a_full_card_renames_nobody_and_says_so(switch_on, monkeypatch):
    def full(*_):
        raise NotSaved("full")

    device = after_two_games(switch_on)
    monkeypatch.setattr(device.store, "_write", full)
    ask_to_rename(device, "Tom", "Thomas").pick("Yes")
    assert "The SD card is full Nobody was renamed" in device.text and names(device)[1] == "Tom"
    monkeypatch.undo()
    assert hall(device.restart())["Tom"] == (2, 2)


def test_games_that_wait_for_the_card_are_renamed_too(switch_on, monkeypatch):
    device = switch_on(SHORT).sit(4).score(*ROUNDS)
    break_card(device, monkeypatch, "full")
    device.play(AGAIN).score(*ROUNDS).play(AGAIN).score(*ROUNDS).play("wait:9")
    assert "in 3 games" in ask_to_rename(device, "Tom", "Thomas").text
    device.go_to("Yes")
    monkeypatch.undo()
    assert hall(device.play("click").restart())["Thomas"] == (3, 3) and "Tom" not in hall(device)


def test_a_rename_is_one_save(switch_on):
    device = ask_to_rename(after_two_games(switch_on), "Tom", "Thomas").play("wait:1")
    saves = device.listen(Save)
    device.pick("Yes").play("wait:9")
    assert [save.table.standing.players[1].name for save in saves] == ["Thomas"]


def test_a_long_rename_is_not_taken_for_a_failing_card(switch_on):
    device = ask_to_rename(after_two_games(switch_on), "Tom", "Thomas")
    card = SlowCard(device)
    assert "not saved" not in device.pick("Yes").play("wait:60").text
    card.wait(0)
    assert "Renamed" in device.play("wait:0").text


def test_a_rename_reaches_someone_whose_joining_was_undone(switch_on):
    device = switch_on("{players: [Ana, Bo, Cy, Tom], game: {entry: quick}}")
    device.store.add([evening(1, ["Tom", "Di", "Ed"])])
    device.sit(3).change(Happen(Join(Player(4, "Tom", True), 2)))
    device.change(Undo()).change(RenamePerson("Tom", "Thomas")).restart().menu(
        "Corrections", "Redo: {what}"
    )
    assert names(device)[3] == "Thomas" and "Tom" not in device.store.names()


def test_a_rename_reaches_the_redo_list_of_an_earlier_game(switch_on):
    device = switch_on()
    undone = evening(1, ["Ana", "Bo", "Cy"], rounds=1).after(Rename(0, "Tom")).undo()
    device.store.add([undone, evening(2, ["Tom", "Di", "Ed"])])
    device.change(RenamePerson("Tom", "Thomas"))
    assert device.store.game(undone.id).redo().standing.players[0].name == "Thomas"


def test_a_rename_during_the_show_reaches_the_redo_list_that_a_hold_brings_back(switch_on):
    device = switch_on("game: {entry: reveal}").sit(3)
    device.change(Happen(Join(Player(4, "Tom", True), 2)), Undo()).play("click p2 p3")
    device.sim.hands.click()
    device.sim.loop.send(Act(lambda table, _: Go(device.stage.screen, RenamePerson("Tom", "Ed"))))
    device.sim.hands.hold()
    assert device.stage.table.game.undone[0].newcomer.name == "Ed"


@pytest.mark.parametrize(
    ("old", "seated"), [("Sam", ["Samuel", "Sam", "Cy"]), ("Sam (2)", ["Sam", "Samuel", "Cy"])]
)
@pytest.mark.parametrize("on_the_device", [True, False])
def test_one_of_two_namesakes_is_renamed_in_the_game_and_the_seating_alike(
    switch_on, old, seated, on_the_device
):
    device = switch_on("{players: [Sam, Sam, Cy], game: {entry: quick, rounds: 1}}")
    device.sit(3).score([1, 2]).play("click click wait:1")
    if on_the_device:
        device.change(RenamePerson(old, "Samuel"))
    else:
        rename_person(device.store, old, "Samuel")
    table = device.restart().stage.table
    for players in (table.standing.players, table.sitting.lineup, table.sitting.pending.players):
        assert [player.name for player in players] == seated


def test_nobody_takes_the_name_of_a_newcomer_who_has_sat_down_beside_them(switch_on):
    device = switch_on("players: [Ana, Zed, Cy]")
    device.store.add([evening(1, ["Ana", "Bo", "Cy"])])
    device.play("p1 p2").menu("Statistics", "People", "Ana").play("click click click")
    assert "Two people" in device.send(Typed("Zed")).text


def test_someone_who_left_a_past_game_can_be_named(switch_on):
    device = switch_on()
    device.store.add([evening(1, ["Ana", "Bo", "Cy", None], rounds=1).after(Leave(3))])
    device.menu("Statistics", "Past games").play("click").pick("Names", "Yellow", "Spell a name")
    assert "gone Di" in device.send(Typed("Di")).text and "Di" in device.store.names()


def test_a_past_game_is_amended_as_it_now_is_and_not_as_its_menu_read_it(switch_on):
    device = switch_on()
    device.store.add([evening(1, rounds=1)])
    device.menu("Statistics", "Past games").play("click").pick("Names", "Ana", "Spell a name")
    device.store.replace(evening(1, rounds=2))
    (game,) = device.send(Typed("Zoe")).store.games()
    assert (len(game.standing.rounds), game.standing.players[0].name) == (2, "Zoe")


def test_a_round_scored_while_the_card_renames_does_not_bring_the_old_name_back(switch_on):
    device = ask_to_rename(switch_on(SHORT).sit(4).score(ROUNDS[0]), "Tom", "Thomas")
    card = SlowCard(device)
    device.pick("Yes").score(ROUNDS[1])
    for _answer in range(3):
        card.wait(0)
        device.play("wait:1")
    assert device.restart().status["rounds"] == 2 and "Tom" not in device.store.names()


@pytest.mark.parametrize(
    ("rounds", "words", "rows"),
    [
        (1, "", ["Undo: {what}"]),
        (1, "click p1", ["Undo: {what}", "Yes"]),
        (0, "", ["Players", "Storyteller", "Cy"]),
    ],
    ids=["undo", "drop the votes", "drop the undone round"],
)
def test_a_question_that_is_open_while_the_card_renames_keeps_the_new_name(
    switch_on, rounds, words, rows
):
    device = switch_on(SHORT).sit(4).score(ROUNDS[0])
    if not rounds:
        device.menu("Undo: {what}", "Yes").play("wait:3")
    ask_to_rename(device.play(words).send(Act(lambda table, screen: Go(Home()))), "Tom", "Thomas")
    card = SlowCard(device)
    assert "No Yes" in device.pick("Yes").play("wait:3").menu(*rows).text
    for _answer in range(3):
        card.wait(0)
        device.play("wait:9")
    device.pick("Yes")
    for _answer in range(3):
        card.wait(0)
        device.play("wait:1")
    assert device.restart().status["rounds"] == 0
    assert names(device)[1] == "Thomas"


def tonight(device):
    return device.menu("Statistics", "Tonight").text


@pytest.mark.exhaustive
def test_tonight_goes_past_midnight_and_a_restart_but_not_past_a_long_break(switch_on):
    device = switch_on(SHORT, time=AN_EVENING - timedelta(hours=7)).sit(4).score(*ROUNDS)
    for hours in (0, 3, 6):
        device.time = AN_EVENING + timedelta(hours=hours)
        device.restart().play(AGAIN).score(*ROUNDS)
    assert "Tonight: 3 games" in tonight(device.restart())
    device.time += timedelta(hours=7)
    assert "No game has ended yet" in tonight(device.restart())


def test_with_no_date_tonight_is_what_ended_since_power_on(switch_on):
    device = after_two_games(switch_on, time=None)
    assert "Tonight: 2 games" in device.play("ccw ccw ccw").text
    assert "Tonight: 1 game " in tonight(device.restart().play(AGAIN).score(*ROUNDS))


def test_tonight_outlasts_an_import_of_older_games_and_a_restart(switch_on):
    device = switch_on(SHORT).sit(4).score(*ROUNDS)
    device.store.add(evening(seed) for seed in range(4))
    assert "Tonight: 1 game " in tonight(device.restart())


@pytest.mark.parametrize(("hours", "said"), [(5, "Tonight: 1 game "), (7, "No game has ended")])
def test_last_weeks_game_that_ended_tonight_is_tonights_after_a_restart(switch_on, hours, said):
    device = switch_on(SHORT, time=AN_EVENING - timedelta(days=7)).sit(4).score(ROUNDS[0])
    device.time = AN_EVENING
    device.restart().score(ROUNDS[1]).play("click click p1")
    device.time += timedelta(hours=hours)
    assert said in tonight(device.restart())


@pytest.mark.exhaustive
def test_a_device_that_is_left_on_forgets_the_evening(switch_on):
    device = switch_on(SHORT[:-1] + ", power: {off_after_minutes: off}}", time=None)
    device.sit(4).score(*ROUNDS).play("wait:21700 cw")
    assert "No game has ended yet" in tonight(device)


@pytest.mark.exhaustive
def test_tonight_finds_an_old_game_that_was_finished_tonight_and_reads_little_else(switch_on):
    device = switch_on(SHORT)
    device.store.add(evening(seed, rounds=1) for seed in range(8))
    read, recent = [], device.store.recent
    device.store.recent = lambda *window: read.append(window) or recent(*window)
    assert "No game has ended yet" in tonight(device) and read == [(3, 0)]
    device.pick("Past games", "#1 {name}").pick("Open this game").menu(
        "Game", "End game now", "Yes"
    )
    assert "Tonight: 1 game " in tonight(device)


def test_colours_count_tonight(switch_on):
    device = switch_on("game: {entry: quick, rounds: 1}").sit(3).score([1, 2]).play(AGAIN)
    assert "♛2 Blue 0 Red 0 Green" in tonight(device.score([1, 2]))


def finale(device):
    return " | ".join(device.play("wait:2").text for _ in range(12))


@pytest.mark.parametrize("before", [None, 7, 8])
def test_the_finale_announces_a_record_only_when_one_is_beaten(switch_on, before):
    device = switch_on(SHORT)
    if before:
        old = evening(1, ["Zed", None, None], rounds=1)
        gift = PointsByHand({0: before - old.standing.totals[0]})
        device.store.add([old.after(gift).after(EndNow())])
    shown = finale(device.sit(4).score(*ROUNDS))
    assert (
        ("Highest score ever!" in shown)
        == ("Tom 8 points before: Zed, 7" in shown)
        == (before == 7)
    )
    assert ("ever!" in shown) == (before == 7)


@pytest.mark.exhaustive
def test_the_finale_announces_a_streak(switch_on):
    shown = finale(after_two_games(switch_on))
    assert "Longest streak ever!" in shown and "Tom 2 wins in a row" in shown
