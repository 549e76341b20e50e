"""The menu: undo, corrections, players who come and go, and rules of the house."""

from dixit_scorekeeper.ui.state.changes import Choose

QUICK = "game: {entry: quick}"


def test_an_evening_with_every_mishap(switch_on):
    device = switch_on("{players: [Ana, Bo, Cy, Di, Ed], game: {entry: quick}}").sit(4)
    device.score([1, 2, 2])  # Ana tells: Bo finds it and draws two votes
    assert device.scores == [3, 5, 0, 0]
    device.score([2, 2, 2])  # Bo tells: too easy
    assert device.scores == [5, 5, 2, 2]
    device.menu("Players", "Someone joins").play("p5 p4").pick("Level with the last")
    device.score([3, 3, 5, 1])  # Cy tells: Di and Ed find it, Ana chooses Ed, Bo chooses Ana
    assert device.scores == [6, 5, 5, 5, 6]
    device.menu("Players").play("p2").pick("Leave the game", "Yes")
    device.score([1, 3, 1])  # Di tells: nobody finds it
    assert device.scores == [10, 8, 5, 8]
    device.restart()
    # In round 2 Di had really chosen Ana's card: 3 each for Bo, Cy and Ana, and 1 more for Ana.
    device.menu("Corrections", "Past rounds", "R2  Bo told").play("cw p4 p4 click p1 click")
    assert device.scores == [12, 9, 3, 8]
    device.menu("Corrections", "Points by hand").play("p4 cw cw click")
    status = device.restart().status
    assert [(p["name"], p["score"], p["rank"]) for p in status["players"]] == [
        ("Ana", 12, 1),
        ("Cy", 9, 2),
        ("Di", 5, 4),
        ("Ed", 8, 3),
    ]
    assert (status["rounds"], status["storyteller"]) == (4, 5)
    assert "By hand: Di +2" in device.menu("Corrections", "Past rounds").text


def test_undo_and_redo_through_game_over_and_a_restart(switch_on):
    device = switch_on("game: {entry: quick, target: 7}").sit(4)
    history = [device.scores]
    for votes in ([1, 2, 2], [2, 2, 2], [3, 3, 3]):
        history.append(device.score(votes).scores)
    assert device.status["over"]
    for scores in reversed(history[:-1]):
        assert device.menu("Undo: {what}", "Yes").restart().scores == scores
    for scores in history[1:]:
        assert device.menu("Corrections", "Redo: {what}").scores == scores
    assert device.status["winners"] == [1, 2]


def test_clicking_on_through_a_question_throws_nothing_away(switch_on):
    device = switch_on(QUICK).sit(4).score([1, 2, 2])
    before = device.stage.table.game
    for rows in (["Undo: {what}"], ["Game", "End game now"], ["Game", "New game"], ["Power off"]):
        assert device.menu(*rows).play("click" + " hold" * len(rows)).screen == "Home"
    assert device.stage.table.game is before


def test_votes_are_dropped_only_after_asking(switch_on):
    device = switch_on().sit(4).play("click p2 p3 hold")
    assert device.menu("Corrections", "Points by hand").play("p1 cw click").stage.table.has_votes
    assert "Drop the votes?" in device.menu("Players", "Storyteller").play("p3").text
    assert device.pick("Yes").status["storyteller"] == 3
    assert not device.stage.table.has_votes


def test_another_storyteller_for_a_past_round_alters_no_other(switch_on):
    device = switch_on(QUICK).sit(4).score([1, 2, 2], [2, 2, 2])
    device.menu("Corrections", "Past rounds", "R1  Red told").play("cw").pick("Red told").play(
        "p4 p4 p4 p4 click"
    )
    assert (device.scores, device.status["storyteller"]) == ([4, 2, 4, 2], 3)


def test_a_correction_says_when_it_ends_or_reopens_the_game(switch_on):
    device = switch_on("game: {entry: quick, target: 5}").sit(4).score([1, 2, 2])
    device.menu("Corrections", "Past rounds", "R1  Red told").play("cw cw click ccw ccw click")
    assert "The game goes on" in device.text and not device.status["over"]
    device.menu("Corrections", "Past rounds", "R1  Red told").play("cw p4 ccw click p2 click")
    assert "That ends the game" in device.text and device.status["winners"] == [2]


