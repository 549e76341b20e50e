"""What the green light and the card tell of a first start, and what it does to the header."""

import pytest

from image.card import SYSTEMS
from tests.system.image.header import ALT0, INPUT, OUTPUT, QEMUS_BLOCK
from tests.system.image.light import LED, flashes
from tests.system.image.pi import Pi
from tests.system.image.test_system import SUPERVISOR

WAVESHARE_KEYS = {6, 19, 5, 26, 13, 21, 20, 16}


@pytest.fixture(scope="module")
def first_start(flash):
    """Waveshare's HAT on QEMU's own GPIO block, where every key reads as held down."""
    card = flash(first_start=True)
    card.put("dixit-scorekeeper.yaml", card.get("ready-configs/hat-waveshare.yaml"))
    card.put("modules/speed/99-ruined.ko", "no module")
    with Pi(card, chips=(), shell=True, gpio_block=QEMUS_BLOCK) as pi:
        pi.until(lambda: pi.wires.frames, "the panel's first bytes")
        early_report, outputs = card.get("doctor.txt").decode(), list(pi.wires.outputs)
        pi.says("the caretaker is at work")
        yield pi, early_report, outputs


def test_before_the_program_runs_the_light_beats_and_the_card_says_that_linux_started(first_start):
    _, report, outputs = first_start
    assert sum(pin == LED and not high for pin, high, _ in outputs) > 4
    assert "Linux has started, but the program has not reported yet" in report
    assert "Booting Linux" in report


def test_the_report_has_the_board_the_kernel_its_errors_and_the_stuck_keys(first_start):
    pi = first_start[0]
    print(report := pi.card.get("doctor.txt").decode())
    assert "\nBoard: Raspberry Pi Zero 2 W\n" in report and "Booting Linux" in report
    assert f"\nKernel: {pi.shell('busybox uname -r')}\n" in report
    assert "99-ruined.ko" in report.partition("Errors of the system:")[2].partition("\n\n")[0]
    assert "Blink code 3" in report
    assert {pin for pin in range(28) if f"(GPIO {pin}) is stuck" in report} == WAVESHARE_KEYS


def test_the_functions_the_pulls_and_chip_select_on_qemus_own_block(first_start):
    pi = first_start[0]
    read = {pin: pi.register(QEMUS_BLOCK + pin // 10 * 4) >> pin % 10 * 3 & 7 for pin in range(28)}
    assert read == pi.wires.follow().header.functions
    in_use = {pin: function for pin, function in read.items() if function != INPUT}
    del in_use[0], in_use[1], in_use[14], in_use[15]  # a HAT's EEPROM, and the serial console
    assert in_use == dict.fromkeys((2, 3, 10, 11), ALT0) | dict.fromkeys((8, 24, 25), OUTPUT)
    assert all(map(pi.wires.header.can_read_a_switch, WAVESHARE_KEYS))
    assert not WAVESHARE_KEYS & pi.wires.header.ever_driven
    assert any(pi.wires.oled.pixels())  # only bytes sent under chip select reach the panel


def test_a_supervisor_that_dies_once_starts_again(first_start):
    """This comes last, because it ends the shell too."""
    pi = first_start[0]
    pi.shell(f"(sleep 1; kill -KILL {SUPERVISOR}) &")
    pi.says("ready", times=2)
    assert pi.wires.ending is None


@pytest.mark.parametrize(
    ("ruined", "words", "code"),
    [(SYSTEMS[0].start, "the card holds no system", 7), (0, "it cannot find the card", 8)],
    ids=["no system", "no partitions"],
)
def test_a_card_that_cannot_start_blinks(flash, ruined, words, code):
    card = flash(first_start=True)
    card.write(ruined, bytes(512))
    with Pi(card) as pi:
        pi.says(words)
        assert flashes(pi) == 1 + code
    assert (words in card.get("doctor.txt").decode()) == (code == 7)
