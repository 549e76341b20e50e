import pytest
from PIL import Image

from dixit_scorekeeper.config.settings import LANGUAGES
from tests.play.setup import tour


@pytest.mark.parametrize(
    "language",
    [pytest.param(each, marks=[pytest.mark.exhaustive] * (each != "en")) for each in LANGUAGES],
)
def test_every_picture_fits(language):
    assert {fault for canvas in tour.canvases(language) for fault in canvas.faults} == set()


def test_the_manual_shows_todays_pictures():
    with Image.open(tour.SHEET) as recorded:
        assert recorded.tobytes() == tour.sheet().tobytes(), "run `make screens`"