def test_a_half_made_correction_survives_a_restart_beside_the_votes(switch_on):
    device = switch_on().sit(4).play("click p2 cw p3 p4 click p1 p2 click click p1 hold")
    device.menu("Corrections", "Past rounds", "R1  Red told").play("cw p2 ccw click wait:1")
    assert device.restart().play("p4 click").scores == [3, 4, 0, 1]
    assert device.stage.table.has_votes


def test_starting_scores_and_playing_on(switch_on):
    device = switch_on(QUICK).sit(3).menu("Corrections", "Starting scores")
    device.play("cw " * 28 + "click cw click click").score([1, 2])
    assert (device.scores, device.status["winners"]) == ([31, 5, 0], [1])
    assert "to 40" in device.menu("Game", "Play on", "Target").play("click").text
    assert not device.restart().status["over"]


def test_sitting_out_passes_the_turn_and_can_stop_play(switch_on):
    device = switch_on(QUICK).sit(4).menu("Players").play("p1").pick("Sit out")
    assert (device.status["storyteller"], device.status["sitting_out"]) == (2, [1])
    device.menu("Players").play("p2").pick("Sit out")
    assert "Too few players" in device.play("wait:4").text
    assert device.play("click").reading.title == "Players"
    device.play("p1").pick("Come back").score([1, 3])
    assert (device.scores, device.status["storyteller"]) == ([3, 0, 4, 0], 3)


def test_a_new_seat_and_a_new_button(switch_on):
    device = switch_on(QUICK).sit(4).score([1, 2, 2])
    device.menu("Players").play("p2").pick("Change button").play("p9")
    device.menu("Players").play("p4").pick("Change seat").play("p9")
    players = [(p["button"], p["name"], p["score"]) for p in device.status["players"]]
    assert players == [(1, "Red", 3), (9, "Black", 5), (4, "Yellow", 0), (3, "Green", 0)]


def test_a_name_follows_the_person_into_the_hall_of_fame(switch_on):
    device = switch_on("game: {entry: quick, target: 3}").sit(3).score([1, 2])
    device.menu("Players").play("p2").pick("Name", "Spell a name").play("cw click")
    device.play("cw " * 13 + "click " + "ccw " * 15 + "click")
    assert device.status["players"][1]["name"] == "Bo"
    device.play("click cw click p7 p8 p9").menu("Names").play("p8").pick("Bo")
    device.play("hold hold click p7").score([7, 8])
    assert "2/2 Bo" in device.menu("Statistics", "Hall of fame").text


def test_a_past_game_is_opened_again_or_deleted(switch_on):
    device = switch_on(QUICK).sit(4).score([1, 2, 2])
    device.menu("Game", "New game", "Yes").sit(3)
    device.menu("Statistics", "Past games", "#1 unfinished: {names}", "Open this game", "Yes")
    assert device.restart().scores == [3, 5, 0, 0]
    device.menu("Statistics", "Past games", "#1 unfinished: {names}", "Delete", "Yes")
    assert (device.restart().status["players"], device.store.count()) == ([], 1)


def test_a_game_keeps_its_rules_and_a_choice_wins_until_the_file_changes(switch_on):
    device = switch_on("game: {target: 20}").sit(4).menu("Game", "New game", "Yes")
    device.menu("House rules", "Target").play("cw click wait:1")
    assert device.restart("game: {target: 20, entry: quick}").stage.table.settings.game.target == 21
    assert device.restart("game: {target: 25}").stage.table.settings.game.target == 25
    assert device.stage.table.standing.rules.ending.target == 20
    assert (
        device.play("wait:1").restart("game: {target: 20}").stage.table.settings.game.target == 20
    )


def test_the_language_is_chosen_on_the_device_and_typed_names_stay(switch_on):
    device = switch_on("players: [Red, Green, Green]").sit(3)
    device.menu("Settings", "Language", "Français").play("wait:5").restart()
    assert {"Rouge", "Green", "Vert"} <= set(device.sim.scorekeeper.canvas.strings)
    assert device.status["players"][0]["name"] == "Red"


