"""A game from sitting down to the awards, and its menus."""

from dixit_scorekeeper.app.core.messages import Act
from dixit_scorekeeper.ui.screens.menus.joining import join
from dixit_scorekeeper.ui.state.changes import Choose
from tests.play.screens.walks.slips import NoDraft
from tests.play.screens.walks.steps import each_page, presses, quick_round


def seating(device, count):
    yield "seating-empty"
    device.play("p1 click")
    yield "seating-from-a-list"
    device.play("p1 " + presses(range(1, count + 1)) + " wait:5")
    yield "seating"
    device.play("cw " * 9).change(Choose("game.edition", "odyssey" if count > 8 else "dixit"))
    device.play("down:p1 p2 up:p1")
    yield "one-at-a-time"
    device.play("p1 hold")
    yield "seating-menu"
    device.pick("Names").play("click")
    yield "name-menu"
    device.play("click click cw cw cw cw click")
    yield "spelling"
    device.play("ccw " * 9 + "hold hold hold hold hold").pick("House rules")
    yield "house-rules"
    device.play("click cw cw cw ccw ccw ccw ccw hold cw " * 3).pick("More rules")
    yield "more-rules"
    device.play("click cw cw cw ccw ccw ccw ccw hold cw " * 5 + "hold").pick("Target").play("cw")
    yield "house-rule-dial"
    device.play("click").pick("All as usual").play("hold")
    device.pick("Statistics", "Hall of fame").pick("Past games")
    device.play("hold hold click click")
    yield "first-storyteller-list"
    device.play("hold")
    yield "first-storyteller"


def by_cards(device, count):
    device.sit(count)
    yield "home-first-round"
    device.play("click")
    yield "votes-empty"
    device.play("p1")
    yield "votes-storyteller"
    device.play("p2 click")
    yield "votes-missing"
    device.play("p2 p2 cw p2 p2 p2 " + "cw " * 13)
    yield "votes-no-vote"
    device.play("p2 " + "ccw " * 13 + "p2 cw " + presses(range(3, count + 1)) + " wait:5")
    yield "votes"
    device.play("click")
    yield "owners"
    device.play("click p2")
    yield "owners-own-card"
    device.play("cw")
    yield "owners-no-vote"
    device.play("p1 p1")
    yield "owners-too-many"
    device.play("p2")
    yield "review"
    device.play("p2")
    yield "review-reason"
    device.play("cw")
    yield "review-votes"
    device.play("click")
    yield "mend-vote"
    device.play("ccw")
    yield "mend-owner"
    device.play("hold")
    device.play("click click p1 hold").menu("Settings", "Way of entry", "Secret")
    device.menu("Players", "Storyteller").play("p3")
    yield "drop-votes"
    device.pick("Yes").menu("Undo: {what}", "Yes").menu("Undo: {what}", "Yes")
    device.menu("Players", "Storyteller").play("p3")
    yield "drop-undone"


