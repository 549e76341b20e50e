"""The menus are short, and hold nothing twice and nothing that cannot be used."""

import pytest

from dixit_scorekeeper.ui.screens.widgets import Menu
from dixit_scorekeeper.ui.view import whole_of
from tests.support.lone import hat_config

EVERYTHING = "{game: {entry: quick, rounds: 3}, players: [A, B, C, D], sound: {pin: 12}}"
# These list whatever there is.
LISTS = ("Players", "Language", "Past rounds", "Storyteller", "Points", "Seats and buttons")


def menus_behind(screen, table):
    rows = {whole_of(row.label).strip("◍ "): row for row in screen.rows(table)}
    yield list(rows)
    for label, row in rows.items():
        if label not in (*LISTS, "Names", "Points by hand"):
            go = row.action(table, screen)
            if type(go.screen) is Menu and go.screen is not screen:
                yield from menus_behind(go.screen, table)


def labels(device):
    return [row.label for row in device.reading.rows]


@pytest.mark.parametrize("phase", ["playing", "over", "seating"])
def test_no_menu_has_more_than_seven_rows_and_no_row_is_in_two(switch_on, phase):
    device = switch_on(EVERYTHING, can_set_up=True).sit(4).score([1, 2, 2], [2, 3, 3])
    device.menu("Undo: {what}", "Yes")
    if phase != "playing":
        device.menu("Game", "End game now", "Yes", "Yes").play("wait:9")
    if phase == "seating":
        device.menu("Game", "New game").play("p1")
    device.play("hold")
    first, *others = menus = list(menus_behind(device.stage.screen, device.stage.table))
    assert len(others) >= 6 and max(map(len, menus)) <= 7
    assert first[0].startswith("Undo") == (phase != "seating")
    rows = [row for menu in menus for row in menu]
    # Playing on sets this game's ending, and the house rules then set the next game's.
    twice = {"Target", "Rounds", "Laps"} if phase == "over" else set()
    assert {row for row in rows if rows.count(row) > 1} == twice


def test_the_knob_offers_three_ways_of_entry_and_the_configs_own(switch_on):
    three = ["Automatic", "By cards", "Secret"]
    assert labels(switch_on(entry=None).menu("Settings", "Way of entry"))[:-1] == three
    assert labels(switch_on(entry="quick").menu("Settings", "Way of entry"))[:-1] == [
        *three,
        "Quick",
    ]


def test_a_build_or_a_game_is_offered_nothing_that_it_cannot_use(switch_on):
    hat = switch_on(hat_config()).menu("Settings")
    assert "Sound" not in labels(hat) and "Seats and buttons" not in labels(hat.pick("Hardware"))
    party = switch_on("game: {edition: party}").sit(6)
    assert "Way of entry" not in labels(party.menu("Settings"))
    assert "Bonus cap" not in labels(party.play("hold").pick("Game", "House rules", "More rules"))
    assert "Change button" not in labels(
        switch_on("players: [A, B, C]").sit(3).menu("Players", "A")
    )


def test_during_a_game_the_house_rules_change_its_ending_and_no_other(switch_on):
    table = switch_on().sit(3).menu("Game", "House rules", "Target").play("cw click").stage.table
    assert (table.standing.rules.ending.target, table.next_rules.ending.target) == (31, 30)


def test_a_past_games_new_date_leads_back_to_the_list(switch_on):
    device = switch_on("game: {entry: quick, rounds: 1}").sit(3).score([1, 2])
    device.menu("Statistics", "Past games").play("click").pick("Date").play("click click cw click")
    assert device.reading.title == "Past games"
    assert "2026-03-02" in device.play("click").reading.title