def test_a_knob_that_an_earlier_release_measured_still_counts_right(switch_on):
    device = switch_on().change(
        Choose("encoder.edges_per_detent", 2), Choose("encoder.reverse", True)
    )
    device.play("wait:1").restart().play("hold")
    first, hands = device.selected, device.sim.hands
    hands.encoder = type(hands.encoder)(edges_per_detent=2, reverse=True)
    hands.turn(1)
    assert device.selected != first
    hands.turn(-1)
    assert device.selected == first


def test_looking_at_a_house_rule_sets_none(switch_on):
    device = (
        switch_on().menu("House rules", "Target").play("click").pick("More rules", "Cards in deck")
    )
    assert device.play("click").stage.table.sitting.choices == {}
    device.play("click cw click").pick("Expansions").play("cw click")
    assert device.stage.table.next_rules.deck == 168
    assert device.play("hold").pick("All as usual").stage.table.sitting.choices == {}


def test_a_leaver_who_joins_again_gets_their_score_back(switch_on):
    device = switch_on(QUICK).sit(4).score([1, 2, 2])
    device.menu("Players", "Blue", "Leave the game", "Yes")
    assert device.menu("Players", "Someone joins").play("p2 click").scores == [3, 5, 0, 0]


def test_a_leaver_and_whoever_took_their_button_stay_apart_in_a_past_round(switch_on):
    device = switch_on(QUICK).sit(4).score([1, 2, 2])
    device.menu("Players", "Yellow", "Leave the game", "Yes")
    device.menu("Players", "Green", "Change button").play("p4")
    assert [name[0] for name in device.stage.table.names[2:]] == ["Yellow 4", "Yellow 3"]
    device.menu("Corrections", "Past rounds", "R1  Red told").play("cw").pick("Red told").play(
        "p2 p3 p4 p3"
    )
    assert device.play("hold").screen == "Quick"
    assert device.play("p3 click").stage.table.standing.totals == (2, 0, 3, 4)


def test_undone_rounds_are_not_dropped_unasked(switch_on):
    device = switch_on(QUICK).sit(4).score([1, 2, 2]).menu("Undo: {what}", "Yes")
    assert "gone for good" in device.menu("Players", "Storyteller").play("p3").text
    device.pick("No").play("hold hold hold").menu("Players", "Red", "Name", "Spell a name")
    assert device.play("click ccw click").menu("Corrections", "Redo: {what}").scores == [3, 5, 0, 0]


def test_seats_outlast_changes_to_the_last_game(switch_on):
    device = switch_on("game: {entry: quick, target: 3}").sit(3).score([1, 2])
    device.play("click cw click p4 p3").menu("Statistics", "Past games").play("click")
    device.pick("Names", "Blue", "Spell a name").play("click ccw click hold")
    device.pick("#1 A", "Delete", "Yes")
    assert [player.button for player in device.restart().stage.table.sitting.lineup] == [4, 3]


def test_one_person_cannot_take_two_seats(switch_on):
    device = switch_on("players: [A, Bo, Cy]").play("p2").menu("Names", "Bo", "Spell a name")
    device.play("click ccw click hold hold p1 p3 click")
    assert [player["name"] for player in device.status["players"]] == ["A", "Red", "Cy"]


def test_a_button_that_left_the_config_leaves_its_seat(switch_on):
    device = switch_on().play("p1 p2 p3 p9 click wait:1").restart("players: [A, B, C, D]")
    assert (device.screen, len(device.stage.table.sitting.lineup)) == ("Seating", 3)


def test_nor_by_a_leaver_who_comes_back_on_another_button(switch_on):
    device = switch_on(QUICK + "\nplayers: [Ana, Bo, Cy, Di, Eve]").sit(4)
    device.menu("Players", "Di", "Leave the game", "Yes")
    device.menu("Players", "Someone joins").play("p4").pick("Someone new", "Cy")
    device.score([1, 2, 2]).menu("Undo: {what}", "Yes").menu("Players", "Di", "Come back")
    assert "gone for good" in device.play("p5").text
    assert {each["name"]: each["button"] for each in device.pick("Yes").status["players"]}[
        "Di"
    ] == 5
