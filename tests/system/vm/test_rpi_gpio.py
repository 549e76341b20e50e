"""`pin_factory: rpigpio`, on both of the libraries that go by the name RPi.GPIO."""

import pytest

from tests.system.vm.machine import SERVICE
from tests.system.vm.rig import QUICK, SEATING
from tests.system.vm.test_service import cost_at_rest, detents_after_a_fast_spin, needs_lgpio

CONFIG = QUICK + "gpio: {pin_factory: rpigpio}"
DROP_IN = f"/run/systemd/system/{SERVICE}.service.d/rpi-gpio.conf"
# The original asks /proc/cpuinfo for the model, and maps the GPIO registers from /dev/gpiomem.
# Here those are a plain file, in which the agent sets each pin's level.
A_PI = (
    "printf 'Hardware\\t: BCM2835\\nRevision\\t: a02082\\n' > /rig/cpuinfo; "
    "head -c 4096 /dev/zero | tr '\\0' '\\377' | install -m 660 -g gpio /dev/stdin /dev/gpiomem"
)


@pytest.fixture(params=["rpi-lgpio", "RPi.GPIO"])
def library(request, vm):
    needs_lgpio(vm)
    drop_in = f"[Service]\nEnvironment=PYTHONPATH=/rig/wheels/{request.param}\n"
    if request.param == "RPi.GPIO":
        vm.sh(A_PI)
        drop_in += "BindReadOnlyPaths=/rig/cpuinfo:/proc/cpuinfo\n"
    vm.write(DROP_IN, drop_in)
    vm.sh("systemctl daemon-reload")
    yield request.param
    vm.sh(f"systemctl stop {SERVICE}; rm -f {DROP_IN} /dev/gpiomem; systemctl daemon-reload")


def test_it_plays(rigs, vm, library, measured):
    rig = rigs(CONFIG)
    assert f"/rig/wheels/{library}" in vm.sh(f"cat /proc/{vm.show('MainPID')}/environ")
    rig.play(SEATING)
    for _ in range(2):
        rig.play(rig.round())
    if library == "RPi.GPIO":
        # Polling loses steps of a fast spin, and the host may pause the VM for longer than one.
        rig.shortest_pause = 0.1
    rig.play("hold cw cw ccw hold")
    assert rig.saved_game_is_the_twins()
    assert vm.journal() == "Pins are read through rpigpio"
    measured(f"at rest, {library}: {cost_at_rest(vm, vm.show('MainPID'), 20)[1]}")


@pytest.mark.parametrize("library", ["rpi-lgpio"], indirect=True)
def test_no_detent_of_a_fast_spin_is_lost(rigs, library):
    assert detents_after_a_fast_spin(rigs(CONFIG)) == 70
