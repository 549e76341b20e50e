"""Regulars, their pages, dates and the results that leave the box."""

from functools import partial

from dixit_scorekeeper.app.core.messages import Tell, Typed
from dixit_scorekeeper.game.events import EndNow, PointsByHand
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import news
from dixit_scorekeeper.ui.state.changes import Choose, RenamePerson
from tests.play.screens.walks.steps import config, presses, quick_round
from tests.support.evenings import evening


def _names(device, count):
    """The config's names, which are long in some tours, with a name for every colour."""
    players = device.stage.table.settings.players
    usual = ["Sarah", "Tom", "Priya", "Miguel", "Chris", "Ines", "Jon", "Noor"]
    spare = [name for name in usual if name not in {each.name for each in players}]
    return [each.name if each.named else spare.pop(0) for each in players[: min(count, 8)]]


def regulars(device, count):
    device.sit(3).menu("Players").play("p3").pick("Name", "Spell a name").play("p6 p6")
    yield "spelling-by-buttons"
    device.store.add([evening(3, ["René", None, None])])
    device.restart().menu("Players").play("p3").pick("Name").send(Typed("Rene"))
    yield "who-is-it"
    device.play("hold").pick("Name").send(Typed("Priya"))
    quick_round(device, 1).play("click click wait:2")
    yield "same-players-guest"
    device.play("p4")
    yield "guest"
    device.play("p1 wait:5")
    yield "seating-with-guest"
    device.store.add([evening(1, _names(device, count))])
    device.play("p1 p2 p3 p4 wait:5")
    yield "seating-regulars"
    device.play("click")
    yield "regulars"
    device.play("click")
    yield "roll-call"
    device.play("p2 p2 ccw ccw wait:5 cw")
    yield "roll-call-guest"
    language = device.stage.table.settings.language
    device.play("hold hold hold wait:1").restart(config(language, ["Sam", "sam", "Cy"]))
    device.play("p1 p2")
    yield "seating-namesakes"


def pairs(device, count):
    device.play(presses(range(1, count + 1))).menu("Names")
    for name, row in (("Maximiliane", 0), ("Konstantin", count), ("Ana", 1), ("Bo", count + 1)):
        device.play("ccw " * device.stage.screen.cursor + "cw " * row + "click click")
        device.send(Typed(name))
    yield "partners"
    device.play("click").go_to("No partner").play("hold hold hold")
    yield "seating-pairs"
    device.play("click p1")
    yield "home-pairs"
    device.menu("Players").play("p2").go_to("Partner").play("cw")
    yield "pair-menu"
    device.restart().menu("Game", "End game now", "Yes").play("wait:10").menu("Game", "New game")
    device.play("click click")
    yield None
    device.change(Choose("game.edition", "dixit")).play("p1 p1")
    yield "play-in-pairs"


def careers(device, count):
    names = _names(device, count)
    won = [evening(seed, names, rounds=6) for seed in range(3)]
    won = [game.after(PointsByHand({n // 2: 20})).after(EndNow()) for n, game in enumerate(won)]
    crowd = [evening(10 + n, [f"Guest {n}{c}" for c in "abcdefgh"], rounds=0) for n in range(6)]
    device.store.add([*crowd, evening(9, ["Thomas", None, None]), *won])
    device.menu("Statistics", "Tonight", "People")
    yield "people"
    device.play("cw " * 40 + "ccw " * 40)
    for person in range(3):
        device.play("click")
        yield "person" if person == 2 else None
        device.play("click")
        yield "person-rivals" if person == 2 else None
        device.play("hold cw")
    device.play("ccw click click click")
    yield "rename"
    device.play("cw click")
    yield "two-people"
    device.play("ccw click").send(Typed("Zed"))
    yield "rename-question"
    device.play("hold click").send(Typed("Thomas"))
    yield "merge-question"
    device.store.add([evening(20, ["Thomas", *names[:7]])])
    device.play("hold click").send(Typed("Thomas"))
    yield "merge-in-part"
    device.pick("Yes")
    table = device.stage.table
    wish = RenamePerson(table.settings.players[0].name, "Zed")
    for failure in (None, "full"):
        device.send(Tell(partial(news.renamed, table, wish, failure)))
        yield "not-renamed" if failure else None
        device.play("cw ccw")


def records(device, count):
    """The same person wins twice, by more each time."""
    names = _names(device, count)
    device.store.add([evening(30, names, rounds=1).after(EndNow())])
    device.play("click click click click p1")
    for game in (1, 2):
        if game == 2:
            device.play("click click p1")
        for _round in range(2 * game):
            device.menu("Players", "Storyteller").play("p1")
            quick_round(device, 1).play("click")
        device.menu("Game", "End game now", "Yes")
    device.play("ccw")
    yield "qr-code"
    device.play("ccw")
    yield "final-standings"
    while _("Highest score ever!") not in device.text:
        assert device.play("ccw").stage.screen.page, "no record was announced"
    yield "record"
    device.menu("Statistics", "Tonight")
    yield "tonight"


def dates(device, count):
    device.time = None
    device.restart().play(presses(range(1, count + 1)) + " click")
    yield "date-not-set"
    quick_round(device.play("p1"), 1).play("click").menu("Statistics", "Past games").play("click")
    device.go_to("Date")
    yield "past-game"
    device.pick("Share")
    yield "final-standings-no-date"
    device.play("cw " * 4 + "hold").pick("Date").play("click cw")
    yield "mend-date"
    device.play("click click hold hold hold").menu("Settings", "Date").play("click click click cw")
    yield "set-date"
    device.play("click click")
    yield "date-set"
    device.play("cw ccw").send(Tell(partial(news.date_set, False)))
    yield "clock-chip-failed"
