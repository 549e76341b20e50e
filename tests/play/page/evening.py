"""An evening on the page, which stops at each of its main screens."""

from tests.play.page.tab import Tab


def evening(folder, language, players, names=(), *, flat=False):
    """Yields each screen's name, with the tab as it then is."""
    tab = Tab(folder, {}, language)
    tab.gadget.lay_flat(flat)
    yield "empty", tab.wait(0.1)
    for button in range(1, players + 1):
        if names[button - 1 :]:
            tab.name(button, names[button - 1])
        else:
            tab.play(str(button))
    yield "seating", tab
    tab.gadget.name(1)
    yield "naming", tab.wait(0.1)
    tab.back().go_on()
    while tab.screen["rows"]:
        yield "box", tab
        tab.go_on()
    yield "teller", tab
    tab.play("1").go_on().play("2")
    yield "finders", tab
    tab.go_on()
    if players > 8:
        tab.go_on()  # nobody voted twice
    answers = ["2"] * (players - 2)
    yield "fooled", tab.play(" ".join(answers[1:]))
    tab.gadget.mend(2)
    yield "mending", tab.wait(0.1)
    tab.back().play("2")
    if players > 8:
        tab.go_on()
    yield "verdict", tab.wait(0.3)
    yield "lines", tab.wait(1.5)
    yield "home", tab.wait(20)
    yield "race", tab.tap("more")
    yield "menu", tab.back()
    yield "target", tab.tap("Game", "House rules", "Target")
    tab.back().back().tap("End game now")
    yield "question", tab
    yield "finale", tab.tap("Yes").wait(4)
    yield "code", tab.tap("Share")
    tab.back().back().tap("Statistics", "Hall of fame")
    yield "hall", tab
