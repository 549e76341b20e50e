import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.ui.drawing.faces import (
    BOLD,
    LARGE,
    MEDIUM,
    NORMAL,
    SMALL,
    set_line,
    width_of,
)
from dixit_scorekeeper.ui.view import wordings
from dixit_scorekeeper.ui.wording.hangul import syllables
from dixit_scorekeeper.ui.wording.names import WIDTHS, fill, names_of


def shown(*names):
    return names_of([Player(button, name, True) for button, name in enumerate(names, 1)])


def at_level(texts, level):
    return [wordings(text)[min(level, len(wordings(text)) - 1)] for text in texts]


@pytest.mark.parametrize("face", [SMALL, MEDIUM, NORMAL, BOLD, LARGE], ids=lambda face: face.name)
@pytest.mark.parametrize(
    "name",
    [
        "Łucja Żółć",
        "Ștefan Çağrı",
        "Søren Þór",
        "Ἀλέξανδρος",
        "Їжак Ґ ё",
        "Nguyễn",
        "さくら 李 민준",
    ],
)
def test_every_face_draws_these(name, face):
    assert set_line(name, face).whole


def test_long_names_keep_what_tells_them_apart():
    assert [name[-1][-1] for name in shown("Christopher A", "Christopher B")] == ["A", "B"]


@pytest.mark.parametrize(
    ("names", "width", "short"),
    [
        (("Christopher", "Christina"), 38, ["Christo.", "Christin."]),
        (("Christopher", "Christina"), 31, ["Chri'er", "Chri'na"]),
        (("Alexander", "Alexandra"), 31, ["Alex'er", "Alex'ra"]),
        (("Anna Berg", "Anna Bauer"), 31, ["Anna Be", "Anna Ba"]),
        (("Maximiliane-Sophie", "Maximiliane-Louise"), 25, ["Max S", "Max L"]),
        (("Daniel", "Danielle"), 25, ["Dan'el", "Dan'le"]),
        (("Александр", "Александра"), 31, ["Алек'др", "Алек'ра"]),
        (("Christopher", "Tom"), 25, ["Chris.", "Tom"]),
    ],
)
def test_names_that_start_alike_keep_their_start_and_what_differs(names, width, short):
    assert at_level(shown(*names), WIDTHS.index(width)) == short


def test_a_name_that_cannot_be_drawn_shows_as_its_colour():
    assert at_level(shown("محمد", "Ana 🐇"), 0) == ["Red", "Ana"]


def test_a_shortened_name_ends_a_sentence_with_one_full_stop():
    said = fill("{name}. {other}?", name=("Christopher", "Christo."), other="A..")
    assert said == ("Christopher. A..?", "Christo. A..?")


def test_braces_in_a_name_stay_text():
    assert wordings(fill("{name} tells", name=shown("{0.x}")[0]))[0] == "{0.x} tells"


NAMES = st.text(max_size=30) | st.builds("Alexandra{}".format, st.text("ab 12", max_size=3))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(NAMES | st.sampled_from(["Bo", "Bo 2", "Red", "Bo 3"]), min_size=2, max_size=12))
def test_any_names_fit_and_differ_at_every_width(names):
    for level, width in enumerate(WIDTHS):
        short = at_level(shown(*names), level)
        assert len(set(short)) == len(names)
        assert all(set_line(name, SMALL).whole and width_of(name, SMALL) <= width for name in short)


@pytest.mark.parametrize(
    ("letters", "name"), [("ㅁㅣㄴㅈㅜㄴ", "민준"), ("ㅎㅏㄴㅏ", "하나"), ("Boㄱ", "Boㄱ")]
)
def test_korean_letters_join(letters, name):
    assert syllables(letters) == name