def whole_game(device, count):
    device.sit(count).menu("Corrections", "Starting scores").play("cw cw")
    yield "starting-scores"
    device.play("click " * count + "click")
    yield "quick-first"
    device.play("click p2 p1")
    yield "quick"
    device.play("cw")
    yield "quick-no-vote"
    device.play("click")
    while device.screen != "Home":
        device.play("hold")
    device.change(NoDraft())
    for number, finders in enumerate((1, 0, count, 1, 1)):
        quick_round(device, finders)
        yield {1: "review-nobody", 2: "review-everyone"}.get(number)
        device.play("click")
    yield "home"
    device.play("p2")
    yield "spotlight"
    device.play("wait:7 cw")
    yield "track"
    device.play("cw")
    yield "large-standings"
    device.play("cw " * -(-count // 3))
    yield "race"
    device.play("cw")
    yield "last-round"
    device.play("cw down:knob wait:0.5")
    yield "holding"
    device.play("wait:0.4 up:knob")
    yield "menu"
    device.play("cw " * 12).pick("Undo: {what}")
    yield "undo"
    device.pick("Yes").menu("Corrections", "Redo: {what}").menu("Players", "Storyteller")
    yield "storyteller"
    device.pick("Skip {name}")
    yield from corrections(device, count)
    yield from players(device, count)
    yield from settings(device)
    while not device.status["over"]:
        quick_round(device, 1).play("click")
    yield from after_the_game(device, count)


def corrections(device, count):
    device.menu("Corrections")
    yield "corrections"
    device.pick("Points by hand").play("p1 cw cw")
    yield "points-by-hand"
    device.play("click").menu("Corrections", "Past rounds").play("click wait:5")
    yield "past-rounds"
    device.play("ccw ccw ccw click")
    yield "past-round"
    device.play("cw click cw click hold").pick("Yes")
    device.menu("Corrections", "Past rounds").play("ccw ccw ccw click cw").pick("{name} told")
    device.play("hold hold hold hold hold hold wait:5")


def players(device, count):
    device.menu("Players")
    yield "players"
    device.play("p2")
    yield "player"
    device.pick("Sit out").play("wait:5 click")
    yield "home-or-entry-with-one-away"
    if device.screen != "Home":
        device.play("hold" if device.screen == "Menu" else "p2 hold")
    device.menu("Players").play("p2").pick("Come back")
    device.menu("Players").play("p2").pick("Change seat")
    yield "change-seat"
    device.play("p3").menu("Players").play("p3").pick("Leave the game", "Yes").play("p3")
    yield "no-seat"
    device.menu("Players", "Someone joins").play("p1 click wait:5")
    yield "join-button"
    device.play("p3")
    yield "join-or-come-back"
    device.pick("Someone new").play("p1")
    yield "join-score"
    device.pick("Level with the last")
    if count == 12:  # only a way round the menu, such as the page's, can ask for a thirteenth
        device.send(Act(join))
    device.play("cw ccw")
    device.menu("Corrections", "Past rounds").play("cw " * 20 + "hold hold hold")


def settings(device):
    device.menu("Settings")
    yield "settings"
    device.pick("Language")
    yield "language"
    device.play("cw " * 13 + "ccw " * 13 + "hold").pick("Way of entry")
    yield "way-of-entry"
    device.play("hold").pick("Brightness")
    yield "brightness"
    device.play("hold").pick("Hardware", "Wiring test").play("p1 p3 cw cw down:p2")
    yield "wiring-test"
    device.play("up:p2 hold").pick("Set up again")
    yield "set-up-again"
    device.play("hold hold hold").pick("Power off", "No", "Game")
    yield "game-menu"
    device.pick("End game now", "No", "New game", "No", "House rules", "Rounds").play("hold")
    device.pick("Laps").play("hold hold")
    device.pick("How to play")
    yield from each_page(device, "how-to-play")
    device.play("hold hold")


def after_the_game(device, count):
    yield "game-over"
    device.play("cw " * (1 + -(-count // 3)))
    yield "award"
    device.play("cw " * 8 + "click")
    yield "same-players"
    device.play("hold").menu("Statistics")
    yield "statistics"
    device.pick("Each player")
    yield from each_page(device, "player-statistics")
    device.pick("The race").play("hold").pick("Hall of fame")
    yield "hall-of-fame"
    if device.screen == "Pages":
        device.play("hold")
    device.pick("Past games")
    yield "past-games"
    device.play("click").pick("Scores").play("hold")
    yield None  # its title is today's date
    device.pick("Delete", "No").play("hold hold hold").pick("Game", "Play on", "Target")
    yield "play-on"
    device.play("click")
    yield "game-reopened"
    device.menu("Undo: {what}", "Yes").play("click cw click").menu("Back to last game")
    device.play("click click p1").menu("Game", "End game now", "Yes")
    yield "shared-win"
