"""Instructions and bytes. They are counts, so a busy machine does not change them."""

from statistics import median

import pytest

from image.card import GAMES
from image.common import empty_folder
from tests.system.image.counter import EXACT, REAL_TIME, Counter
from tests.system.image.pi import Pi
from tests.system.image.table import REVEAL, Table
from tests.unit.appliance import sweep

# Instructions, and bytes: for Debian's kernel those that it reads, for the small one all of them.
TARGETS = {"debian": (2.3e9, 16e6), "small": (1.2e9, 24e6)}
# What release 2.1 took, with the quick settings and Debian's kernel. The set-up must add nothing.
BEFORE_THE_SET_UP = {"new": 1.31e9, "clean": 1.38e9, "cut": 1.40e9}
# A tenth of a second at 2 ns an instruction, beyond which a button no longer feels instant.
LONGEST_PRESS = 50e6


@pytest.mark.parametrize(
    ("settings", "state"),
    [("debians", "new"), ("quick", "new"), ("quick", "clean"), ("quick", "cut")],
)
def test_from_the_kernels_start_to_the_first_picture(flash, system, settings, state):
    card, games = flash(quick=settings == "quick"), None
    if state != "new":
        partition = sweep.card(state).write(card.path.with_name("partition"))
        card.write(GAMES.start, partition.read_bytes())
        assert sweep.quiet_check(partition, empty_folder(card.path.with_name("work")))
        games = sweep.games_folder(partition, card.path.with_name("games"))
    with Pi(card, counted=EXACT) as pi:
        instructions = Counter(pi, system).to_first_picture()
        assert pi.wires.follow().oled.pixels() == Table(pi, games).sim.oled.pixels()
    read, loaded = pi.wires.bytes_read, card.boot_files()
    kernel, initrd = (len(card.get(loaded[key])) for key in ("kernel", "initramfs"))
    print(f"{instructions:,} instructions; read {read:,}, kernel {kernel:,}, initrd {initrd:,}")
    most_instructions, most_bytes = TARGETS[card.flavour()]
    if state != "cut":  # which also reads its journal: see docs/image-proof.md
        assert read + initrd + kernel * (card.flavour() == "small") <= most_bytes
    if settings == "debians" and instructions > most_instructions:
        pytest.xfail(f"Debian's boot settings miss the target, with {instructions:,} instructions")
    assert instructions <= most_instructions
    assert settings == "debians" or instructions <= BEFORE_THE_SET_UP[state]


def counted_press(table, counter, button):
    """Every instruction of every core, from the pin's edge to the first picture that follows."""
    pi, pin = table.pi, table.pins[button]
    pi.pause(1)  # for the save of the gesture before
    table.sim.wait(1)  # or the simulator alone would take two presses for a double tap
    table.sim.hands.down(button)
    table.sim.wait(0)
    count = counter.from_edge_to(pin, table.sim.oled.pixels())
    since = len(pi.wires.frames) - 1
    pi.edge(pin)
    pi.pause(0.1)  # the pins' stand-in holds one edge at a time
    table.in_the_simulator(f"up:p{button}")
    table.matches(since)
    return count


def test_a_press_and_scoring(flash, system):
    presses, scorings = [], []
    with Pi(flash(REVEAL), counted=REAL_TIME) as pi:
        counter = Counter(pi, system)
        counter.let_run()
        pi.says("the caretaker is at work")
        table = Table(pi).sit([1, 2, 3, 4, 5, 6])
        for done in range(3):
            for word in table.next_round():
                if word == "click":
                    table.play(word)
                else:
                    count = counted_press(table, counter, int(word[1:]))
                    (scorings if table.status["rounds"] > done else presses).append(count)
    for name, counts in (("a press", presses), ("scoring", scorings)):
        print(f"{name}: median {median(counts):,.0f} instructions of {sorted(counts)}")
    assert len(scorings) == 3 and 0 < median(presses) <= LONGEST_PRESS
