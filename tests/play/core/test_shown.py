"""What listeners get: the table as it is shown, and each screen as data."""

from dixit_scorekeeper.app.core.shown import TableShown
from dixit_scorekeeper.ui.engine.plain_view import Action, Picker, Row, Value
from dixit_scorekeeper.ui.state.changes import RenamePerson
from tests.support.cards import SlowCard, rounds_on_disk

QUICK = "{players: [Ana, Tom, Cy, Di], game: {entry: quick, target: 9}}"


def standings(told):
    return [(s.player.name, s.total, s.place, s.gain and s.gain.total) for s in told[-1].seats]


def test_the_table_follows_a_round_undo_a_correction_and_a_rename(switch_on):
    device = switch_on(QUICK)
    told = device.listen(TableShown)
    device.play("p1 p2 p3 p4")
    assert (told[-1].phase, standings(told)[0]) == ("seating", ("Ana", None, None, None))
    device.play("click p1").score([1, 2, 2])
    scored = [("Ana", 3, 2, 3), ("Tom", 5, 1, 5), ("Cy", 0, 3, 0), ("Di", 0, 3, 0)]
    assert (standings(told), told[-1].storyteller, told[-1].rounds) == (scored, 2, 1)
    device.menu("Undo: {what}", "Yes")
    assert (standings(told)[1], told[-1].storyteller) == (("Tom", 0, 1, None), 1)
    device.menu("Corrections", "Redo: {what}").menu("Corrections", "Past rounds").play(
        "click cw p2 p2 click p3 click"
    )
    assert [total for _, total, _, _ in standings(told)] == device.scores == [0, 4, 3, 2]
    device.change(RenamePerson("Tom", "Ed"))
    assert standings(told)[1][0] == "Ed"
    device.menu("Game", "End game now", "Yes")
    assert (told[-1].phase, told[-1].storyteller) == ("over", None)


def test_the_open_question_is_told_and_nothing_is_told_twice(switch_on):
    device = switch_on("game: {entry: reveal}").sit(4)
    told = device.listen(TableShown)
    device.play("cw ccw wait:30 click p2 p3 click p2 wait:30")
    assert [each.question for each in told] == ["Who found Red's card?", "Who fooled Yellow?", ""]


def test_the_table_is_told_only_once_it_is_saved(switch_on):
    device = switch_on(QUICK).sit(4).enter([1, 2, 2]).play("wait:1")
    card, told = SlowCard(device), device.listen(TableShown)
    device.sim.hands.click()
    device.sim.wait(2)
    assert told == []
    card.wait(0)
    device.play("wait:0")
    assert standings(told)[1] == ("Tom", 5, 1, 5)


def test_a_game_that_changes_during_its_save_is_not_shown_until_it_is_saved_again(switch_on):
    device = switch_on(QUICK).sit(4).enter([1, 2, 2]).play("wait:1")
    card, told = SlowCard(device), device.listen(TableShown)
    hands = device.sim.hands
    for gesture in (hands.click, hands.click, *[lambda n=n: hands.press(n) for n in (2, 3, 3)]):
        gesture()
    hands.click()
    card.wait(0)
    device.sim.wait(0)
    assert (told, rounds_on_disk(device)) == ([], [1])
    card.wait(0)
    device.sim.wait(0)
    assert ([each.rounds for each in told], rounds_on_disk(device)) == ([2], [2])


def test_each_value_is_read_beside_its_label_on_every_page_of_home(switch_on):
    device = switch_on(QUICK).sit(4).score([1, 2, 2])
    scores = {Value("Tom", "5"), Value("Ana", "3"), Value("Cy", "0"), Value("Di", "0")}
    assert set(device.reading.values) == set(device.play("cw").reading.values) == scores
    assert set(device.play("cw").reading.values) == scores and "Di" not in device.text
    assert device.reading.actions == (
        *(Action("click", "enter votes"), Action("turn", "more"), Action("hold", "menu")),
    )


def test_a_menu_gives_every_row_and_the_turn_that_reaches_it(switch_on):
    device = switch_on("{game: {entry: quick}, players: [A, B, C, D], sound: {pin: 12}}").sit(4)
    device.menu("Settings").play("cw")
    screen = device.reading
    assert (screen.title, screen.rows[1]) == ("Settings", Row("Way of entry", "Quick", 0))
    sound = next(row for row in screen.rows if row.label == "Sound")
    assert "Date" not in device.text and screen.rows[4].label == "Date" and sound.value == "on"
    assert Row("Sound", "off", 0) in device.play("cw " * sound.steps + "click").reading.rows


def test_a_question_a_picker_and_a_refusal_are_data(switch_on):
    device = switch_on(QUICK)
    assert device.reading.picker == Picker("Dixit, to 9", True, True)
    assert device.play("p1 p2 p3 click p4").reading.notice[0] == "No seat"
    screen = device.play("p1").menu("Game", "End game now").reading
    assert (screen.question, screen.rows) == (
        "End the game?",
        (Row("No", "", 0), Row("Yes", "", 1)),
    )
    assert screen.actions == (Action("click", "choose"), Action("hold", "back"))
