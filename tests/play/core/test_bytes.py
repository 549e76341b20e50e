"""Bytes on the bus and to the card, through every layer, on a virtual clock."""

from statistics import median

import pytest

from dixit_scorekeeper.config.settings import DRIVERS
from dixit_scorekeeper.ui.screens.home.resting import RESTING_PAGE_SECONDS
from tests.play.screens.walks.resting import FIRST_PAGE, NEXT_PAGE
from tests.support.recorded_game import SEATING, bytes_a_hop_frame, bytes_an_input, metered, rounds
from tests.unit.store.samples import contents

# luma sends 1,034 for each.
MOST_BYTES_AN_INPUT = {"together": 620, "cards": 230, "quick": 240, "reveal": 520}
BYTES_IN_A_FRAMES_TIME = 400_000 // 9 // 30
STILL_SCREENS = {
    "Seating": [],
    "Votes": [*SEATING, "click", "p2"],
    "Review": [*SEATING, *rounds()[0]],
    "Menu": [*SEATING, "hold"],
}

each_driver = pytest.mark.parametrize("driver", DRIVERS)


@each_driver
@pytest.mark.parametrize("entry", MOST_BYTES_AN_INPUT)
def test_the_median_input_of_a_round(tmp_path, driver, entry):
    assert 0 < median(bytes_an_input(tmp_path, driver, entry)) <= MOST_BYTES_AN_INPUT[entry]


@each_driver
def test_a_detent_sends_only_the_cards_number(tmp_path, driver):
    with metered(tmp_path, f"display: {{driver: {driver}}}") as device:
        device.play(*SEATING, "click")
        assert 0 < median(device.play("cw") for _ in range(5)) <= 80


def test_an_input_that_changes_nothing_sends_nothing(tmp_path):
    with metered(tmp_path) as device:
        device.play(*SEATING, "click")
        assert median(device.play("ccw") for _ in range(3)) == 0


@pytest.mark.parametrize("driver", ["ssd1309", "sh1106"])
def test_every_frame_of_the_hop_fits_the_bus(tmp_path, driver):
    frames = bytes_a_hop_frame(tmp_path, driver)
    assert len(frames) >= 25 * (len(rounds()) - 1)
    assert max(frames) <= BYTES_IN_A_FRAMES_TIME


@each_driver
@pytest.mark.parametrize("screen", STILL_SCREENS)
def test_rest_is_cheap_and_writes_nothing(tmp_path, driver, screen):
    with metered(tmp_path, f"display: {{driver: {driver}}}") as device:
        device.play(*STILL_SCREENS[screen], "wait:5")
        saved = contents(tmp_path)
        assert max(device.play("wait:10") for _ in range(20)) <= 100 * 10
        assert contents(tmp_path) == saved


@each_driver
@pytest.mark.parametrize("count", [6, 12])
def test_home_turns_its_pages_in_few_bytes_and_transfers(tmp_path, driver, count):
    with metered(tmp_path, f"display: {{driver: {driver}}}\ngame: {{edition: odyssey}}") as device:
        device.play(*(f"p{n}" for n in range(1, count + 1)), "click", "p1", FIRST_PAGE)
        saved, pictures = contents(tmp_path), set()
        for _page in range(10):
            before = device.wire.transfers
            assert 1024 < device.play(NEXT_PAGE) <= 1110 <= 250 * RESTING_PAGE_SECONDS
            # The SH1106 takes each eighth of a picture on its own.
            assert device.wire.transfers - before == (16 if driver == "sh1106" else 2)
            pictures.add(device.wire.oled.pixels())
        assert len(pictures) >= 5
        assert contents(tmp_path) == saved


@each_driver
def test_a_resting_page_heals_a_panel_that_has_reset(tmp_path, driver):
    with metered(tmp_path, f"display: {{driver: {driver}}}") as device:
        device.play(*SEATING, FIRST_PAGE)
        oled = device.wire.oled
        oled.lose_power()
        device.play(NEXT_PAGE)
        assert oled.on and oled.pixels() == device.sim.scorekeeper.canvas.pixels()
        device.play("cw")
        assert device.play("wait:3") > 0, "the usual refresh is back"


def test_the_bar_of_a_hold_does_not_resend_a_resting_page(tmp_path):
    with metered(tmp_path) as device:
        device.play(*SEATING, FIRST_PAGE, "down:knob", "wait:0.3")
        assert 0 < device.play("wait:0.3") < 500


@each_driver
@pytest.mark.parametrize("screen", [STILL_SCREENS["Votes"], SEATING], ids=["Votes", "Home"])
def test_a_dark_panel_gets_no_bytes_and_wakes_to_the_same_picture(tmp_path, driver, screen):
    with metered(tmp_path, f"display: {{driver: {driver}}}") as device:
        device.play(*screen, "wait:5")
        picture, saved = device.wire.oled.pixels(), contents(tmp_path)
        device.play("wait:900")
        assert not device.wire.oled.on
        assert device.play("wait:2400") == 0
        assert contents(tmp_path) == saved
        device.play("p3")
        assert device.wire.oled.pixels() == picture
