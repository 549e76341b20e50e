"""The other editions and ways of entry."""

from tests.play.screens.walks.steps import each_page, presses, quick_round


def secret(device, count):
    device.sit(count).play("click p3 p2 click wait:5")
    yield "secret-hidden"
    device.play("cw")
    yield "secret"
    device.play("wait:2")
    yield "secret-turned-over"
    for voter in range(2, count + 1):
        for _vote in range(2 if count > 8 else 1):
            device.play("cw " * (count + 3 if voter == 2 else voter) + f"p{voter}")
    yield "reveal"
    device.play("p1 hold")
    before = dict(device.stage.table.sitting.draft.shown)
    while device.screen != "AllVotes" or device.stage.table.sitting.draft.round.votes == before:
        device.play("hold" if device.screen == "AllVotes" else f"cw p{count}")
    yield "secret-changed"


def second_votes(device, count):
    device.sit(count).enter([1, 1, *[2] * (count - 4), 0])
    yield "second-votes"
    device.play("p1 p4")
    yield "second-vote-owner"
    device.play("click p2 p3 p4 click cw p3 p3")
    yield "mend-second-vote"


def party(device, count):
    device.sit(count).menu("Game", "How to play")
    yield from each_page(device, "how-to-play-party")
    device.play("hold hold click p1 cw p2 p3 cw " + presses(range(4, count + 1)) + " click cw")
    yield "red-card"
    device.play("click p1 p2 p4 wait:5")
    yield "review-party"
    device.play("cw click " + "cw " * 13 + "hold cw").pick("Red card: {card}").play("click click")
    yield "home-party"
    for _round in range(count - 1):
        device.play(
            "click p1 cw p2 p3 cw " + presses(range(4, count + 1)) + " click cw click click"
        )
    device.menu("Statistics", "Awards").play("cw hold").pick("Each player")


def team(device, count):
    device.sit(count).menu("Game", "How to play")
    yield from each_page(device, "how-to-play-team")
    device.play("hold hold click p2 cw " + presses(range(3, count + 1)) + " click p1 cw")
    yield "story-or-decoy"
    device.play("click p1 cw click ccw click cw cw cw cw cw cw cw")


def last_card(device, count):
    device.sit(count).menu("Game", "How to play")
    yield from each_page(device, "how-to-play-original")
    device.play("hold hold")
    yield "home-rounds-left"
    device.menu("Corrections", "Rounds left").play("ccw " * 20)
    yield "rounds-left"
    device.play("click wait:5")
    yield "home-last-round"


def shuffle(device, count):
    device.sit(count)
    quick_round(device, 0).play("click")
    yield "home-shuffle"
