"""Every page with scores on it, at the fullest tables and with the longest numbers."""

from dataclasses import replace
from itertools import product

import pytest

from dixit_scorekeeper.config.settings import LANGUAGES, Settings
from dixit_scorekeeper.game.entry.half import Draft
from dixit_scorekeeper.game.events import PointsByHand, SitOut
from dixit_scorekeeper.game.rules import Ending
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import LARGE, width_of
from dixit_scorekeeper.ui.drawing.panel import standard
from dixit_scorekeeper.ui.language import _, speak
from dixit_scorekeeper.ui.screens.home.home import Home, Spotlight
from dixit_scorekeeper.ui.screens.home.resting import REST_AFTER, RESTING_PAGE_SECONDS
from dixit_scorekeeper.ui.screens.round.review import Review
from dixit_scorekeeper.ui.state.table import Sitting, Table
from dixit_scorekeeper.ui.timer import PAGE_SECONDS, Timer
from dixit_scorekeeper.ui.view import wordings
from tests.play.screens.test_languages import LONG_NAMES
from tests.support.evenings import evening

ALIKE = ("Christopher", "Christina", "Alexander", "Alexandra", "Anna", "Annabelle")
NAMES = {"colours": [None] * 12, "long": LONG_NAMES, "alike": [*ALIKE, *[None] * 6]}
STARTS = (0, 157, -150, 1050, -1050)
languages = pytest.mark.parametrize(
    "language",
    [
        pytest.param(each, marks=[pytest.mark.exhaustive] * (each not in ("en", "zh")))
        for each in LANGUAGES
    ],
)


def table_of(names, start, rounds=1):
    """The last player sits out, which puts brackets round a score."""
    game = evening(3, names, "odyssey", rounds)
    last = game.events[-1]
    game = replace(game, rules=replace(game.rules, ending=Ending(target=9999)))
    game = game.after(PointsByHand(dict.fromkeys(range(len(names)), start)))
    reviewed = Table(Settings(), game, Sitting(draft=Draft(last, "quick")))
    return Table(Settings(), game.after(SitOut(len(names) - 1))), reviewed


def drawn(screen, table, age=0.0, badge=""):
    timer = Timer(age)
    view = screen.view(table, timer)._replace(warning=badge)
    canvas = Canvas(view, timer)
    (view.layout or standard)(canvas, view)  # without the badge itself, to see what it would hide
    return canvas


def pages_of(table, reviewed, badge):
    page = Home()
    while True:
        yield from (drawn(page, table, PAGE_SECONDS * n, badge) for n in range(3))
        if (page := page.turn(table, 1).screen) == Home():
            break
    yield from (drawn(Review(), reviewed, PAGE_SECONDS * n, badge) for n in range(2))
    yield from (drawn(Spotlight(page, p), table, 0, badge) for p in table.standing.present)
    yield from resting_pages(table, badge)


def resting_pages(table, badge):
    return [drawn(Home(), table, REST_AFTER + RESTING_PAGE_SECONDS * n, badge) for n in range(7)]


@languages
@pytest.mark.parametrize("names", NAMES)
def test_nothing_is_cut(language, names):
    speak(language)
    faults = set()
    for count, start in product((4, 8, 12), STARTS):
        for badge in ("", _("battery low")):
            for canvas in pages_of(*table_of(NAMES[names][:count], start), badge):
                if badge and not canvas.has_header:
                    written = canvas.strings
                    canvas.clear(Box(64, 0, 64, 11))
                    assert canvas.strings == written, "the badge would hide something"
                faults.update(f"{count} players from {start}: {fault}" for fault in canvas.faults)
    assert sorted(faults) == []


@languages
@pytest.mark.parametrize("names", NAMES)
def test_resting_pages_give_every_name_and_score_in_large_letters(language, names, monkeypatch):
    speak(language)
    large, write = set(), Canvas.text

    def noting(canvas, text, box, faces, *align):
        width = write(canvas, text, box, faces, *align)
        large.update(last for last in canvas.strings[-1:] if width == width_of(last, LARGE))
        return width

    monkeypatch.setattr(Canvas, "text", noting)
    for start, badge in product(STARTS, ("", _("not saved"))):
        table, _reviewed = table_of(NAMES[names][:6], start)
        large.clear()
        resting_pages(table, badge)
        for player in table.standing.seats:
            assert str(table.standing.totals[player]) in large
            assert large & set(wordings(table.names[player]))


@languages
@pytest.mark.parametrize("count", [7, 8, 12])
def test_a_large_table_rests_in_two_columns_with_every_name_and_score(language, count):
    speak(language)
    table, _reviewed = table_of(NAMES["alike"][:count], 0)
    drawn = [canvas.strings for canvas in resting_pages(table, "")]
    pairs = {pair for strings in drawn for pair in zip(strings[::2], strings[1::2], strict=False)}
    for player in table.standing.seats:
        score = str(table.standing.totals[player])
        assert any((score, name) in pairs for name in wordings(table.names[player]))


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_full_table_leaves_room_for_names_that_start_alike(rounds):
    table, reviewed = table_of(NAMES["alike"], 0, rounds)
    for canvas in (drawn(Home(), table), drawn(Review(), reviewed), drawn(Home(1), table)):
        assert any(text.startswith("Christo") for text in canvas.strings)
        assert {"Christina", "Christin.", "Chri'na"} & set(canvas.strings)
