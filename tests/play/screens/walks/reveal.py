"""Entry as the table reveals, and the show that follows a round."""

from dixit_scorekeeper.ui.screens.home.payslip import payslip_pages
from dixit_scorekeeper.ui.screens.home.show import PAYSLIP_SECONDS
from tests.play.screens.walks.steps import presses


def watch(device, seconds):
    """Unlike a script, this does not wait for the show to end."""
    device.sim.wait(seconds)


def reveal_round(device, finders, lure=0):
    """All but the last input, which it returns. The first voters find the card."""
    status = device.status
    seats = [player["button"] for player in status["players"]]
    at = seats.index(status["storyteller"])
    voters = seats[at + 1 :] + seats[:at]
    owner, other = voters[lure], voters[lure - 1]
    words = ["click", *presses(voters[:finders]).split(), "click"]
    words += ["click"] * (status["edition"] == "odyssey" and len(seats) >= 7)
    words += [f"p{other if voter == owner else owner}" for voter in voters[finders:]]
    device.play(" ".join(words[:-1]))
    return words[-1]


def begin_show(device, word):
    hands = device.sim.hands
    hands.click() if word == "click" else hands.press(int(word[1:]))


def questions(device, count):
    count = max(4, count)
    device.sit(count).play("click")
    yield "finders-empty"
    device.play("p1")
    yield "finders-storyteller"
    device.play(presses(range(2, count + 1)) + " wait:5")
    yield "finders"
    device.play(presses(range(2, count + 1)) + " click")
    if device.screen == "Twice":
        device.play("click")
    yield "fooled"
    device.play("p2")
    yield "fooled-not-you"
    device.play("click p1")
    yield "fooled-storyteller"
    device.play("hold" + " hold" * (count > 8) + " p2 click" + " click" * (count > 8) + " cw")
    yield "fooled-no-vote"
    device.play("ccw ccw")
    yield "fooled-mend"
    device.play("hold wait:1")
    device.play("wait:1 down:p3 down:p2 up:p3 up:p2")
    yield "fooled-two-at-once"
    device.play("p2 " * (count - 3) + "wait:1 down:p2 down:p3")
    yield "show-two-at-once"
    device.play("up:p2 up:p3")


def two_votes(device, count):
    device.sit(count).play("click p3 click")
    yield "twice-empty"
    device.play("p2 p3")
    yield "twice"
    device.play("click p4")
    yield "fooled-again"
    device.play("hold")
    yield "fooled-gone-back"
    device.play("hold hold p4 click p2 p3 click" + " p2" * (count - 5))
    begin_show(device, "p2")
    watch(device, 0.9)
    yield "show-several"


def shows(device, count):
    """Needs a target of 30."""
    device.sit(count)
    begin_show(device, reveal_round(device, 1))
    pay = PAYSLIP_SECONDS * len(payslip_pages(device.stage.table))
    for name, seconds in (("verdict", 0.9), ("fooled", pay + 1.2), ("hop", 1.1)):
        watch(device, seconds)
        yield f"show-{name}"
    watch(device, device.stage.busy_until - device.sim.now - 0.4)
    yield "show-leader"
    device.play("wait:1")
    for finders, name in ((0, "show-nobody"), (count - 1, "show-everyone")):
        begin_show(device, reveal_round(device, finders, lure=1))
        watch(device, 0.9)
        yield name
        device.play("wait:0").menu("Undo: {what}", "Yes")
    device.menu("Corrections", "Points by hand")
    device.play("p1 " + "cw " * (25 - device.scores[0]) + "click").pick("Yes")
    begin_show(device, reveal_round(device, count - 1))
    watch(device, device.stage.busy_until - device.sim.now - 0.4)
    yield "show-match-point"
    button = device.status["storyteller"]
    device.play(f"wait:0 wait:20 p{button}")
    yield "own-line"
    device.play(f"cw p{button} p{button} p{button}" + f" p{button}" * (count > 8))
    yield "mend-scored"
    device.play("click")
    yield "correction-moved"
    device.play("wait:7").menu("Game", "End game now").play("cw")
    device.sim.hands.click()
    for name, seconds in (("drum-roll", 0.7), ("confetti", 1.4), ("award", 8.5)):
        watch(device, seconds)
        yield f"finale-{name}"


def other_prompts(device, count):
    """Needs second votes, entered by cards."""
    device.sit(count).play("click")
    yield "votes-two"
    device.play("p2 cw " + presses(range(3, count + 1)) + " ccw")
    yield "votes-any-seconds"
    device.play("p3 cw cw p3 ccw ccw p3 click wait:1 down:p1 down:p3 up:p1 up:p3")
    yield "owners-two-at-once"
    device.play("wait:5")
    yield "owners-story"
    device.play("p2 hold")
    yield "owners-gone-back"
    device.play("hold hold cw p2 click click p2 cw")
    for _guess in range(4):
        device.play("p2")
        yield None
    device.play("p2 click wait:7 p3 cw p3 p3 p3 p3 p3 p3 click")
    yield "correction-unmoved"
