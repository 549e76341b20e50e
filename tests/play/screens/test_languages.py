import gettext
import io
import re
from importlib import import_module
from itertools import product
from string import Formatter

import pytest

from dixit_scorekeeper.config.settings import LANGUAGES
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL, set_line
from dixit_scorekeeper.ui.engine.screen import Screen
from dixit_scorekeeper.ui.language import CATALOGUES, LANGUAGE_NAMES, speak
from dixit_scorekeeper.ui.screens.routes import SCREEN_MODULES
from tests.play.screens.tour import folder_of, walks
from tests.play.setup.tour import canvases as set_up_canvases
from tests.support.device import Device
from tools import catalogues

LONG_NAMES = (
    *("Maximiliane-Sophie", "Maximiliane-Louise", "Константин Ильич", "Ἀλέξανδρος Μέγας"),
    *("Nguyễn Thị Hồng", "WWWWWWWWWWWWWWWW", "佐々木さくらこ", "김수한무거북이", "Łucja Żółć"),
    *("Christopher A", "Christopher B", "محمد"),
)

TABLES = {"3": (LONG_NAMES, 3), "12": (LONG_NAMES, 12), "colours": ((), 8)}


def tour(folder, language, names, count):
    faults, shown, drawn = set(), set(), set()

    def inspect(stage, canvas):
        shown.update(type(stage.screen).__mro__)
        drawn.update(canvas.strings)
        faults.update(f"{type(stage.screen).__name__}: {fault}" for fault in canvas.faults)

    for walk, config, players in walks(language, names, count):
        device = Device(folder_of(walk, folder), config, on_draw=inspect, can_set_up=True)
        for _picture in walk(device, players):
            faults.update(device.sim.scorekeeper.canvas.faults)
            drawn.update(device.sim.scorekeeper.canvas.strings)
        device.close()
    return sorted(faults), shown, drawn


def kinds_of(screen):
    for kind in screen.__subclasses__():
        yield from kinds_of(kind)
        if "view" in vars(kind) and kind.__module__.startswith("dixit_scorekeeper"):
            yield kind


@pytest.mark.parametrize(
    "language",
    [pytest.param(each, marks=[pytest.mark.exhaustive] * (each != "en")) for each in LANGUAGES],
)
@pytest.mark.parametrize(("names", "count"), TABLES.values(), ids=list(TABLES))
def test_every_screen_fits(language, names, count, tmp_path):
    faults, shown, _drawn = tour(tmp_path, language, names, count)
    assert faults == []
    assert all(map(import_module, SCREEN_MODULES))
    assert set(kinds_of(Screen)) <= shown


@pytest.mark.parametrize(
    ("text", "fault"), [("W" * 40, "does not fit"), ("محمد", "glyph"), ("on top", "overlaps")]
)
def test_the_check_sees_each_kind_of_fault(text, fault):
    canvas = Canvas()
    canvas.text("beneath", Box(0, 0, 128, 10), (SMALL,))
    assert canvas.faults == []
    canvas.text(text, Box(0, 0, 128, 10), (SMALL,))
    assert any(fault in found for found in canvas.faults)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.fixture(scope="module")
def wanted():
    return [message for message in catalogues.messages() if message.id]


def on_the_panel(message):
    """The words of the browser's page and of the score sheet are HTML text."""
    in_html = ("wording/page.py", "sheets/")
    return any(not place.startswith(in_html) for place, _line in message.locations)


class Tagged(gettext.NullTranslations):
    """English, with each message behind marks of no width that say which one it is."""

    def __init__(self, messages):
        super().__init__()
        marks = product(map(chr, range(0xE0100, 0xE01F0)), repeat=2)
        self.tags = {forms(message.id)[0]: "\u200b" + "".join(next(marks)) for message in messages}

    def gettext(self, message):
        return self.tags[message] + message

    def ngettext(self, one, many, n):
        return self.tags[one] + (one if n == 1 else many)


def test_the_tour_draws_every_message(wanted, tmp_path, monkeypatch):
    tagged = Tagged(filter(on_the_panel, wanted))
    monkeypatch.setattr("dixit_scorekeeper.ui.language._catalogue", lambda language: tagged)
    drawn = set()
    for name, table in TABLES.items():
        drawn |= tour(tmp_path / name, "en", *table)[2]
    drawn.update(line for canvas in set_up_canvases("en") for line in canvas.strings)
    text = "".join(drawn)
    # A colour loses its marks, as any name does.
    missed = [m for m, tag in tagged.tags.items() if tag not in text and m not in drawn]
    # These stand in for a row or a hint that is too long, which no English one is.
    unseen = set(missed) - {"Undo", "Redo", "votes", "Which box?", "Same rules"}
    assert not unseen, f"extend the tour to draw {sorted(unseen)}"


@pytest.mark.parametrize("language", catalogues.TRANSLATED)
def test_every_message_is_translated_with_glyphs_that_we_have(language, wanted):
    catalogue = catalogues.read(language)
    speak(language)
    for message in wanted:
        english = forms(message.id)
        found = catalogue.get(english[0])
        assert found and not found.fuzzy, f"{english[0]!r}: run `make translations`"
        assert len(forms(found.string)) == (catalogue.num_plurals if message.pluralizable else 1)
        for text in forms(found.string):
            assert text and fields(text) == fields(english[-1]), english[0]
            drawn = re.sub(r"\{\w+\}", "", text) * on_the_panel(message)
            assert all(set_line(char, SMALL).whole for char in drawn), text


@pytest.mark.parametrize("language", catalogues.TRANSLATED)
def test_the_compiled_catalogue_is_up_to_date(language):
    def entries(data):
        return {k: v for k, v in gettext.GNUTranslations(io.BytesIO(data))._catalog.items() if k}

    shipped = (CATALOGUES / f"{language}.mo").read_bytes()
    assert entries(shipped) == entries(catalogues.compiled(catalogues.read(language)))


def test_the_config_and_the_menu_offer_the_same_languages():
    assert tuple(LANGUAGE_NAMES) == LANGUAGES
