"""A stick in place of the knob, and seats with no button."""

import json

from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import news
from dixit_scorekeeper.ui.state.changes import BoxChecked, Choose
from tests.play.screens.walks.slips import NoDraft
from tests.play.screens.walks.steps import config, presses
from tests.support.lone import STICK, Thumb


def walks(language, names, count):
    def with_(edition, entry="reveal"):
        return config(language, names, edition=edition, entry=entry)

    return [
        (by_stick, with_("odyssey" if count > 8 else "dixit"), count),
        (by_names, with_("odyssey" if count > 8 else "dixit", "auto"), count),
        (by_names_with_second_votes, with_("odyssey", "auto"), 12),
        (by_names_in_pairs, with_("team", "auto"), 3),
        (by_cards, with_("odyssey" if count > 8 else "dixit", "cards"), count),
        (in_secret, with_("odyssey", "secret"), 7),
        (counted, with_("odyssey", "together"), count),
        (two_dials, with_("odyssey-2024"), 4),
        (too_many, with_("dixit"), 9),
        (pairs, with_("team"), 3),
        (three_named_seats, with_("dixit"), 3),
        (party, with_("party"), 6),
        (some_buttons, with_("dixit"), 4),
        (seats_and_buttons, with_("dixit"), 4),
    ]


def _rebuilt(device, count, *, buttons=()):
    """The same names on another gadget. `buttons` are the pins of its first seats."""
    settings = json.loads(device.config)
    names = settings["players"] or [""] * 12
    pins = [*buttons, *["none"] * 12]
    settings["players"] = [{"name": n, "pin": pin} for n, pin in zip(names, pins, strict=False)]
    settings["keys"] = {**STICK, "back_label": "KEY3"}
    thumb = Thumb(device.restart(json.dumps(settings)).sim, device.play)

    def play(script):
        for word in script.split():
            thumb.follow(word)

    return play, presses(range(1, count + 1))


def by_stick(device, count):
    play, everyone = _rebuilt(device, count)
    yield "hat-seating-empty"
    play(everyone)
    yield "hat-seating"
    device.play("ccw " * (device.sim.scorekeeper.canvas.view.cursor + 1) + "click")
    yield "hat-edition"
    device.play("cw " * 6)
    device.change(Choose("game.edition", json.loads(device.config)["game"]["edition"]))
    device.play("click")
    play("click")
    yield "hat-first-storyteller"
    play("p1")
    yield "hat-home"
    play("click p2")
    yield "hat-finders"
    play("click" if count < 9 else "click click")
    device.play("click wait:5 cw")
    yield "hat-fooled"
    play("p2 " * (count - 3))
    device.play("cw")
    device.play("click").menu("Players").play("cw cw click cw cw cw cw")
    yield None
    device.restart().menu("Settings", "Hardware", "Wiring test").play("cw click down:ok")
    yield "hat-wiring-test"
    device.restart().play("down:ok down:up wait:16 up:ok up:up wait:9")


def by_names(device, count):
    play, everyone = _rebuilt(device, count)
    play(f"{everyone} click p1 click")
    yield "hat-vote"
    device.play("click right")
    yield "hat-vote-next"
    device.play("pick:" + _("no vote").replace(" ", "_"))
    yield "hat-no-vote"
    device.pick("mend")
    yield "hat-whose-vote"


def by_names_with_second_votes(device, count):
    play, everyone = _rebuilt(device, count)
    play(f"{everyone} click p1 click p2 click")
    device.play("click")
    yield "hat-second-vote"
    device.play("right click " + "click " * (count - 3))


def by_names_in_pairs(device, count):
    play, everyone = _rebuilt(device, count)
    play(f"{everyone} click p1 click")
    yield "hat-vote-pairs"
    device.play("ccw click back")


def by_cards(device, count):
    play, everyone = _rebuilt(device, count)
    play(f"{everyone} click p1 click p2 cw {presses(range(3, count + 1))}")
    yield "hat-votes"
    play("click p2 wait:5")
    yield "hat-owners"


def in_secret(device, count):
    play, everyone = _rebuilt(device, count)
    play(f"{everyone} click p1 click")
    yield "hat-secret"
    for _vote in range(2):
        device.play("cw " * (count + 1))
        while "–" in device.sim.scorekeeper.canvas.strings:
            device.play("cw")
        device.play("wait:2 click")


def counted(device, count):
    play, everyone = _rebuilt(device, count)
    play(f"{everyone} click p1 click click" + " click" * (count >= 7) + " p2")
    yield "hat-counts"
    play("click")
    yield "hat-votes-left"


def two_dials(device, count):
    play, everyone = _rebuilt(device, count)
    device.change(BoxChecked("odyssey-2024"))
    play(f"{everyone} click p1 click p2 p2 p3")
    yield "hat-dials"


def too_many(device, count):
    play, everyone = _rebuilt(device, count)
    play(f"{everyone} click")
    yield "hat-another-box"


def pairs(device, count):
    play, _everyone = _rebuilt(device, count)
    play("p3 p2 p1 click hold")
    device.menu("How to play").play("cw")
    yield None


def three_named_seats(device, count):
    settings = json.loads(device.config)
    device.restart(json.dumps({**settings, "players": (settings["players"] or [*"ABC"])[:3]}))
    play, everyone = _rebuilt(device, count)
    play(f"{everyone} click p1")
    device.menu("Players", "Someone joins")
    yield "hat-joining"
    play("back back back click p2 click p2")
    device.menu("Game", "End game now", "Yes").play("wait:10").menu("Game", "New game")
    device.play("click")
    yield "hat-regulars"
    device.put_up(news.farewell(battery_empty=False, saved=True, cuts_power=False))
    yield None


def party(device, count):
    play, everyone = _rebuilt(device, count)
    play(f"{everyone} click p1 click {everyone} click")
    yield None


def some_buttons(device, count):
    """Also the advice that only a pressed button can bring up, in the words for a stick."""
    play, _everyone = _rebuilt(device, count, buttons=(4, 17, 27, 22))
    play("p1 p2 p3 p5 click p4 p1 p4 click")
    yield "hat-some-buttons"
    play("click p3 p2 wait:1 down:p3 down:p2 up:p2 up:p3 wait:20")
    device.menu("Players", "Someone joins").play("hold p4 hold hold")
    device.change(Choose("game.entry", "secret"))
    play("click cw p3 cw p5 cw p1 p1 wait:5")
    while device.screen != "Home":
        device.play("hold")
    device.change(NoDraft(), Choose("game.entry", "together"))
    play("click p3 click click hold hold hold")
    for seat in (1, 3):
        device.menu("Players").play(f"p{seat}").pick("Sit out")
        if device.screen == "Confirm":
            device.pick("Yes")
    device.play("click")
    yield None


def seats_and_buttons(device, count):
    settings = json.loads(device.config)
    device.restart(json.dumps({**settings, "players": (settings["players"] or [""] * 4)[:4]}))
    device.menu("Settings", "Hardware", "Seats and buttons").play("cw click")
    device.pick("One more seat", "One more seat").play("ccw click wait:5")
    yield "seats-and-buttons"
